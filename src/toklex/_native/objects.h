/* See objects.py for what these do. */
#include <Python.h>
#include <structmember.h>

#include "primitives.h"

#ifdef Py_GIL_DISABLED
#define TOKLEX_RECYCLES 0 /* the caches would be shared, and reference counts are split by thread */
#else
#define TOKLEX_RECYCLES 1
#endif

#define TOKLEX_ITEMS(tuple) (((PyTupleObject *)(tuple))->ob_item)
#define TOKLEX_LAST_FIELDS(type, count) ((type)->tp_basicsize - (count) * sizeof(PyObject *))

/* Borrowed, so that threads do not contend for their reference counts. */
static PyTypeObject *toklex_info;
static PyObject **toklex_numbers, **toklex_spellings;

static inline void toklex_forget_hash(PyObject *tuple) {
#if PY_VERSION_HEX >= 0x030E0000
    ((PyTupleObject *)tuple)->ob_hash = -1;
#endif
}

static inline void toklex_put(PyObject **field, PyObject *item) {
    if (*field != item) Py_XSETREF(*field, Py_NewRef(item));
}

/* The interpreter reads a member descriptor's field in place, and calls any other getter. */
static int toklex_expose(PyTypeObject *type, PyMemberDef *members, int count, Py_ssize_t offset) {
    static const char *names[] = {"type", "string", "start", "end", "line"};
    for (int i = 0; i < count; i++) {
        members[i] = (PyMemberDef){names[i], T_OBJECT_EX, offset + i * sizeof(PyObject *), READONLY};
        PyObject *getter = PyDescr_NewMember(type, &members[i]);
        int status = getter ? PyDict_SetItemString(type->tp_dict, names[i], getter) : -1;
        Py_XDECREF(getter);
        if (status < 0) return -1;
    }
    PyType_Modified(type);
    return 0;
}

static int toklex_expose_fields(PyObject *cls) {
    static PyMemberDef members[4];
    return toklex_expose((PyTypeObject *)cls, members, 4, TOKLEX_LAST_FIELDS((PyTypeObject *)cls, 4));
}

static PyObject *toklex_alloc_five(PyTypeObject *type, Py_ssize_t count) {
    PyObject *token = PyType_GenericAlloc(type, count < 5 ? 5 : count);
    if (token) Py_SET_SIZE((PyVarObject *)token, count);
    return token;
}

/* A `tp_free` of its own stops `short_tuple.__class__ = TokenInfo`. */
static void toklex_free_five(void *token) { PyObject_GC_Del(token); }

static inline void toklex_keep_room(PyObject *cls) {
    ((PyTypeObject *)cls)->tp_alloc = toklex_alloc_five;
    ((PyTypeObject *)cls)->tp_free = toklex_free_five;
}

static int toklex_learn(PyObject *cls, PyObject *numbers, PyObject *spellings) {
    static PyMemberDef members[5];
    toklex_info = (PyTypeObject *)Py_NewRef(cls);
    toklex_numbers = TOKLEX_ITEMS(Py_NewRef(numbers));
    toklex_spellings = TOKLEX_ITEMS(Py_NewRef(spellings));
    toklex_keep_room(cls);
    return toklex_expose(toklex_info, members, 5, offsetof(PyTupleObject, ob_item));
}

static inline PyObject *toklex_text_of(int kind, PyObject *source, Py_ssize_t start, Py_ssize_t end) {
    if (PyUnicode_GET_LENGTH(toklex_spellings[kind]) || start == end) return Py_NewRef(toklex_spellings[kind]);
    return PyUnicode_Substring(source, start, end);
}

