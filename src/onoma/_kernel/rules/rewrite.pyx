"""Applies normalization rules to a folded name, in order. `onoma.Rule` defines each kind."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr, memcmp, memcpy

from onoma._kernel.rules.bigrams cimport BIGRAMS, GAP, byte_class, is_digit, is_letter, next_bigram

ctypedef unsigned char byte

cdef enum:
    BLOCK = 64
    ANCHORS = 4
    SPACE = 32
    UNCHANGED = -1
    # Shorter words are left whole, because they are mostly symbols or parts of symbols.
    LONG_WORD = 4
    SPELLED_WORD = 6
    MOST_WORDS = 64

cdef enum Kind:
    TEXT, WORD, ENDING, SPELLING, BRACKETS, ORDER, MARKS

KINDS = ("text", "word", "ending", "spelling", "brackets", "order", "marks")

cdef struct Step:
    Kind kind
    byte* old
    byte* new
    int old_length
    int new_length
    byte[256] marked

# Rules are grouped so that each is a bit of one word. `callers` holds the rules that have a
# bigram as each of their anchors, and a rule is tried only if the name holds all of its anchors.
cdef struct Block:
    uint64_t[BIGRAMS][ANCHORS] callers
    uint64_t anchored
    uint64_t always
    Step[BLOCK] steps

cdef struct Program:
    int size
    Block* blocks

cdef struct Output:
    byte* text
    int length
    int capacity
    bint full

cdef struct Word:
    const byte* text
    int length

cdef byte[256] CLASSES
CLASSES = [byte_class(value) for value in range(256)]

# The position of a lone bit, by de Bruijn multiplication: C has no portable way to ask.
cdef uint64_t DE_BRUIJN = 0x03f79d71b4cb0a89
cdef byte[64] POSITIONS
for position in range(64):
    POSITIONS[(DE_BRUIJN << <int>position) >> 58] = position


def required_bigrams(rule):
    """Bigrams that every name which the rule changes must hold."""
    cdef unsigned int bigram = 0
    cdef bytes old = encode(rule.old)
    if rule.kind in ("brackets", "order", "marks"):
        return []
    if rule.kind == "word" and len(old) < LONG_WORD:
        old = b" " + old + b" "
    elif rule.kind == "ending":
        old += b" "
    bigrams = []
    for value in old:
        bigram = next_bigram(bigram, byte_class(value))
        bigrams.append(bigram)
    return bigrams[1:]


cdef bytes encode(str text):
    return text.encode("utf-8", "surrogatepass")


cdef class Rewriter:
    """A fixed list of rules, ready to apply from any thread."""

    def __cinit__(self, rules):
        rules = list(rules)
        cdef Program* program = <Program*>calloc(1, sizeof(Program))
        if program == NULL:
            raise MemoryError
        self.program = program
        cdef int size = (len(rules) + BLOCK - 1) // BLOCK
        program.blocks = <Block*>calloc(size + 1, sizeof(Block))
        if program.blocks == NULL:
            raise MemoryError
        program.size = size
        cdef int number
        for number, rule in enumerate(rules):
            install(&program.blocks[number // BLOCK], number % BLOCK, rule)

    def __dealloc__(self):
        cdef Program* program = <Program*>self.program
        cdef int number
        if program != NULL:
            for number in range(program.size * BLOCK):
                free(program.blocks[number // BLOCK].steps[number % BLOCK].old)
            free(program.blocks)
            free(program)

    def rewrite(self, str folded not None):
        """The name after every rule."""
        cdef bytes name = encode(folded)
        cdef int capacity = 4 * <object>len(name) + 1024
        cdef int length = len(name)
        cdef byte* buffers = <byte*>malloc(2 * <size_t>capacity)
        if buffers == NULL:
            raise MemoryError
        try:
            memcpy(buffers, <char*>name, length)
            length = self.apply(buffers, length, buffers + capacity, capacity)
            return (<char*>buffers)[:length].decode("utf-8", "surrogatepass")
        finally:
            free(buffers)

    cdef int apply(
        self, unsigned char* name, int length, unsigned char* spare, int capacity
    ) noexcept nogil:
        cdef Program* program = <Program*>self.program
        cdef Block* block
        cdef uint64_t waiting, bit, later
        cdef int number, changed
        if length > capacity:
            return 0
        for number in range(program.size):
            block = &program.blocks[number]
            waiting = callable_rules(block, name, length)
            while waiting and length > 0:
                bit = waiting & (~waiting + 1)
                waiting ^= bit
                changed = run(
                    &block.steps[POSITIONS[(bit * DE_BRUIJN) >> 58]], name, length, spare, capacity
                )
                if changed != UNCHANGED:
                    length = changed
                    memcpy(name, spare, length)
                    later = ~(bit | (bit - 1))
                    if block.anchored & later:
                        waiting = callable_rules(block, name, length) & later
        return length


cdef install(Block* block, int place, rule):
    cdef Step* step = &block.steps[place]
    cdef uint64_t bit = <uint64_t>1 << place
    cdef bytes old = encode(rule.old), new = encode(rule.new)
    step.kind = <Kind><int>KINDS.index(rule.kind)
    if (not old and step.kind != ORDER) or (step.kind == BRACKETS and len(old) != 2):
        raise ValueError(f"malformed rule: {rule!r}")
    step.old_length, step.new_length = len(old), len(new)
    step.old = <byte*>malloc(len(old) + len(new) + 1)
    if step.old == NULL:
        raise MemoryError
    step.new = step.old + step.old_length
    memcpy(step.old, <char*>old, len(old))
    memcpy(step.new, <char*>new, len(new))
    for value in old:
        step.marked[<byte>value] = True
    bigrams = required_bigrams(rule)
    if bigrams:
        block.anchored |= bit
        for anchor in range(ANCHORS):
            bigram = bigrams[anchor * (len(bigrams) - 1) // (ANCHORS - 1)]
            block.callers[<int>bigram][<int>anchor] |= bit
    else:
        block.always |= bit


cdef inline uint64_t callable_rules(Block* block, const byte* name, int length) noexcept nogil:
    cdef uint64_t first = 0, second = 0, third = 0, last = 0
    cdef const uint64_t* callers
    cdef unsigned int bigram = GAP
    cdef int at
    for at in range(length + 1):
        bigram = next_bigram(bigram, CLASSES[name[at]] if at < length else GAP)
        callers = block.callers[bigram]
        first |= callers[0]
        second |= callers[1]
        third |= callers[2]
        last |= callers[3]
    return first & second & third & last | block.always


cdef inline int run(
    const Step* step, const byte* name, int length, byte* spare, int capacity
) noexcept nogil:
    """Write the name after one rule to `spare`, and give its length or UNCHANGED."""
    cdef Output out = Output(spare, 0, capacity, False)
    cdef bint changed
    if step.kind == MARKS:
        return drop_marks(step, name, length, spare)
    if step.kind == ORDER:
        changed = sort_words(name, length, &out)
    elif step.kind == BRACKETS:
        changed = drop_brackets(step, name, length, &out)
    else:
        changed = replace(step, name, length, &out)
    if not changed:
        return UNCHANGED
    if out.full:
        return 0
    if step.kind != TEXT and out.length and spare[out.length - 1] == SPACE:
        return out.length - 1
    return out.length


cdef inline void copy(Output* out, const byte* text, int length) noexcept nogil:
    if length > out.capacity - out.length:
        out.full = True
    else:
        memcpy(out.text + out.length, text, length)
        out.length += length


cdef inline void splice(Output* out, const byte* text, int length) noexcept nogil:
    """Append a piece, so that the seam neither doubles a space nor makes two numbers one."""
    cdef byte before = out.text[out.length - 1] if out.length else SPACE
    if length == 0:
        return
    if before == SPACE and text[0] == SPACE:
        text += 1
        length -= 1
    elif is_digit(before) and is_digit(text[0]):
        copy(out, <const byte*>b" ", 1)
    copy(out, text, length)


cdef inline bint replace(
    const Step* step, const byte* name, int length, Output* out
) noexcept nogil:
    cdef int at = 0, done = 0, end
    cdef const byte* found
    while at <= length - step.old_length:
        found = <const byte*>memchr(name + at, step.old[0], length - step.old_length - at + 1)
        if found == NULL:
            break
        at = found - name
        end = match(step, name, length, at)
        if end == 0:
            at += 1
            continue
        if step.kind == TEXT:
            copy(out, name + done, at - done)
            copy(out, step.new, step.new_length)
        else:
            splice(out, name + done, at - done)
            splice(out, step.new, step.new_length)
        at = done = end
    if done == 0:
        return False
    if step.kind == TEXT:
        copy(out, name + done, length - done)
    else:
        splice(out, name + done, length - done)
    return True


cdef inline int match(const Step* step, const byte* name, int length, int start) noexcept nogil:
    """Where the rule's text ends, if the rule applies at `start`. Otherwise 0."""
    cdef int end = start + step.old_length, at
    if step.kind == WORD:
        return match_words(step, name, length, start)
    for at in range(1, step.old_length):
        if name[start + at] != step.old[at]:
            return 0
    if step.kind == ENDING:
        if end < length and CLASSES[name[end]] != GAP:
            return 0
        return end if letters_before(name, start) >= LONG_WORD else 0
    if step.kind == SPELLING:
        at = end
        while at < length and at < end + SPELLED_WORD and is_letter(name[at]):
            at += 1
        return end if letters_before(name, start) + at - start >= SPELLED_WORD else 0
    return end


