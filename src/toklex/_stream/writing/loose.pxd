cimport cython
from toklex._language cimport kinds
from toklex._stream cimport objects
from toklex._stream.writing cimport writer
from toklex._stream.writing.placed cimport PlacedWriter
from toklex._stream.writing.writer cimport Writer

@cython.final
cdef class LooseWriter(Writer):
    cdef str last_text
    cdef bint follows_string, follows_empty_string, follows_empty_text
    cdef Py_ssize_t dots

    cdef take_over(self, PlacedWriter placed)
    @cython.locals(is_part=bint)
    cdef write(self, int kind, str text)
    cdef bint _would_vanish(self, str line_end) except -1
    cdef _indent(self, int kind, str text)
    @cython.locals(follows_word=bint, spaces=int)
    cdef int _separate(self, int kind, str text, bint follows_string) except -1
    @cython.locals(first=Py_UCS4)
    cdef bint _would_fuse(self, int kind, str text, bint follows_word) except -1
