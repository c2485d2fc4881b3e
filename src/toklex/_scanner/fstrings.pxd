cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport brackets, escapes, primitives
from toklex._scanner.state cimport Literal, Retreat, State

cdef int _MOST_FSTRINGS

cdef Py_ssize_t open_fstring(State state, Literal fstring, Py_ssize_t pos) except -1
@cython.locals(doubled=bint)
cdef Py_ssize_t scan_text(State state, Literal fstring, Py_ssize_t pos) except -1
cdef Py_ssize_t after_colon(State state, Literal fstring, Py_ssize_t pos) except -1
cdef bint is_at_field_top(State state, Literal fstring) noexcept
cdef Py_ssize_t after_brace(State state, Literal fstring, Py_ssize_t pos) except -1
cdef bint doubt_field(State state, Literal fstring, Py_ssize_t word_start, Py_ssize_t pos) except -1
@cython.locals(outer=Literal)
cdef Py_ssize_t give_up(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t retreat(State state, Literal fstring, Py_ssize_t reached) except -1
cdef int _report_field(State state, Literal fstring) except -1
cdef Py_ssize_t _open_field(State state, Literal fstring, Py_ssize_t start, Py_ssize_t brace) except -1
cdef Py_ssize_t _add_text(State state, Literal fstring, Py_ssize_t start, Py_ssize_t end) except -1
cdef Py_ssize_t _single_brace(State state, Literal fstring, Py_ssize_t start, Py_ssize_t brace) except -1
cdef Py_ssize_t _skip_escape(State state, Literal fstring, Py_ssize_t backslash) except -1
cdef Py_ssize_t _break_line(State state, Literal fstring, Py_ssize_t start, Py_ssize_t pos) except -1
cdef Py_ssize_t _close_unclosed(State state, Literal fstring, Py_ssize_t start, Py_ssize_t pos) except -1
cdef Py_ssize_t _close(
    State state, Literal fstring, Py_ssize_t start, Py_ssize_t pos, Py_ssize_t quote_size
) except -1
cdef int _leave(State state) except -1
