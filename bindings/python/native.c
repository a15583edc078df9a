/* The part of the Python package that must be quick, or must call C. */
#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "flat.h"

/* pygame keeps a mask in upright stripes, each as wide as this type. */
typedef unsigned long StripeRow;
enum { STRIPE_WIDTH = sizeof(StripeRow) * CHAR_BIT };

typedef struct Mask {
    PyObject head;
    SpritehitMask *mask;
    int w, h;
    StripeRow *stripes; /* NULL until `overlap` first has to find a point */
} Mask;

static PyTypeObject *mask_type;

static PyObject *mask_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"rgba", "size", "threshold", NULL};
    const char *rgba;
    Py_ssize_t length;
    int w;
    int h;
    int threshold = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "y#(ii)|i", names, &rgba, &length, &w, &h,
                                     &threshold))
        return NULL;
    if (threshold < 0 || threshold > 254)
        return PyErr_Format(PyExc_ValueError, "the threshold must be from 0 to 254, not %d",
                            threshold);
    if (w < 1 || h < 1 || w > SPRITEHIT_MAX_SIDE || h > SPRITEHIT_MAX_SIDE ||
        w * h > SPRITEHIT_MAX_PIXELS)
        return PyErr_Format(
            PyExc_ValueError,
            "%dx%d is empty, or past the limit of 32,767 pixels a side and 2^28 in all", w, h);
    if (length != (Py_ssize_t)w * h * 4)
        return PyErr_Format(PyExc_ValueError, "%zd bytes are not the RGBA of %dx%d pixels", length,
                            w, h);
    Mask *self = (Mask *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    self->w = w;
    self->h = h;
    self->mask =
        spritehit_mask_from_rgba((const uint8_t *)rgba, w, h, (ptrdiff_t)w * 4, (uint8_t)threshold);
    if (!self->mask) {
        Py_DecRef(&self->head);
        return PyErr_NoMemory();
    }
    return &self->head;
}

static void mask_free(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    spritehit_mask_free(((Mask *)self)->mask);
    PyMem_Free(((Mask *)self)->stripes);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DecRef((PyObject *)type);
}

/* Drops a fraction towards zero, as pygame does. Past SPRITEHIT_MAX_REACH, nothing meets. */
static inline bool take_coordinate(PyObject *item, int *coordinate) {
    int overflow = 0;
    double value;
    if (PyLong_CheckExact(item))
        value = (double)PyLong_AsLongAndOverflow(item, &overflow);
    else
        value = PyFloat_AsDouble(item);
    if (isnan(value)) {
        PyErr_SetString(PyExc_ValueError, "a coordinate is NaN");
        return false;
    }
    *coordinate = SPRITEHIT_MAX_REACH;
    if (!overflow && fabs(value) < SPRITEHIT_MAX_REACH)
        *coordinate = (int)value;
    return value != -1 || !PyErr_Occurred();
}

static inline bool take_tuple(PyObject *tuple, int *x, int *y) {
    if (!tuple || Py_SIZE(tuple) != 2) {
        PyErr_SetString(PyExc_TypeError, "an offset or a position is two numbers, as in (40, 25)");
        return false;
    }
    return take_coordinate(PyTuple_GetItem(tuple, 0), x) &&
           take_coordinate(PyTuple_GetItem(tuple, 1), y);
}

static inline bool take_point(PyObject *point, int *x, int *y) {
    if (PyTuple_CheckExact(point))
        return take_tuple(point, x, y);
    PyObject *tuple =
        PySequence_Check(point) && PySequence_Size(point) == 2 ? PySequence_Tuple(point) : NULL;
    bool taken = take_tuple(tuple, x, y);
    Py_XDECREF(tuple);
    return taken;
}

/* Python's own parser would take longer than the check does. */
static inline bool take_arguments(PyObject *const *arguments, Py_ssize_t count, PyObject *keywords,
                                  PyObject **other, PyObject **offset) {
    Py_ssize_t named = keywords ? PyTuple_Size(keywords) : 0;
    *other = count > 0 ? arguments[0] : NULL;
    *offset = count > 1 ? arguments[1] : NULL;
    for (Py_ssize_t i = 0; i < named; i++) {
        PyObject *name = PyTuple_GetItem(keywords, i);
        if (PyUnicode_CompareWithASCIIString(name, "other") == 0)
            *other = arguments[count + i];
        else if (PyUnicode_CompareWithASCIIString(name, "offset") == 0)
            *offset = arguments[count + i];
    }
    if (count + named == 2 && *other && *offset)
        return true;
    PyErr_SetString(PyExc_TypeError, "give another Mask, and its offset as (dx, dy)");
    return false;
}

