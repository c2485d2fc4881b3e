from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport PyObject, Py_XDECREF

cdef extern from "toklex/_scanner/primitives.h":
    # A byte to C and a character to Cython, so that `c == "#"` means the same in both builds.
    ctypedef Py_UCS4 Char "unsigned char"
    enum: TOKLEX_PADDING
    int check_signals "PyErr_CheckSignals"() except -1
    PyObject* new_bytes "PyBytes_FromStringAndSize"(const char* text, Py_ssize_t size) except NULL
    int resize_bytes "_PyBytes_Resize"(PyObject** memory, Py_ssize_t size) except -1
    char* inside "PyBytes_AS_STRING"(PyObject* memory)
    int PyUnicode_KIND(str text)
    Char* in_place "PyUnicode_1BYTE_DATA"(str text)
    void toklex_copy(Char* chars, str text)
    Py_ssize_t find "toklex_find"(const Char* chars, Py_ssize_t readable, Py_ssize_t pos, const char* stops)
    Py_ssize_t skip "toklex_skip"(const Char* chars, Py_ssize_t readable, Py_ssize_t pos, const char* ranges)

ctypedef struct Spans:
    unsigned char* kinds
    int* starts
    int* ends
    Py_ssize_t count
    Py_ssize_t pause  # the count at which to look for room, and at Ctrl-C
    Py_ssize_t room
    PyObject* memory[3]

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

cdef inline bint is_narrow(str text) noexcept:
    return PyUnicode_KIND(text) == 1

cdef inline int* no_ints() noexcept:
    return NULL

cdef inline int* reserve_ints(int* ints, Py_ssize_t room) except NULL:
    return <int*>resize(ints, room * sizeof(int))

cdef inline void release(void* block) noexcept:
    PyMem_Free(block)

cdef inline int reserve_spans(Spans* spans, Py_ssize_t room) except -1:
    """Each column is a bytes object from the start, so that freezing copies nothing."""
    cdef int column
    for column in range(3):
        if spans.memory[column] == NULL:
            spans.memory[column] = new_bytes(NULL, room * (sizeof(int) if column else 1))
        else:
            resize_bytes(&spans.memory[column], room * (sizeof(int) if column else 1))
    spans.kinds = <unsigned char*>inside(spans.memory[0])
    spans.starts = <int*>inside(spans.memory[1])
    spans.ends = <int*>inside(spans.memory[2])
    spans.pause = spans.room = room
    return 0

cdef inline Spans* new_spans(Py_ssize_t room) except NULL:
    cdef Spans* spans = <Spans*>resize(NULL, sizeof(Spans))
    spans.memory[0] = spans.memory[1] = spans.memory[2] = NULL
    spans.count = 0
    try:
        reserve_spans(spans, room)
    except MemoryError:
        release_spans(spans)
        raise
    return spans

cdef inline void release_spans(Spans* spans) noexcept:
    cdef int column
    if spans != NULL:
        for column in range(3):
            Py_XDECREF(spans.memory[column])
        PyMem_Free(spans)

cdef inline int pause(Spans* spans) except -1:
    check_signals()
    if spans.count == spans.room:
        reserve_spans(spans, spans.room + spans.room // 2)
    spans.pause = min(spans.room, spans.count + 2**18)
    return 0

cdef inline int append(Spans* spans, int kind, Py_ssize_t start, Py_ssize_t end) except -1:
    cdef Py_ssize_t count = spans.count
    if count == spans.pause:
        pause(spans)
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
    reserve_spans(spans, spans.count)
    return <object>spans.memory[0], <object>spans.memory[1], <object>spans.memory[2]
