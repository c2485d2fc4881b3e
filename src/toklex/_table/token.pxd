cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._stream cimport objects
from toklex._table.table cimport Table

cdef tuple _TYPES, _EXACT_TYPES, _SPELLINGS

@cython.final
cdef class Token:
    cdef readonly Table _table
    cdef Py_ssize_t _index

    cdef Py_ssize_t _last_row(self) except -1
    cpdef tuple _key(self)

@cython.locals(token=Token)
cdef Token token_at(Table table, Py_ssize_t index)
