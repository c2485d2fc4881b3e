cimport cython
from toklex._scanner cimport primitives

cdef int _MOST_LEVELS, _NONE, _ANY

@cython.final
cdef class Levels:
    cdef Py_ssize_t depth, room
    cdef int column, width
    cdef int* columns
    cdef int* widths
    cdef int* former_columns
    cdef int* former_widths
    cdef str fault
    cdef bint unsure

    cdef Levels copy(self)
    cdef bint would_restore(self, int column) noexcept
    cdef void reassign_outward(self) noexcept
    cdef Py_ssize_t move(self, int column, int width, bint restore) except? 2
    cdef int _indent(self, int column, int width) except -1
    cdef void _dedent(self, int column, int width) except *
    cdef void _adopt(self, Py_ssize_t depth, int column, int width) noexcept
    cdef int _open(self, Py_ssize_t depth, int column, int width) except -1
