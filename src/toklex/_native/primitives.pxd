from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport PyObject, Py_XDECREF
from libc.string cimport memcpy

cdef extern from "toklex/_native/primitives.h":
    # A byte to C and a character to Cython, so that `c == "#"` means the same in both builds.
    ctypedef Py_UCS4 Char "unsigned char"
    ctypedef struct Text "ToklexText":
        const Char* chars
        Py_ssize_t readable
        Char* copy
        Py_ssize_t room
    Text toklex_load(Text old, str source)
    Py_ssize_t find "toklex_find"(Text text, Py_ssize_t pos, const char* stops)
    Py_ssize_t skip "toklex_skip"(Text text, Py_ssize_t pos, const char* ranges)
    Py_ssize_t count_above "toklex_count_above"(str source, Py_ssize_t start, Py_ssize_t end, int code)
    Py_ssize_t find_in "toklex_find_in"(str text, Py_ssize_t pos, Py_UCS4 character)
    bint is_ascii "PyUnicode_IS_ASCII"(str source)
    bint unlikely(bint condition)
    int check_signals "PyErr_CheckSignals"() except -1
    PyObject* new_bytes "PyBytes_FromStringAndSize"(const char* text, Py_ssize_t size) except NULL
    int resize_bytes "_PyBytes_Resize"(PyObject** memory, Py_ssize_t size) except -1
    void shorten "toklex_shorten"(PyObject* memory, Py_ssize_t size)
    char* inside "PyBytes_AS_STRING"(PyObject* memory)

ctypedef const Char* Chars
ctypedef int* Ints
ctypedef const int* FrozenInts
ctypedef const unsigned char* Bytes

ctypedef struct Growing:
    unsigned char* kinds
    int* starts
    int* ends
    Py_ssize_t count
    Py_ssize_t pause  # the count at which to look for room, and at Ctrl-C
    Py_ssize_t room
    PyObject* memory[3]  # NULL while the tokens are few
    unsigned char few_kinds[32]
    int few_starts[32]
    int few_ends[32]

ctypedef Growing* Spans

cdef inline void* resize(void* block, size_t size) except NULL:
    block = PyMem_Realloc(block, size)
    if block == NULL:
        raise MemoryError
    return block

cdef inline Text no_text() noexcept:
    return Text(NULL, 0, NULL, 0)

cdef inline Text load_text(Text old, str source) except *:
    cdef Text text = toklex_load(old, source)
    if text.chars == NULL:
        raise MemoryError
    return text

cdef inline void release_text(Text text) noexcept:
    PyMem_Free(text.copy)

cdef inline const Char* chars_of(Text text) noexcept:
    return text.chars

cdef inline int* no_ints() noexcept:
    return NULL

cdef inline int* reserve_ints(int* ints, Py_ssize_t room) except NULL:
    return <int*>resize(ints, room * sizeof(int))

cdef inline void release_ints(int* block) noexcept:
    PyMem_Free(block)

cdef inline char* reserve(
    PyObject** memory, void* items, Py_ssize_t count, Py_ssize_t room, size_t width
) except NULL:
    """A column grows as a bytes object, so that freezing copies nothing."""
    if memory[0] == NULL:
        memory[0] = new_bytes(NULL, room * width)
        memcpy(inside(memory[0]), items, count * width)
    else:
        resize_bytes(memory, room * width)
    return inside(memory[0])

cdef inline int reserve_spans(Spans spans, Py_ssize_t room) except -1:
    spans.kinds = <unsigned char*>reserve(&spans.memory[0], spans.kinds, spans.count, room, 1)
    spans.starts = <int*>reserve(&spans.memory[1], spans.starts, spans.count, room, sizeof(int))
    spans.ends = <int*>reserve(&spans.memory[2], spans.ends, spans.count, room, sizeof(int))
    spans.pause = spans.room = room
    return 0

cdef inline Spans new_spans(Py_ssize_t room) except NULL:
    cdef Spans spans = <Spans>resize(NULL, sizeof(Growing))
    spans.memory[0] = spans.memory[1] = spans.memory[2] = NULL
    spans.kinds, spans.starts, spans.ends = spans.few_kinds, spans.few_starts, spans.few_ends
    spans.count = 0
    spans.pause = spans.room = sizeof(spans.few_kinds)
    try:
        if room > spans.room:
            reserve_spans(spans, room)
    except MemoryError:
        release_spans(spans)
        raise
    return spans

cdef inline void release_spans(Spans spans) noexcept:
    cdef int column
    if spans != NULL:
        for column in range(3):
            Py_XDECREF(spans.memory[column])
        PyMem_Free(spans)

cdef inline int pause(Spans spans) except -1:
    check_signals()
    if spans.count == spans.room:
        reserve_spans(spans, spans.room + spans.room // 2 + 8)
    spans.pause = min(spans.room, spans.count + 2**18)
    return 0

cdef inline int append(Spans spans, int kind, Py_ssize_t start, Py_ssize_t end) except -1:
    cdef Py_ssize_t count = spans.count
    if unlikely(count == spans.pause):
        pause(spans)
    spans.starts[count] = start
    spans.ends[count] = end
    spans.kinds[count] = kind
    spans.count = count + 1
    return 0

cdef inline void truncate(Spans spans, Py_ssize_t count) noexcept:
    spans.count = count

cdef inline bytes freeze_ints(const int* ints, Py_ssize_t count):
    return (<char*>ints)[:count * sizeof(int)]

cdef inline const int* view_ints(bytes memory) noexcept:
    return <const int*>PyBytes_AS_STRING(memory)

cdef inline const unsigned char* view_bytes(bytes memory) noexcept:
    return <const unsigned char*>PyBytes_AS_STRING(memory)

cdef inline tuple freeze(Spans spans):
    if spans.memory[0] == NULL or spans.room - spans.count > 128:
        reserve_spans(spans, spans.count)
    else:  # giving so little back would cost a tenth of a small source's time
        shorten(spans.memory[0], spans.count)
        shorten(spans.memory[1], spans.count * sizeof(int))
        shorten(spans.memory[2], spans.count * sizeof(int))
    return <object>spans.memory[0], <object>spans.memory[1], <object>spans.memory[2]

cdef inline Py_ssize_t first_above(
    const int* ints, Py_ssize_t low, Py_ssize_t high, Py_ssize_t value
) noexcept:
    cdef Py_ssize_t half, count = high - low
    while count > 1:
        half = count >> 1
        low += half * (ints[low + half] <= value)
        count -= half
    return low + (count and ints[low] <= value)
