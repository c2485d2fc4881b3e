cimport cython
from toklex._table.token cimport Token

@cython.locals(token=Token, row=Py_ssize_t, column=Py_ssize_t, end_row=Py_ssize_t, end_column=Py_ssize_t)
cdef bytes _rows(name, tokens)
