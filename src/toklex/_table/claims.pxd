cimport cython

@cython.final
cdef class Claims:
    cdef Py_ssize_t count, _highest
    cdef list _runs, _firsts

    cdef tuple rival(self, Py_ssize_t low, Py_ssize_t high, bint inserts)
    cdef add(self, Py_ssize_t low, Py_ssize_t high, bint inserts, Py_ssize_t start, Py_ssize_t end, text)
