# Coarse byte pairs, which tell cheaply that a rule cannot touch a name. A name is read with a
# gap before and after it.

cdef enum:
    GAP = 0
    DIGIT = 27
    BIGRAMS = 1024


cdef inline bint is_digit(unsigned char byte) noexcept nogil:
    return <unsigned char>(byte - 48) < 10


cdef inline bint is_letter(unsigned char byte) noexcept nogil:
    return <unsigned char>((byte | 32) - 97) < 26 or byte > 127


cdef inline unsigned int byte_class(unsigned char byte) noexcept nogil:
    if byte > 127:
        return 28 + (byte & 3)
    if is_letter(byte):
        return byte & 31
    return DIGIT if is_digit(byte) else GAP


cdef inline unsigned int next_bigram(unsigned int bigram, unsigned int kind) noexcept nogil:
    return (bigram << 5 | kind) & (BIGRAMS - 1)
