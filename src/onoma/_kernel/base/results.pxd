cdef extern from "Python.h":
    ctypedef struct PyMemberDef:
        pass

cdef enum:
    MOST_FIELDS = 24


cdef class RecordMaker:
    cdef type kind
    cdef PyMemberDef* fields[MOST_FIELDS]
    cdef int count
    cdef tuple defaults

    cdef object make(self, tuple values, tuple more=*)
    cdef fill(self, record, int field, value)


cdef tuple frozen(list records)