typedef PyObject *Question(Mask *a, Mask *b, int dx, int dy);

static inline PyObject *ask(Question *question, PyObject *self, PyObject *const *arguments,
                            Py_ssize_t count, PyObject *keywords) {
    PyObject *other;
    PyObject *offset;
    int dx;
    int dy;
    if (!take_arguments(arguments, count, keywords, &other, &offset) ||
        !take_point(offset, &dx, &dy))
        return NULL;
    if (Py_TYPE(other) == Py_TYPE(self) || PyObject_TypeCheck(other, mask_type))
        return question((Mask *)self, (Mask *)other, dx, dy);
    PyObject *converted = PyObject_CallMethod(self, "_from_pygame_mask", "(O)", other);
    Mask *b;
    PyObject *answer = NULL;
    if (converted && PyArg_Parse(converted, "O!", mask_type, &b))
        answer = question((Mask *)self, b, dx, dy);
    Py_XDECREF(converted);
    return answer;
}

static PyObject *any_shared(Mask *a, Mask *b, int dx, int dy) {
    return PyBool_FromLong(spritehit_masks_overlap(a->mask, b->mask, dx, dy));
}

static PyObject *count_shared(Mask *a, Mask *b, int dx, int dy) {
    return PyLong_FromLong((long)spritehit_masks_overlap_area(a->mask, b->mask, dx, dy));
}

static StripeRow *stripe_at(const Mask *self, int x) {
    return self->stripes + (ptrdiff_t)(x / STRIPE_WIDTH) * self->h;
}

static bool need_stripes(Mask *self) {
    if (self->stripes)
        return true;
    size_t stripe_count = ((size_t)self->w + STRIPE_WIDTH - 1) / STRIPE_WIDTH;
    self->stripes = PyMem_Calloc(stripe_count * (size_t)self->h, sizeof(StripeRow));
    if (!self->stripes)
        return false;
    for (int x = 0; x < self->w; x++)
        for (int y = 0; y < self->h; y++)
            stripe_at(self, x)[y] |= (StripeRow)spritehit_mask_is_solid(self->mask, x, y)
                                     << x % STRIPE_WIDTH;
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/*
 * The point that pygame picks. The edges of both masks' stripes cut the overlap into columns, which
 * are searched from the left, each row by row.
 */
static PyObject *first_shared(Mask *a, Mask *b, int dx, int dy) {
    if (!spritehit_masks_overlap(a->mask, b->mask, dx, dy))
        Py_RETURN_NONE;
    if (!need_stripes(a) || !need_stripes(b))
        return PyErr_NoMemory();
    int top = dy > 0 ? dy : 0;
    int bottom = least(a->h, b->h + dy);
    int right = least(a->w, b->w + dx);
    for (int x = dx > 0 ? dx : 0; x < right;) {
        const StripeRow *a_rows = stripe_at(a, x);
        const StripeRow *b_rows = stripe_at(b, x - dx);
        int a_shift = x % STRIPE_WIDTH;
        int b_shift = (x - dx) % STRIPE_WIDTH;
        for (int y = top; y < bottom; y++) {
            StripeRow shared = (a_rows[y] >> a_shift) & (b_rows[y - dy] >> b_shift);
            if (shared)
                return Py_BuildValue("ii", x + __builtin_ctzl(shared), y);
        }
        x += least(STRIPE_WIDTH - a_shift, STRIPE_WIDTH - b_shift);
    }
    Py_RETURN_NONE;
}

static PyObject *overlaps(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                          PyObject *keywords) {
    return ask(any_shared, self, arguments, count, keywords);
}

static PyObject *overlap_area(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                              PyObject *keywords) {
    return ask(count_shared, self, arguments, count, keywords);
}

static PyObject *overlap(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                         PyObject *keywords) {
    return ask(first_shared, self, arguments, count, keywords);
}

static PyObject *get_at(PyObject *object, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"pos", NULL};
    const Mask *self = (Mask *)object;
    PyObject *point;
    int x;
    int y;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O", names, &point) ||
        !take_point(point, &x, &y))
        return NULL;
    if (x < 0 || y < 0 || x >= self->w || y >= self->h)
        return PyErr_Format(PyExc_IndexError, "%R is outside the mask of %dx%d pixels", point,
                            self->w, self->h);
    return PyLong_FromLong(spritehit_mask_is_solid(self->mask, x, y));
}

