from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memmove

cdef extern from "toklex/_scanner/primitives.h":
    # A byte to C and a character to Cython, so that `c == "#"` means the same in both builds.
    ctypedef Py_UCS4 Char "unsigned char"
    enum: TOKLEX_PADDING
    int check_signals "PyErr_CheckSignals"() except -1
    void toklex_copy(Char* chars, str text)
    Py_ssize_t find "toklex_find"(const Char* chars, Py_ssize_t pos, const char* stops)
    Py_ssize_t skip "toklex_skip"(const Char* chars, Py_ssize_t pos, const char* ranges)

ctypedef struct Spans:
    unsigned char* kinds
    int* starts
    int* ends
    Py_ssize_t count
    Py_ssize_t room

cdef inline void* resize(void* block, size_t size) except NULL:
    block = PyMem_Realloc(block, size)
    if block == NULL:
        raise MemoryError
    return block

cdef inline Char* no_chars() noexcept:
    return NULL

cdef inline Char* reserve_chars(Char* chars, Py_ssize_t room) except NULL:
    return <Char*>resize(chars, room + TOKLEX_PADDING)

cdef inline Char* copy_chars(Char* chars, str text) noexcept:
    toklex_copy(chars, text)
    return chars

cdef inline int* no_ints() noexcept:
    return NULL

cdef inline int* reserve_ints(int* ints, Py_ssize_t room) except NULL:
    return <int*>resize(ints, room * sizeof(int))

cdef inline void release(void* block) noexcept:
    PyMem_Free(block)

cdef inline int reserve_spans(Spans* spans, Py_ssize_t room) except -1:
    """The columns share one block, in the order starts, ends, kinds."""
    cdef int* starts = <int*>resize(spans.starts, room * (2 * sizeof(int) + 1))
    memmove(starts + 2 * room, starts + 2 * spans.room, spans.count)
    memmove(starts + room, starts + spans.room, spans.count * sizeof(int))
    spans[0] = Spans(<unsigned char*>(starts + 2 * room), starts, starts + room, spans.count, room)
    return 0

cdef inline Spans* new_spans(Py_ssize_t room) except NULL:
    cdef Spans* spans = <Spans*>resize(NULL, sizeof(Spans))
    spans[0] = Spans(NULL, NULL, NULL, 0, 0)
    try:
        reserve_spans(spans, room)
    except MemoryError:
        PyMem_Free(spans)
        raise
    return spans

cdef inline void release_spans(Spans* spans) noexcept:
    if spans != NULL:
        PyMem_Free(spans.starts)
        PyMem_Free(spans)

cdef inline int append(Spans* spans, int kind, Py_ssize_t start, Py_ssize_t end) except -1:
    cdef Py_ssize_t count = spans.count
    if count == spans.room:
        reserve_spans(spans, 2 * count)
    spans.starts[count] = start
    spans.ends[count] = end
    spans.kinds[count] = kind
    spans.count = count + 1
    return 0

cdef inline void truncate(Spans* spans, Py_ssize_t count) noexcept:
    spans.count = count

cdef inline bytes freeze_ints(int* ints, Py_ssize_t count):
    return (<char*>ints)[:count * sizeof(int)]

cdef inline const int* view_ints(bytes memory) noexcept:
    return <const int*>PyBytes_AS_STRING(memory)

cdef inline const unsigned char* view_bytes(bytes memory) noexcept:
    return <const unsigned char*>PyBytes_AS_STRING(memory)

cdef inline tuple freeze(Spans* spans):
    return (
        (<char*>spans.kinds)[:spans.count],
        freeze_ints(spans.starts, spans.count),
        freeze_ints(spans.ends, spans.count),
    )
