cdef extern from "toklex/_stream/objects.h":
    object make_token "toklex_make_token"(
        cls, number, string, row, Py_ssize_t start, Py_ssize_t end, str line
    )
    Py_ssize_t int_at "toklex_int_at"(tuple token, int field, int index) except? -1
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
