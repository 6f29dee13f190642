from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)


cdef inline object make_record(object kind, tuple fields, tuple values):
    """An instance of a frozen dataclass with slots, at a quarter of the cost of calling it."""
    cdef object record = PyType_GenericAlloc(<PyTypeObject*> kind, 0)
    cdef Py_ssize_t n
    for n in range(len(fields)):
        PyObject_GenericSetAttr(record, fields[n], values[n])
    return record
