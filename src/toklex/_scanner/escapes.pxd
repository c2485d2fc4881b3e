from toklex._scanner cimport primitives
from toklex._scanner.state cimport Literal, State

cdef void check_escape(State state, Literal literal, Py_ssize_t backslash) except *
cdef int _check_digits(State state, Py_ssize_t backslash, Py_ssize_t wanted) except -1
cdef void _check_name(State state, Py_ssize_t backslash) except *