cdef inline int letters_before(const byte* name, int start) noexcept nogil:
    cdef int count = 0
    while count < start and count < SPELLED_WORD and is_letter(name[start - count - 1]):
        count += 1
    return count


cdef inline int match_words(
    const Step* step, const byte* name, int length, int start
) noexcept nogil:
    cdef int end = start, at
    if start and continues(step, name[start - 1], step.old[0]):
        return 0
    for at in range(step.old_length):
        if end == length:
            return 0
        if step.old[at] == SPACE and CLASSES[name[end]] == GAP:
            while end < length and CLASSES[name[end]] == GAP:
                end += 1
        elif step.old[at] == name[end]:
            end += 1
        else:
            return 0
    if end < length and continues(step, name[end], step.old[step.old_length - 1]):
        return 0
    return end


cdef inline bint continues(const Step* step, byte neighbour, byte edge) noexcept nogil:
    """Whether a neighbouring byte belongs to the same word as the edge of a rule's text."""
    if CLASSES[neighbour] == GAP:
        return False
    return step.old_length < LONG_WORD or not (is_digit(neighbour) and is_letter(edge))


cdef inline int drop_marks(
    const Step* step, const byte* name, int length, byte* spare
) noexcept nogil:
    cdef int at, size = 0
    cdef int after_mark = 0, after_digit = 0
    cdef byte value
    for at in range(length):
        value = name[at]
        if after_mark & after_digit & is_digit(value):
            spare[size] = SPACE
            size += 1
        after_mark = step.marked[value]
        after_digit = is_digit(value) | (after_digit & after_mark)
        spare[size] = value
        size += not after_mark
    return size


