cimport cython
from toklex._language cimport encoding, kinds
from toklex._scanner cimport primitives, scanner
from toklex._scanner.state cimport State
from toklex._stream cimport objects

cdef object _HOST, _TOKEN_INFO
cdef Py_ssize_t _STRETCH
cdef tuple _TYPES, _SPELLINGS

@cython.final
cdef class Stream:
    cdef object readline, row
    cdef State state
    cdef str encoding, line, text
    cdef list undecoded, held
    cdef tuple held_start
    cdef Py_ssize_t faults_done
    cdef bint is_unended

    cdef int detect_encoding(self) except -1
    @cython.locals(line=str)
    cdef bint scan_line(self) except -1
    cdef int scan_end(self) except -1
    cdef inline Py_ssize_t next_stop(self, Py_ssize_t index) except -1
    @cython.locals(start=int, end=int)
    cdef inline token(self, Py_ssize_t index)
    cdef token_after_last_row(self, Py_ssize_t index)
    cdef bint implies_newline(self) except -1
    cdef str _read(self)
    @cython.locals(last=Py_UCS4)
    cdef int _load(self, str line) except -1
    cdef int _hold_line(self) except -1
    cdef _unusual_token(self, int kind, Py_ssize_t start, Py_ssize_t end)
    cdef _held_token(self, int kind, Py_ssize_t end)
    cdef bint _ends_with_doubled_brace(self, Py_ssize_t start, Py_ssize_t end) noexcept

cdef _dialect(version)
cdef tuple _detect(readline, dialect)
