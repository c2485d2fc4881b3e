cimport cython
from toklex._language cimport kinds
from toklex._table.claims cimport Claims
from toklex._table.table cimport Table
from toklex._table.token cimport Token
from toklex._table.tokens cimport Tokens

cdef int _BEFORE, _ITSELF, _AFTER, _SLOTS, _WITH_PREFIX

@cython.final
cdef class Edit:
    cdef Tokens _tokens
    cdef Table _table
    cdef Claims _claims
    cdef object _origin

    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
    cdef int _change(self, where, int side, text) except -1
    cdef (Py_ssize_t, Py_ssize_t) _indexes(self, where) except *
    cdef (Py_ssize_t, Py_ssize_t) _with_indentation(self, Py_ssize_t first, Py_ssize_t stop) except *
