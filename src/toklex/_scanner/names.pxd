from toklex._language cimport kinds
from toklex._scanner cimport primitives, strays
from toklex._scanner.state cimport State

cdef frozenset _STATEMENT_KEYWORDS

cdef Py_ssize_t word_end(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t scan_non_ascii(State state, Py_ssize_t start) except -1
cdef bint starts_statement(State state, Py_ssize_t start) except -1
cdef bint _continues_name(State state, Py_ssize_t pos) except -1
