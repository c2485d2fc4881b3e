cimport cython
from toklex._scanner cimport lines

@cython.final
cdef class Indents:
    cdef object dialect
    cdef list texts, leads
    cdef bint is_odd

    cdef int push(self, text) except -1
    cdef int pop(self) except -1
    cdef settle(self, lead, bint is_suspect)
    cdef bint _opens_block(self, lead, text, outer) except -1
    cdef tuple _measure(self, str lead)
