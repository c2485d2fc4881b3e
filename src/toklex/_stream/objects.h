/* See objects.py for what these do. */
#include <Python.h>

static inline void toklex_forget_hash(PyObject *tuple) {
#if PY_VERSION_HEX >= 0x030E0000
    ((PyTupleObject *)tuple)->ob_hash = -1;
#endif
}

static inline int toklex_is_ours_alone(PyObject *object) {
#ifdef Py_GIL_DISABLED
    return 0; /* reference counts are split between threads */
#else
    return Py_REFCNT(object) == 1;
#endif
}

/* Steals `item`. */
static inline void toklex_put(PyObject *tuple, Py_ssize_t index, PyObject *item) {
    PyObject *old = ((PyTupleObject *)tuple)->ob_item[index];
    ((PyTupleObject *)tuple)->ob_item[index] = item;
    Py_XDECREF(old);
}

static inline int toklex_put_position(PyObject *token, int index, PyObject *row, Py_ssize_t at,
                                      PyObject *neighbour) {
    PyObject *position = ((PyTupleObject *)token)->ob_item[index];
    PyObject *column = PyLong_FromSsize_t(at);
    if (column == NULL) return -1;
    if (position == NULL || !toklex_is_ours_alone(position)) {
        if (neighbour && PyTuple_GET_ITEM(neighbour, 1) == column &&
            PyTuple_GET_ITEM(neighbour, 0) == row) {
            toklex_put(token, index, Py_NewRef(neighbour));
            Py_DECREF(column);
            return 0;
        }
        if ((position = PyTuple_New(2)) == NULL) {
            Py_DECREF(column);
            return -1;
        }
        PyObject_GC_UnTrack(position); /* two integers form no cycle */
        toklex_put(token, index, position);
    }
    toklex_forget_hash(position);
    toklex_put(position, 0, Py_NewRef(row));
    toklex_put(position, 1, column);
    return 0;
}

static inline PyObject *toklex_make_token(PyObject *cls, PyObject *recent, PyObject *number,
                                          PyObject *string, PyObject *row, Py_ssize_t start,
                                          Py_ssize_t end, PyObject *line) {
    PyTypeObject *type = (PyTypeObject *)cls;
    PyObject *older = PyList_GET_ITEM(recent, 0), *last = PyList_GET_ITEM(recent, 1);
    PyObject *token, *last_end = NULL;
    if (Py_IS_TYPE(older, type) && toklex_is_ours_alone(older) && !*_PyObject_GetDictPtr(older)) {
        token = Py_NewRef(older);
    } else {
        if ((token = type->tp_alloc(type, 5)) == NULL) return NULL;
        if (last != Py_None) last_end = PyTuple_GET_ITEM(last, 3);
    }
    toklex_forget_hash(token);
    toklex_put(token, 0, Py_NewRef(number));
    toklex_put(token, 1, Py_NewRef(string));
    toklex_put(token, 4, Py_NewRef(line));
    if (toklex_put_position(token, 2, row, start, last_end) < 0 ||
        toklex_put_position(token, 3, row, end, NULL) < 0) {
        Py_DECREF(token);
        return NULL;
    }
    PyList_SET_ITEM(recent, 0, last);
    PyList_SET_ITEM(recent, 1, Py_NewRef(token));
    Py_DECREF(older);
    return token;
}
