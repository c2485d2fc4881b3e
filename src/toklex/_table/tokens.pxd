cimport cython
from toklex._language cimport kinds
from toklex._stream cimport objects
from toklex._table cimport table as tables, token as token_module
from toklex._table.table cimport Table
from toklex._table.token cimport Token

@cython.final
cdef class Tokens:
    cdef readonly Table _table
    cdef readonly Py_ssize_t _first, _stop

    cpdef tuple _span(self)

cpdef Tokens all_of(Table table)
@cython.locals(tokens=Tokens)
cdef Tokens _slice(Table table, Py_ssize_t first, Py_ssize_t stop)
cdef bytes _kinds_with_type(tuple wanted)
cdef bint _is_layout(int kind) noexcept