/* The modules copy and pickle make an equal mask from these arguments. */
static PyObject *get_new_arguments(PyObject *object, __attribute__((unused)) PyObject *nothing) {
    const Mask *self = (Mask *)object;
    PyObject *rgba = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)self->w * self->h * 4);
    if (!rgba)
        return NULL;
    char *pixel = PyBytes_AsString(rgba);
    for (int y = 0; y < self->h; y++)
        for (int x = 0; x < self->w; x++, pixel += 4)
            memset(pixel, spritehit_mask_is_solid(self->mask, x, y) ? 255 : 0, 4);
    return Py_BuildValue("N(ii)", rgba, self->w, self->h);
}

static PyObject *count_solid(PyObject *self, __attribute__((unused)) PyObject *nothing) {
    return PyLong_FromUnsignedLongLong(spritehit_mask_count(((Mask *)self)->mask));
}

static PyObject *get_size(PyObject *self, __attribute__((unused)) PyObject *nothing) {
    return Py_BuildValue("ii", ((Mask *)self)->w, ((Mask *)self)->h);
}

static PyObject *check(__attribute__((unused)) PyObject *module, PyObject *arguments) {
    Mask *a;
    Mask *b;
    const char *bytes;
    Py_ssize_t length;
    FlatQuestion question;
    FlatAnswer answer;
    if (!PyArg_ParseTuple(arguments, "O!O!y#", mask_type, &a, mask_type, &b, &bytes, &length))
        return NULL;
    if (length != sizeof question)
        return PyErr_Format(PyExc_ValueError, "a point has two numbers, and a matrix six");
    SpritehitStatus status =
        flat_check(a->mask, b->mask, memcpy(&question, bytes, sizeof question), &answer);
    if (status)
        return PyErr_Format(status == SPRITEHIT_NO_MEMORY ? PyExc_MemoryError : PyExc_ValueError,
                            "%s", spritehit_status_message(status));
    return PyBytes_FromStringAndSize((const char *)&answer, sizeof answer);
}

#define WITH_KEYWORDS(function, way) (PyCFunction)(void (*)(void))(function), (way) | METH_KEYWORDS
#define FAST(function) WITH_KEYWORDS(function, METH_FASTCALL)

static PyMethodDef METHODS[] = {
    {"overlaps", FAST(overlaps), "Whether they share a pixel, with the other at this offset."},
    {"overlap_area", FAST(overlap_area),
     "How many pixels they share, with the other at this offset."},
    {"overlap", FAST(overlap),
     "A pixel that they share, with the other at this offset, or None. It is pygame's choice."},
    {"get_at", WITH_KEYWORDS(get_at, METH_VARARGS),
     "1 if the pixel at (x, y) is solid, or else 0."},
    {"__getnewargs__", get_new_arguments, METH_NOARGS, NULL},
    {"count", count_solid, METH_NOARGS, "How many pixels are solid."},
    {"get_size", get_size, METH_NOARGS, "Its width and height."},
    {0},
};

static PyType_Slot SLOTS[] = {
    {Py_tp_new, mask_new}, {Py_tp_dealloc, mask_free}, {Py_tp_methods, METHODS}, {0}};
static PyType_Spec SPEC = {"spritehit._native.Mask", sizeof(Mask), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, SLOTS};
static PyMethodDef FUNCTIONS[] = {{"check", check, METH_VARARGS, NULL}, {0}};
static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_native", .m_size = -1, FUNCTIONS};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module =
        (mask_type = (PyTypeObject *)PyType_FromSpec(&SPEC)) ? PyModule_Create(&MODULE) : NULL;
    if (module && PyModule_AddType(module, mask_type))
        Py_CLEAR(module);
    return module;
}