/* Make a field the position (row, at). It is `neighbour` if that says the same. */
static inline int toklex_put_position(PyObject **field, PyObject *row, Py_ssize_t at, PyObject *neighbour) {
    static PyObject *small[256], *in_first_row[256]; /* many sources are one expression */
    PyObject *position = *field;
    int is_small = TOKLEX_RECYCLES && (size_t)at < 256;
    PyObject *column = is_small && small[at] ? small[at] : PyLong_FromSsize_t(at);
    if (column == NULL) return -1;
    if (is_small) small[at] = column;

    if (toklex_usually(position && Py_REFCNT(position) == 1)) {
        toklex_forget_hash(position);
        toklex_put(&TOKLEX_ITEMS(position)[0], row);
        Py_SETREF(TOKLEX_ITEMS(position)[1], Py_NewRef(column));
    } else if (neighbour && TOKLEX_ITEMS(neighbour)[1] == column && TOKLEX_ITEMS(neighbour)[0] == row) {
        toklex_put(field, position = neighbour);
    } else if (is_small && row == small[1] && in_first_row[at]) {
        toklex_put(field, position = in_first_row[at]);
    } else if ((position = (PyObject *)PyObject_GC_NewVar(PyTupleObject, &PyTuple_Type, 2))) {
        /* Two integers form no cycle, so the collector is not told. */
        toklex_forget_hash(position);
        if (is_small && row == small[1]) in_first_row[at] = Py_NewRef(position);
        TOKLEX_ITEMS(position)[0] = Py_NewRef(row);
        TOKLEX_ITEMS(position)[1] = Py_NewRef(column);
        Py_XSETREF(*field, position);
    }
    if (!is_small) Py_DECREF(column);
    return position ? 0 : -1;
}

static inline int toklex_fill(PyObject **fields, int kind, PyObject *string, PyObject *row, Py_ssize_t start,
                              PyObject *end_row, Py_ssize_t end, PyObject *neighbour) {
    Py_XSETREF(fields[0], Py_NewRef(toklex_numbers[kind]));
    Py_XSETREF(fields[1], Py_NewRef(string));
    if (toklex_put_position(&fields[2], row, start, neighbour) < 0) return -1;
    return toklex_put_position(&fields[3], end_row, end, NULL);
}

static inline int toklex_fill_fields(PyObject *token, int kind, PyObject *string, PyObject *row,
                                     Py_ssize_t start, PyObject *end_row, Py_ssize_t end) {
    PyObject **fields = (PyObject **)((char *)token + TOKLEX_LAST_FIELDS(Py_TYPE(token), 4));
    return toklex_fill(fields, kind, string, row, start, end_row, end, NULL);
}

#define TOKLEX_RECENT 32
static PyObject *toklex_recent[TOKLEX_RECENT];

static inline int toklex_can_refill(PyObject *token) {
    int is_ours_alone = token && Py_REFCNT(token) == 1 && Py_IS_TYPE(token, toklex_info);
    return toklex_usually(is_ours_alone && !*_PyObject_GetDictPtr(token));
}

static inline PyObject *toklex_make_token(int kind, PyObject *string, PyObject *row, Py_ssize_t start,
                                          Py_ssize_t end, PyObject *line) {
    static size_t oldest;
    static PyObject **last_place = toklex_recent, **place_before = toklex_recent + 1;
    PyObject *token = NULL, *last_end = NULL, **place = place_before;
    int is_spare = 0;
    if (TOKLEX_RECYCLES) {
        if (!(is_spare = toklex_can_refill(*place)))
            is_spare = toklex_can_refill(*(place = &toklex_recent[oldest++ % TOKLEX_RECENT]));
        place_before = last_place, last_place = place;
        token = *place;
        *place = NULL; /* as allocating can run code that tokenizes */
    }
    if (!is_spare) {
        Py_XDECREF(token);
        if ((token = PyType_GenericAlloc(toklex_info, 5)) == NULL) return NULL;
        if (TOKLEX_RECYCLES) {
            PyObject_GC_UnTrack(token);
            last_end = *place_before ? Py_NewRef(TOKLEX_ITEMS(*place_before)[3]) : NULL;
        }
    }
    toklex_forget_hash(token);
    toklex_put(&TOKLEX_ITEMS(token)[4], line);
    if (toklex_fill(TOKLEX_ITEMS(token), kind, string, row, start, row, end, last_end) < 0) Py_CLEAR(token);
    Py_XDECREF(last_end);
    if (TOKLEX_RECYCLES) Py_XSETREF(*place, Py_XNewRef(token));
    return token;
}

