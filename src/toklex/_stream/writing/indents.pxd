cimport cython
from toklex._scanner cimport indentation
from toklex._stream cimport objects

@cython.final
cdef class Indents:
    cdef object dialect
    cdef list texts, leads
    cdef bint is_odd

    cdef int push(self, str text) except -1
    cdef int pop(self) except -1
    @cython.locals(right=str, text=str, outer=str, is_plain=bint)
    cdef str settle(self, str lead, bint is_suspect)
    cdef bint _opens_block(self, lead, text, outer) except -1
    cdef tuple _measure(self, str lead)
