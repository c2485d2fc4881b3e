cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport brackets, fstrings, lines, names, numbers, primitives, strays, strings
from toklex._scanner.state cimport State

cdef Py_ssize_t _STRETCH
cdef const unsigned char* _STEPS

cdef int scan_line(State state) except -1
cdef int scan_end_of_lines(State state) except -1
cdef State scan_source(str text, Py_ssize_t start, dialect, bint wants_partners)
cpdef tuple scan_beginning(str text, Py_ssize_t start, dialect)
cdef int _scan_strictly(State state, str text, Py_ssize_t start) except -1
cdef int _check_contents(State state) except -1
cdef int _scan_code(State state, Py_ssize_t pos) except -1
@cython.locals(kind=int, end=Py_ssize_t)
cdef Py_ssize_t _scan_stretch(State state, Py_ssize_t pos) except -1
cdef Py_ssize_t _scan_closer(State state, int kind, Py_ssize_t pos) except -1
@cython.locals(longer=int)
cdef Py_ssize_t _scan_operator(State state, int kind, Py_ssize_t start) except -1
cdef int _add_last_tokens(State state) except -1
cdef int _check_whole_fstrings(State state, list spans) except -1
cdef void _report_newer_syntax(State inside) except *
