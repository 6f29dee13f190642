"""Proposing a span under a name that is put together from other tokens.

A draft is written in the spare room after the text's own tokens, and stays there only if it
becomes a form. Once that room is used up, no more drafts are proposed.
"""

from onoma._kernel.index.phrases cimport Phrase, run
from onoma._kernel.links.forms cimport find_form
from onoma._kernel.links.workspace cimport SIMILAR
from onoma._kernel.text.fold cimport DIGIT, SLACK
from onoma._kernel.text.tokens cimport CAPITALS, INITIAL_CAPITAL, NUMBER, SINGLE_LETTER, Token


cdef Draft begin_draft(Workspace work) noexcept nogil:
    return Draft(work.spare_token, work.spare_unit, False)


cdef inline int _append(Workspace work, Draft* draft, const Token* token) except -1 nogil:
    draft.overflowed |= draft.stop + 1 >= work.tokens.shape[0]
    if not draft.overflowed:
        work.tokens[draft.stop] = token[0]
        draft.stop += 1
    return 0


cdef int copy_tokens(Workspace work, Draft* draft, int first, int stop) except -1 nogil:
    cdef int n
    for n in range(first, stop):
        _append(work, draft, &work.tokens[n])
    return 0


cdef int copy_text(Workspace work, Draft* draft, Text text) except -1 nogil:
    """Add the tokens of another text, which must be resolved."""
    cdef Token token
    cdef int n
    draft.overflowed |= draft.end + text.length + SLACK >= work.units.shape[0]
    if draft.overflowed:
        return 0
    for n in range(text.length):
        work.units[draft.end + n], work.marks[draft.end + n] = text.units[n], text.marks[n]
    for n in range(text.count):
        token = text.tokens[n]
        token.start += draft.end
        token.end += draft.end
        _append(work, draft, &token)
    draft.end += text.length
    return 0


cdef int write_number(Workspace work, Draft* draft, int number, int like) except -1 nogil:
    """Add a number under 100, set off as the token `like` is."""
    cdef Token token = work.tokens[like]
    draft.overflowed |= draft.end + 2 + SLACK >= work.units.shape[0]
    if draft.overflowed:
        return 0
    token.start, token.end = draft.end, draft.end + 1 + (number > 9)
    work.units[token.start], work.units[token.end - 1] = 48 + number // 10, 48 + number % 10
    work.marks[token.start] = work.marks[token.end - 1] = DIGIT
    draft.end = token.end
    _append(work, draft, &token)
    return trim_last(work, draft, 0)


cdef int trim_last(Workspace work, Draft* draft, int length) except -1 nogil:
    """Take letters off the end of the last token, and read it anew."""
    cdef Token* token = &work.tokens[draft.stop - 1]
    if not draft.overflowed:
        token.end -= length
        token.shape &= NUMBER | CAPITALS | INITIAL_CAPITAL
        token.shape |= SINGLE_LETTER * (token.end - token.start == 1 and token.shape != NUMBER)
        work.reduce(token)
        token.word = work.lexicon.place(work, token)
    return 0


cdef bint propose_draft(
    Workspace work, const Draft* draft, int first, int stop, uint32_t cut
) except -1 nogil:
    """Add a site from `first` to `stop` if the draft matches a name, and say whether it does."""
    cdef Phrase phrase = run(work.spare_token, draft.stop)
    cdef int forms = work.form_count
    if draft.overflowed or phrase.first == phrase.stop:
        return False
    cdef int form = find_form(work, &phrase, 0)
    if work.form_count > forms:
        work.spare_token, work.spare_unit = draft.stop, draft.end
    if form < 0 or work.links[work.forms[form].first_link].tier > SIMILAR:
        return False
    work.add_site(form, first, stop, cut)
    return True
