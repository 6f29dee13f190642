from onoma._kernel.links.workspace cimport Site
from onoma._kernel.senses.evidence cimport Evidence, SiteFeatures


cdef int describe_kinds(Evidence work, const Site* site, SiteFeatures* out) except -1 nogil