#define toklex_is_spare(list, index) (Py_REFCNT(PyList_GET_ITEM(list, index)) == 1)

static inline void toklex_track(PyObject *token) {
    if (PyObject_IS_GC(token) && !PyObject_GC_IsTracked(token)) PyObject_GC_Track(token);
    for (int i = 0; i < TOKLEX_RECENT; i++)
        if (toklex_recent[i] == token) Py_CLEAR(toklex_recent[i]);
}

TOKLEX_INLINE Py_ssize_t toklex_to_size(PyObject *number, PyObject *on_overflow) {
#if PY_VERSION_HEX >= 0x030C0000
    PyLongObject *integer = (PyLongObject *)number;
    if (toklex_usually(PyLong_CheckExact(number) && PyUnstable_Long_IsCompact(integer)))
        return PyUnstable_Long_CompactValue(integer);
#endif
    return PyNumber_AsSsize_t(number, on_overflow);
}

#define toklex_clamped(number) toklex_to_size(number, NULL)

static Py_ssize_t toklex_int_in(PyObject *sequence, int index) {
    PyObject *item = PySequence_GetItem(sequence, index);
    if (item == NULL) return -1;
    Py_ssize_t value = toklex_to_size(item, PyExc_OverflowError);
    Py_DECREF(item);
    return value;
}

TOKLEX_INLINE Py_ssize_t toklex_int_at(PyObject *token, int field, int index) {
    PyObject *pair = TOKLEX_ITEMS(token)[field];
    if (toklex_usually(PyTuple_CheckExact(pair) && PyTuple_GET_SIZE(pair) > index))
        return toklex_to_size(TOKLEX_ITEMS(pair)[index], PyExc_OverflowError);
    return toklex_int_in(pair, index);
}

static inline PyObject *toklex_attribute(PyObject *owner, PyObject *name, int from_last) {
    Py_ssize_t offset = TOKLEX_RECYCLES ? Py_TYPE(owner)->tp_dictoffset : 0;
    PyObject *key, *value, *dict = offset > 0 ? *(PyObject **)((char *)owner + offset) : NULL;
    Py_ssize_t place = dict ? PyDict_GET_SIZE(dict) - from_last : -1;
    if (toklex_usually(place >= 0)) {
        /* In a large tree, each line of these misses the cache. Asked for at once, they overlap. */
        for (int line = 1; line < 4; line++)
            toklex_prefetch((char *)((PyDictObject *)dict)->ma_keys + 64 * line);
        if (toklex_usually(PyDict_Next(dict, &place, &key, &value) && key == name))
            return Py_NewRef(value);
    }
    if ((value = PyObject_GetAttr(owner, name))) return value;
    if (!PyErr_ExceptionMatches(PyExc_AttributeError)) return NULL;
    PyErr_Clear();
    Py_RETURN_NONE;
}

/* The caches above serve one interpreter. Cython gives the module to the first that asks, so a
   subinterpreter is turned away before Cython hears of it. Its import then runs uncompiled. */
static PyObject *(*toklex_cython_create)(PyObject *, PyModuleDef *);

static PyObject *toklex_create(PyObject *spec, PyModuleDef *definition) {
    if (PyInterpreterState_Get() == PyInterpreterState_Main())
        return toklex_cython_create(spec, definition);
    PyErr_SetString(PyExc_ImportError, "toklex's extension is for the main interpreter");
    return NULL;
}

/* The guard cannot be here: from 3.13, the main interpreter runs this whoever imports. */
static PyObject *toklex_in_main_interpreter(PyModuleDef *definition) {
    for (PyModuleDef_Slot *slot = definition->m_slots; slot->slot; slot++) {
        if (slot->slot == Py_mod_create && slot->value != (void *)toklex_create) {
            toklex_cython_create = (PyObject *(*)(PyObject *, PyModuleDef *))slot->value;
            slot->value = (void *)toklex_create;
        }
    }
    return PyModuleDef_Init(definition);
}
#define PyModuleDef_Init toklex_in_main_interpreter
