from onoma._kernel.links.workspace cimport Form
from onoma._kernel.senses.evidence cimport Evidence


cdef int describe_usage(Evidence work, const Form* form) except -1 nogil
