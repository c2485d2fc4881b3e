from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._scanner.state cimport State

cdef Py_ssize_t scan_stray(State state, Py_ssize_t pos) except -1
cdef int report_nulls(State state) except -1
cdef bint is_stray(State state, Py_ssize_t pos) except -1
cdef void _report(State state, str code, Py_ssize_t pos) except *
