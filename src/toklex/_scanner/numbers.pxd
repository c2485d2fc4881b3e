cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport names, primitives
from toklex._scanner.state cimport State

cdef dict _BASE_NAMES

cdef Py_ssize_t scan_number(State state, Py_ssize_t start) except -1
@cython.locals(reached=Py_ssize_t)
cdef Py_ssize_t _scan_prefixed(State state, Py_ssize_t start) except -1
@cython.locals(digit=Py_ssize_t)
cdef Py_ssize_t _scan_decimal(State state, Py_ssize_t start) except -1
@cython.locals(digit=Py_ssize_t)
cdef Py_ssize_t _digits_end(State state, Py_ssize_t pos, int base) noexcept
cdef Py_ssize_t _check_end(State state, Py_ssize_t start, Py_ssize_t end, str base_name) except -1
cdef Py_ssize_t _malformed(State state, str code, Py_ssize_t start, Py_ssize_t end, tuple detail) except -1
