cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._scanner.state cimport State

cdef int _MOST_BRACKETS

cdef Py_ssize_t open_bracket(State state, int kind, Py_ssize_t pos) except -1
cdef Py_ssize_t close_bracket(State state, int kind, Py_ssize_t pos) except -1
@cython.locals(floor=Py_ssize_t)
cdef int swallow(State state, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _line_has_closer(State state, Py_ssize_t end) noexcept
cdef int abandon(State state) except -1
@cython.locals(paired=bint)
cdef int _pair(State state, Py_ssize_t closer) except -1
cdef int _report_closer(State state, Py_ssize_t closer, bint paired) except -1
cdef int _make_room(State state) except -1
cdef int _report_depth(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t _floor(State state) noexcept
cdef bint _is_pair(State state, Py_ssize_t opener, Py_ssize_t closer) noexcept
