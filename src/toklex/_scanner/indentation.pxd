from toklex._language cimport kinds
from toklex._scanner cimport primitives, strays
from toklex._scanner.levels cimport Levels
from toklex._scanner.state cimport State

cdef int _TAB_SIZE, _WIDEST

cdef Py_ssize_t measure_with_care(State state, Py_ssize_t start) except -1
cdef Py_ssize_t _measure(State state, Py_ssize_t pos, bint reads_on) except -1
cdef int enter_statement(State state, Py_ssize_t pos) except -1
cdef bint _keeps_level(State state) noexcept
cdef int change_level(State state, Py_ssize_t pos, bint reports) except -1
cdef Py_ssize_t _move(State state, Levels levels, Py_ssize_t pos, bint reports) except? 2
cdef int _reconsider_shift(State state) except -1
cdef bint _is_in_indentation(State state, Py_ssize_t pos) except -1
cdef bint _follows_colon(State state) noexcept
cdef tuple measure_lead(str lead, dialect)