cdef bint drop_brackets(const Step* step, const byte* name, int length, Output* out) noexcept nogil:
    cdef int at, start = 0, done = 0, depth = 0
    if memchr(name, step.old[0], length) == NULL:
        return False
    for at in range(length):
        if name[at] == step.old[0]:
            if depth == 0:
                start = at
            depth += 1
        elif name[at] == step.old[1] and depth:
            depth -= 1
            if depth or start == 0 or name[start - 1] != SPACE:
                continue
            if at + 1 < length and CLASSES[name[at + 1]] != GAP:
                continue
            if not holds_number(name + start + 1, at - start - 1):
                splice(out, name + done, start - done)
                done = at + 1
    splice(out, name + done, length - done)
    return done > 0


cdef bint holds_number(const byte* text, int length) noexcept nogil:
    """Whether there is a digit, or a word made of the Roman numerals I, V and X."""
    cdef int at, letters = 0, numerals = 0
    for at in range(length):
        if is_digit(text[at]):
            return True
        if is_letter(text[at]):
            letters += 1
            numerals += text[at] in b"ivx"
        elif letters and letters == numerals:
            return True
        else:
            letters = numerals = 0
    return letters > 0 and letters == numerals


cdef bint sort_words(const byte* name, int length, Output* out) noexcept nogil:
    """Write the long words in alphabetical order, and then all else in the order it had."""
    cdef Word[MOST_WORDS] written
    cdef Word[MOST_WORDS] ordered
    cdef int at, start = 0, count = 0, place
    for at in range(length + 1):
        if at < length and is_letter(name[at]):
            continue
        if at - start >= LONG_WORD:
            if count == MOST_WORDS:
                return False
            written[count] = Word(name + start, at - start)
            place = count
            while place and precedes(written[count], ordered[place - 1]):
                ordered[place] = ordered[place - 1]
                place -= 1
            ordered[place] = written[count]
            count += 1
        start = at + 1
    if count == 0:
        return False
    for place in range(count):
        copy(out, ordered[place].text, ordered[place].length)
        copy(out, <const byte*>b" ", 1)
    start = 0
    for place in range(count):
        at = written[place].text - name
        splice(out, name + start, at - start)
        start = at + written[place].length
    splice(out, name + start, length - start)
    return True


cdef inline bint precedes(Word one, Word other) noexcept nogil:
    if one.text[0] != other.text[0]:
        return one.text[0] < other.text[0]
    cdef int order = memcmp(one.text, other.text, min(one.length, other.length))
    return order < 0 or (order == 0 and one.length < other.length)
