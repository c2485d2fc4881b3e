cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._stream.writing.indents cimport Indents

cdef class Writer:
    cdef object dialect, encoding
    cdef list done, parts, fstrings
    cdef Indents indents
    cdef int last_kind
    cdef Py_ssize_t depth
    cdef bint owes_indent, starts_statement, forgiving

    cdef result(self)
    cdef int join_parts(self) except -1
    cdef void end_line(self, int kind) noexcept
    @cython.locals(character=Py_UCS4)
    cdef int follow_forgiving(self, int kind, str text) except -1
    cdef str fstring_part(self, int kind, str text)

cdef bint is_middle(int kind) noexcept
cdef bint is_end(int kind) noexcept
cdef str _double_braces(str text, bint is_raw)
