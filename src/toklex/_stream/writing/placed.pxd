cimport cython
from toklex._language cimport kinds
from toklex._stream cimport objects
from toklex._stream.writing.writer cimport Writer

cdef tuple _SPACES

@cython.final
cdef class PlacedWriter(Writer):
    cdef Py_ssize_t row, column, margin_row, margin
    cdef tuple last_token
    cdef bint skipped_rows

    @cython.locals(row=Py_ssize_t, column=Py_ssize_t, ends_line=bint)
    cdef write(self, int kind, tuple token)
    cdef inline Py_ssize_t _margin(self, tuple token, Py_ssize_t row, Py_ssize_t column) except -1
    cdef inline int _pass(self, tuple token) except -1
    cdef bint _opens_statement(self, int kind, Py_ssize_t row) except -1
    @cython.locals(is_joined=bint, is_suspect=bint, lead=str)
    cdef _lead_statement(self, bint ends_line, Py_ssize_t row, Py_ssize_t column, str line)
    @cython.locals(indent=str)
    cdef int _move_to(self, bint ends_line, Py_ssize_t row, Py_ssize_t column) except -1
    cdef _join_rows(self, Py_ssize_t count, bint ends_line)
