cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport brackets, escapes, fstrings, primitives, strays
from toklex._scanner.state cimport Literal, State

cdef int _RAW, _BYTES, _FORMAT, _TEMPLATE, _UNICODE, _NO_PREFIX

@cython.locals(is_own_quote=bint, has_fields=bint, is_split=bint)
cdef Py_ssize_t scan_string(State state, Py_ssize_t start, Py_ssize_t quote_pos) except -1
@cython.locals(spans_lines=bint)
cdef Py_ssize_t scan_body(State state, Literal literal, Py_ssize_t pos) except -1
cdef void report_unclosed(State state, Literal literal, Py_ssize_t end) except *
cdef int _read_prefix(State state, Py_ssize_t start, Py_ssize_t end) except -2
cdef Py_ssize_t _skip_escape(State state, Literal literal, Py_ssize_t backslash) except -1
cdef bint _ends_with_join(State state) except -1
cdef void _check_ascii(State state, Py_ssize_t start, Py_ssize_t end) except *
cdef Py_ssize_t _scan_whole_fstring(State state, Literal literal, Py_ssize_t body) except -1
cdef Py_ssize_t _unclosed(State state, Literal literal, Py_ssize_t body, Py_ssize_t end) except -1
cdef bint _is_bare_escape(State state, fault, Literal literal) except -1
cdef Py_ssize_t _lone_quote(State state, Literal literal, Py_ssize_t quote_pos) except -1
cdef int _remember_lone_quote(State state, Literal literal, Py_ssize_t end) except -1
cdef bint _is_known_lone_quote(State state, Literal literal, Py_ssize_t pos) except -1
