cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives, scanner
from toklex._scanner cimport state as states
from toklex._scanner.state cimport State

@cython.final
cdef class Table:
    cdef readonly str source, encoding, path
    cdef readonly bytes data
    cdef readonly object dialect
    cdef readonly tuple columns
    cdef readonly list faults
    cdef readonly object indexes  # as `dict`, look-ups would borrow references that threads replace
    cdef readonly Py_ssize_t count, bom_size
    cdef const unsigned char* kinds
    cdef const int* starts
    cdef const int* ends

    cpdef index(self, build)
    cpdef Rows rows(self)
    cpdef Py_ssize_t first_ending_after(self, Py_ssize_t offset) noexcept
    cpdef Py_ssize_t count_starting_before(self, Py_ssize_t offset) noexcept
    cdef Py_ssize_t in_last_row(self, Py_ssize_t index) noexcept

@cython.final
cdef class Rows:
    cdef readonly Py_ssize_t size, count
    cdef bytes memory
    cdef const int* starts

    cpdef Py_ssize_t row_of(self, Py_ssize_t offset) noexcept
    cdef Py_ssize_t row_from(self, Py_ssize_t row, Py_ssize_t offset) noexcept
    cpdef Py_ssize_t start_of(self, Py_ssize_t row) noexcept
    cpdef tuple position(self, Py_ssize_t offset)

cdef Py_ssize_t _bom_size(str text, bytes data) except -1
cdef Table scan(source, dialect, bint split_fstrings, path)
@cython.locals(count=Py_ssize_t, depth=Py_ssize_t, opens=bint)
cdef int _merge_fstrings(State state) except -1
@cython.locals(low=Py_ssize_t)
cdef Py_ssize_t _count_up_to(const int* ints, Py_ssize_t count, Py_ssize_t value) noexcept
