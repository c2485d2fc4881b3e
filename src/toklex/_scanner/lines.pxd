cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport brackets, fstrings, indentation, names, primitives, strays
from toklex._scanner.state cimport State

cdef Py_ssize_t scan_comment(State state, Py_ssize_t start) except -1
cdef Py_ssize_t end_line(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t join_lines(State state, Py_ssize_t backslash) except -1
cdef Py_ssize_t begin_line(State state, Py_ssize_t pos) except -1
@cython.locals(is_comment=bint)
cdef Py_ssize_t _scan_blank_line(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t _begin_code(State state, Py_ssize_t pos) except -1
