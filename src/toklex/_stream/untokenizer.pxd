cimport cython
from toklex._language cimport kinds
from toklex._stream.indents cimport Indents

cdef dict _KINDS
cdef tuple _SPACES
cdef int _NOTHING

@cython.final
cdef class Writer:
    cdef object dialect, encoding, last_text, last_line
    cdef list parts, fstrings
    cdef Indents indents
    cdef int last_kind
    cdef Py_ssize_t row, column, dots, depth
    cdef bint counts_brackets, follows_empty_text
    cdef bint owes_indent, starts_statement, skipped_rows, follows_string, follows_empty_string

    cdef result(self)
    @cython.locals(row=Py_ssize_t, column=Py_ssize_t)
    cdef write_placed(self, int kind, text, start, end, line)
    @cython.locals(character=Py_UCS4)
    cdef int _follow_lines(self, int kind, text) except -1
    cdef bint _opens_statement(self, int kind, Py_ssize_t row) except -1
    cdef _lead_statement(self, bint ends_line, Py_ssize_t row, Py_ssize_t column, line)
    cdef int _move_to(self, bint ends_line, Py_ssize_t row, Py_ssize_t column) except -1
    cdef _join_rows(self, Py_ssize_t count, bint ends_line)
    cdef forget_positions(self)
    cdef write_loose(self, int kind, text)
    cdef bint _would_vanish(self, line_end) except -1
    cdef _indent_loosely(self, int kind, text)
    cdef int _separate(self, int kind, text, bint follows_string) except -1
    @cython.locals(first=Py_UCS4)
    cdef bint _would_fuse(self, int kind, text, bint follows_word) except -1
    cdef _fstring_part(self, int kind, text)

cdef _fields(token)
cdef bint _is_middle(int kind) noexcept
cdef bint _is_end(int kind) noexcept
cdef str _double_braces(text, bint is_raw)
