cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._stream cimport objects
from toklex._stream.indents cimport Indents

cdef bytes _KINDS
cdef tuple _SPACES
cdef int _MOST_PARTS, _NOTHING

@cython.final
cdef class Writer:
    cdef object dialect, encoding
    cdef str last_text
    cdef tuple last_token
    cdef list done, parts, fstrings
    cdef Indents indents
    cdef int last_kind
    cdef Py_ssize_t row, column, dots, depth
    cdef bint counts_brackets, follows_empty_text
    cdef bint owes_indent, starts_statement, skipped_rows, follows_string, follows_empty_string

    cdef result(self)
    cdef int join_parts(self) except -1
    @cython.locals(row=Py_ssize_t, column=Py_ssize_t)
    cdef write_placed(self, int kind, tuple token)
    @cython.locals(character=Py_UCS4)
    cdef int _follow_lines(self, int kind, str text) except -1
    cdef bint _opens_statement(self, int kind, Py_ssize_t row) except -1
    @cython.locals(is_joined=bint, is_suspect=bint, lead=str)
    cdef _lead_statement(self, bint ends_line, Py_ssize_t row, Py_ssize_t column, str line)
    @cython.locals(indent=str)
    cdef int _move_to(self, bint ends_line, Py_ssize_t row, Py_ssize_t column) except -1
    cdef _join_rows(self, Py_ssize_t count, bint ends_line)
    cdef forget_positions(self)
    @cython.locals(is_part=bint)
    cdef write_loose(self, int kind, str text)
    cdef bint _would_vanish(self, str line_end) except -1
    cdef _indent_loosely(self, int kind, str text)
    @cython.locals(follows_word=bint, spaces=int)
    cdef int _separate(self, int kind, str text, bint follows_string) except -1
    @cython.locals(first=Py_UCS4)
    cdef bint _would_fuse(self, int kind, str text, bint follows_word) except -1
    cdef str _fstring_part(self, int kind, str text)

@cython.locals(index=cython.longlong)
cdef int _kind_of(number) except -1
cdef bint _is_middle(int kind) noexcept
cdef bint _is_end(int kind) noexcept
cdef str _double_braces(str text, bint is_raw)
