/* See objects.py for what these do. */
#include <Python.h>

static inline void toklex_forget_hash(PyObject *tuple) {
#if PY_VERSION_HEX >= 0x030E0000
    ((PyTupleObject *)tuple)->ob_hash = -1;
#endif
}

#ifdef Py_GIL_DISABLED
#define TOKLEX_RECYCLES 0 /* `recent` would be shared, and reference counts are split by thread */
#else
#define TOKLEX_RECYCLES 1
#endif

static inline void toklex_put(PyObject *tuple, Py_ssize_t index, PyObject *item) {
    PyObject *old = ((PyTupleObject *)tuple)->ob_item[index];
    ((PyTupleObject *)tuple)->ob_item[index] = Py_NewRef(item);
    Py_XDECREF(old);
}

/* Make `token[index]` the position (row, at). It is `neighbour` if that says the same. */
static inline int toklex_put_position(PyObject *token, int index, PyObject *row, Py_ssize_t at,
                                      PyObject *neighbour) {
    static PyObject *small[256];
    PyObject *position = ((PyTupleObject *)token)->ob_item[index];
    int is_small = TOKLEX_RECYCLES && (size_t)at < 256;
    PyObject *column = is_small && small[at] ? small[at] : PyLong_FromSsize_t(at);
    if (column == NULL) return -1;
    if (is_small) small[at] = column;

    if (position && Py_REFCNT(position) == 1) {
        toklex_forget_hash(position);
        if (PyTuple_GET_ITEM(position, 0) != row) toklex_put(position, 0, row);
        toklex_put(position, 1, column);
    } else if (neighbour && PyTuple_GET_ITEM(neighbour, 1) == column &&
               PyTuple_GET_ITEM(neighbour, 0) == row) {
        toklex_put(token, index, position = neighbour);
    } else if ((position = (PyObject *)PyObject_GC_NewVar(PyTupleObject, &PyTuple_Type, 2))) {
        /* Two integers form no cycle, so the collector is not told. */
        toklex_forget_hash(position);
        ((PyTupleObject *)position)->ob_item[0] = Py_NewRef(row);
        ((PyTupleObject *)position)->ob_item[1] = Py_NewRef(column);
        Py_XSETREF(((PyTupleObject *)token)->ob_item[index], position);
    }
    if (!is_small) Py_DECREF(column);
    return position ? 0 : -1;
}

static inline PyObject *toklex_make_token(PyObject *cls, PyObject *number, PyObject *string,
                                          PyObject *row, Py_ssize_t start, Py_ssize_t end,
                                          PyObject *line) {
    static PyObject *recent[2];
    PyTypeObject *type = (PyTypeObject *)cls;
    PyObject *older = NULL, *last = NULL, *last_end = NULL, *token;
    if (TOKLEX_RECYCLES) { /* taken out, as allocating can run code that tokenizes */
        older = recent[0], last = recent[1];
        recent[0] = recent[1] = NULL;
    }
    if (older && Py_REFCNT(older) == 1 && Py_IS_TYPE(older, type) && !*_PyObject_GetDictPtr(older)) {
        token = older;
        older = NULL;
    } else if ((token = type->tp_alloc(type, 5)) != NULL) {
        if (TOKLEX_RECYCLES) PyObject_GC_UnTrack(token);
        if (last) last_end = PyTuple_GET_ITEM(last, 3);
    }
    if (token) {
        toklex_forget_hash(token);
        toklex_put(token, 0, number);
        toklex_put(token, 1, string);
        if (((PyTupleObject *)token)->ob_item[4] != line) toklex_put(token, 4, line);
        if (toklex_put_position(token, 2, row, start, last_end) < 0 ||
            toklex_put_position(token, 3, row, end, NULL) < 0)
            Py_CLEAR(token);
    }
    if (TOKLEX_RECYCLES) {
        Py_XSETREF(recent[0], last);
        Py_XSETREF(recent[1], Py_XNewRef(token));
        Py_XDECREF(older);
    }
    return token;
}

static inline void toklex_track(PyObject *token) {
    if (PyObject_IS_GC(token) && !PyObject_GC_IsTracked(token)) PyObject_GC_Track(token);
}

static Py_ssize_t toklex_int_in(PyObject *sequence, int index) {
    PyObject *item = PySequence_GetItem(sequence, index);
    if (item == NULL) return -1;
    Py_ssize_t value = PyNumber_AsSsize_t(item, PyExc_OverflowError);
    Py_DECREF(item);
    return value;
}

static inline Py_ssize_t toklex_int_at(PyObject *token, int field, int index) {
    PyObject *pair = PyTuple_GET_ITEM(token, field);
#if PY_VERSION_HEX >= 0x030C0000
    if (PyTuple_CheckExact(pair) && PyTuple_GET_SIZE(pair) > index) {
        PyLongObject *item = (PyLongObject *)PyTuple_GET_ITEM(pair, index);
        if (PyLong_CheckExact(item) && PyUnstable_Long_IsCompact(item))
            return PyUnstable_Long_CompactValue(item);
    }
#endif
    return toklex_int_in(pair, index);
}
