cimport cython
from toklex._scanner cimport primitives
from toklex._scanner.levels cimport Levels
from toklex._scanner.primitives cimport Char, Spans

cpdef int check_size(long long size) except -1

@cython.final
cdef class Literal:
    cdef Py_ssize_t start, row, quote_size, base, brackets_held, fields
    cdef Char quote
    cdef str letter
    cdef int first_kind
    cdef bint is_raw, is_bytes, has_escaped_quote, in_text, in_spec, in_named_escape, is_reported
    cdef Retreat retreat

    cdef bint is_closed_at(self, State state, Py_ssize_t pos) noexcept
    cdef str quotes(self)

@cython.final
cdef class Retreat:
    cdef Py_ssize_t word_start, pos, token_count, fault_count, excused_before

    cdef int mark(self, State state, Py_ssize_t word_start, Py_ssize_t pos) except -1

@cython.final
cdef class State:
    cdef object dialect
    cdef bint strict, forgiving, trusting, more_may_follow, is_stopped

    cdef str text
    cdef Char* chars
    cdef Char* copy
    cdef Py_ssize_t readable, chars_room, size, limit, row
    cdef Spans* spans
    cdef readonly list faults

    cdef Levels levels, compiler_levels
    cdef bint at_line_start, joined, ended_by_blanks
    cdef Py_ssize_t line_start, code_start, shifted_statement
    cdef int column, width, pinned_column

    cdef Py_ssize_t depth, openers_room, excused_before, deep_statement, spare_closers
    cdef int* openers
    cdef readonly dict partners

    cdef Literal string
    cdef bint carrying
    cdef Py_ssize_t carry_start, lone_quotes_end
    cdef str lone_quotes

    cdef Literal fstring
    cdef list outer_fstrings, whole_fstrings
    cdef long long patience

    cdef int load(self, str text) except -1
    cdef Py_ssize_t after_line_end(self, Py_ssize_t pos) noexcept
    cdef bint is_inner_cr(self, Py_ssize_t pos) noexcept
    cdef note(self, str code, Py_ssize_t start, Py_ssize_t end, tuple detail)
    cdef report(self, str code, Py_ssize_t start, Py_ssize_t end, tuple detail)
    cdef int report_unclosed(self, Literal literal, Py_ssize_t end) except -1
    cdef Py_ssize_t carry(self, Py_ssize_t start) noexcept
    cdef int finish_carried(self, int kind, Py_ssize_t start, Py_ssize_t end) except -1
