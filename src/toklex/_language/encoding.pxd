cdef bytes _BOM
cdef dict _FAMILIES

cpdef tuple detect(readline, dialect)
cdef bytes _read(readline)
cdef bytes _first_line(bytes chunk)
cdef bint _holds_code(bytes line) except -1
cdef str _declared_in(bytes line, bint must_be_utf8)
cdef str _accept(str declared, bint has_bom)
cdef int _check_decodes(bytes lines, str encoding) except -1
