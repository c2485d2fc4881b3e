cimport cython
from toklex._scanner cimport primitives
from toklex._table.tokens cimport Tokens

@cython.final
cdef class FlatColumns:
    cdef readonly Py_ssize_t count, size
    cdef readonly bint has_surrogates
    cdef readonly list texts, kinds
    cdef Py_ssize_t room
    cdef int* bounds
    cdef int* start_rows
    cdef int* start_columns
    cdef int* end_rows
    cdef int* end_columns

    cpdef add(self, Tokens tokens)
    @cython.locals(byte=Py_ssize_t, index=Py_ssize_t)
    cdef int _add_bounds(self, Tokens tokens, Py_ssize_t offset, bytes data, bint is_ascii) except -1
    @cython.locals(row=Py_ssize_t)
    cdef int _add_positions(self, Tokens tokens) except -1
    cdef int _reserve(self, Py_ssize_t count) except -1
