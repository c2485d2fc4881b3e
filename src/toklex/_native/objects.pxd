cdef extern from "toklex/_native/objects.h":
    int learn_tokens "toklex_learn"(cls, tuple numbers, tuple spellings) except -1
    void keep_room "toklex_keep_room"(cls)
    str text_of "toklex_text_of"(int kind, str source, Py_ssize_t start, Py_ssize_t end)
    object make_token "toklex_make_token"(
        int kind, string, row, Py_ssize_t start, Py_ssize_t end, str line
    )
    int expose_fields "toklex_expose_fields"(cls) except -1
    int fill_fields "toklex_fill_fields"(
        token, int kind, string, row, Py_ssize_t start, end_row, Py_ssize_t end
    ) except -1
    bint is_spare "toklex_is_spare"(list items, Py_ssize_t index)
    bint TOKLEX_RECYCLES
    Py_ssize_t int_at "toklex_int_at"(tuple token, int field, int index) except? -1
    Py_ssize_t clamped "toklex_clamped"(number) except? -1
    object attribute "toklex_attribute"(owner, name, int from_last)
    void track "toklex_track"(token)
    str slice_of "PyUnicode_Substring"(str text, Py_ssize_t start, Py_ssize_t end)

cdef inline tuple as_tuple(items):
    return <tuple>items if isinstance(items, tuple) else tuple(items)

cdef inline str as_str(text):
    if not isinstance(text, str):
        raise TypeError(f"a token's text must be str, not {type(text).__name__}")
    return <str>text

cdef inline shareable(generator):
    return generator

cdef inline bint recycles() noexcept:
    return TOKLEX_RECYCLES
