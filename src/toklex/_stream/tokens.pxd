cimport cython
from toklex._language cimport encoding, kinds
from toklex._scanner cimport primitives, scanner
from toklex._scanner.state cimport State
from toklex._stream cimport objects

cdef object _TOKEN_INFO
cdef tuple _TYPES, _SPELLINGS

@cython.final
cdef class Stream:
    cdef object readline, row
    cdef State state
    cdef str encoding, line, text
    cdef list undecoded, unscanned, held, recent
    cdef tuple held_start
    cdef Py_ssize_t faults_done

    cdef int detect_encoding(self) except -1
    @cython.locals(line=str)
    cdef bint scan_line(self) except -1
    cdef int scan_end(self) except -1
    cdef Py_ssize_t next_stop(self, Py_ssize_t index) except -1
    @cython.locals(string=str, start=int, end=int)
    cdef token(self, Py_ssize_t index)
    cdef last_token(self, Py_ssize_t index)
    cdef str _read(self)
    cdef str _decode(self, bytes chunk)
    cdef str _first_plain_line(self, str chunk)
    cdef int _hold_line(self) except -1
    cdef _held_token(self, int kind, Py_ssize_t end)
    cdef bint _ends_with_doubled_brace(self, Py_ssize_t start, Py_ssize_t end) noexcept

cdef tuple _detect(readline, dialect)
cdef Stream _typed(Stream stream)
