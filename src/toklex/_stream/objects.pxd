cdef extern from "toklex/_stream/objects.h":
    object make_token "toklex_make_token"(
        cls, list recent, number, str string, row, Py_ssize_t start, Py_ssize_t end, str line
    )
    str slice_of "PyUnicode_Substring"(str text, Py_ssize_t start, Py_ssize_t end)
