/* The part of the Python package that must be quick, or must call C. */
#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "flat.h"

typedef struct Mask {
    PyObject head;
    SpritehitMask *mask;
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
    if (self && !(self->mask = spritehit_mask_from_rgba((const uint8_t *)rgba, w, h,
                                                        (ptrdiff_t)w * 4, (uint8_t)threshold))) {
        Py_DecRef(&self->head);
        return PyErr_NoMemory();
    }
    return (PyObject *)self;
}

static void mask_free(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    spritehit_mask_free(((Mask *)self)->mask);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DecRef((PyObject *)type);
}

static bool take_distance(PyObject *offset, Py_ssize_t index, int *distance) {
    PyObject *item = PySequence_GetItem(offset, index);
    if (!item)
        return false;
    int overflow = 0;
    long value = PyLong_AsLongAndOverflow(item, &overflow);
    Py_DECREF(item);
    /* Past this, nothing meets. */
    *distance = overflow || value < -SPRITEHIT_MAX_REACH || value > SPRITEHIT_MAX_REACH
                    ? SPRITEHIT_MAX_REACH
                    : (int)value;
    return value != -1 || !PyErr_Occurred();
}

/* NULL once an error is set. */
static const SpritehitMask *take_other(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                                       int offset[2]) {
    if (count != 2 ||
        (Py_TYPE(arguments[0]) != Py_TYPE(self) && !PyObject_TypeCheck(arguments[0], mask_type)) ||
        PySequence_Size(arguments[1]) != 2) {
        PyErr_SetString(PyExc_TypeError, "give another Mask, and its offset as (dx, dy)");
        return NULL;
    }
    return take_distance(arguments[1], 0, &offset[0]) && take_distance(arguments[1], 1, &offset[1])
               ? ((Mask *)arguments[0])->mask
               : NULL;
}

static PyObject *overlaps(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    int offset[2];
    const SpritehitMask *other = take_other(self, arguments, count, offset);
    return other ? PyBool_FromLong(
                       spritehit_masks_overlap(((Mask *)self)->mask, other, offset[0], offset[1]))
                 : NULL;
}

static PyObject *overlap_area(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    int offset[2];
    const SpritehitMask *other = take_other(self, arguments, count, offset);
    return other ? PyLong_FromLong((long)spritehit_masks_overlap_area(((Mask *)self)->mask, other,
                                                                      offset[0], offset[1]))
                 : NULL;
}

static PyObject *count_solid(PyObject *self, __attribute__((unused)) PyObject *nothing) {
    return PyLong_FromUnsignedLongLong(spritehit_mask_count(((Mask *)self)->mask));
}

static PyObject *get_size(PyObject *self, __attribute__((unused)) PyObject *nothing) {
    SpritehitFigure figure = spritehit_mask_figure(((Mask *)self)->mask);
    return Py_BuildValue("ii", (int)figure.w, (int)figure.h);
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

#define FAST(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL

static PyMethodDef METHODS[] = {
    {"overlaps", FAST(overlaps), "Whether they share a pixel, with the other at this offset."},
    {"overlap_area", FAST(overlap_area),
     "How many pixels they share, with the other at this offset."},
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
