# The tables are far larger than the processor's cache, and a document reads them at random.
# Asking for many entries before using any lets the waits overlap. Any address is safe to ask for.

cdef extern from * nogil:
    """
    #ifdef __GNUC__
    #define onoma_prefetch(address) __builtin_prefetch(address)
    #else
    #define onoma_prefetch(address) ((void) (address))
    #endif
    """
    void prefetch "onoma_prefetch" (const void* address)
