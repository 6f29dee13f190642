"""A curator's overrides: reading them, and finding the forced names in a query or a text."""

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from onoma._kernel.index.indexing import loose_key
from onoma._kernel.text.tokens import split
from onoma.errors import InputError
from onoma.passages import crosses, edges_of, text_of
from onoma.records import MAX_NAME_LENGTH, Document, Match, Mention

_NAME_COLUMNS = ("name", "term", "query", "text", "synonym")
_ACTIONS = {"": True, "force": True, "forbid": False}
# In text, a forced name this short must keep its case, or WAS would claim every "was".
_LONGEST_SYMBOL = 6


class Override(NamedTuple):
    name: str
    id: str
    force: bool


def read_overrides(
    path: str | os.PathLike[str], is_known: Callable[[str], bool]
) -> tuple[Override, ...]:
    """Read a table with the columns name, id and, if some rows forbid, action."""
    from onoma.documents.rows import looks_like_formula
    from onoma.files.tables import open_table

    rows = []
    with open_table(path, wanted=(*_NAME_COLUMNS, "id", "action")) as table:
        names, ids, actions = (
            table.column(*_NAME_COLUMNS),
            table.column("id"),
            table.column("action"),
        )
        if names is None or ids is None:
            raise InputError(
                "an overrides file needs a header with the columns name and id, and may have "
                f"action (found: {', '.join(table.header)}).",
                path,
            )
        for line, cells in table:
            name, identifier = cells[names].strip(), cells[ids].strip()
            # Onoma's own tables put an apostrophe before a name that a spreadsheet would compute.
            if name.startswith("'") and looks_like_formula(name[1:]):
                name = name[1:]
            action = "" if actions is None else cells[actions].strip().lower()
            if action not in _ACTIONS:
                raise InputError(f"the action is {action!r}. Write force or forbid.", path, line)
            if not name:
                raise InputError("the name is empty. Fill it in, or remove the row.", path, line)
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(
                    f"the name has over {MAX_NAME_LENGTH:,} characters. Shorten it.", path, line
                )
            if not is_known(identifier):
                raise InputError(
                    f"the model has no id {identifier!r}. Correct it, or remove the row.",
                    path,
                    line,
                )
            rows.append(Override(name, identifier, _ACTIONS[action]))
    return tuple(rows)


class ForcedNames:
    """Names that mean what a curator says, whatever their spaces and punctuation."""

    def __init__(self, rows: Iterable[tuple[str, str, str]]) -> None:
        """Each row is a forced name, its concept's id, and its concept's name."""
        self._senses: dict[int, dict[str, tuple[str, str]]] = defaultdict(dict)
        self._letters: list[str] = []
        for forced, identifier, name in rows:
            self._senses[loose_key(forced)][identifier] = (forced, name)
            self._letters.append("".join(word for word, _, _ in split(forced)))
        self._letters.sort()

    def __bool__(self) -> bool:
        return bool(self._senses)

    def matches(self, term: str) -> list[Match]:
        senses = self._senses.get(loose_key(term), {})
        return [
            Match(identifier, name, forced, 1.0, "override", "synonym")
            for identifier, (forced, name) in senses.items()
        ]

    def impose(self, text: str | Document, mentions: Sequence[Mention]) -> list[Mention]:
        """Forced mentions replace those that they overlap, unless they lie inside a longer one."""
        if not self:
            return list(mentions)
        reach = dict(sorted((m.start, m.end) for m in mentions))
        forced: list[Mention] = []
        taken = bytearray(len(text_of(text)))
        waiting, covered_to = sorted(reach, reverse=True), 0
        for found in self._find(text_of(text), edges_of(text)):
            start, end = found[0].start, found[0].end
            while waiting and waiting[-1] < start:
                covered_to = max(covered_to, reach[waiting.pop()])
            if covered_to < end and reach.get(start, 0) <= end and not taken[start]:
                taken[start:end] = b"\1" * (end - start)
                forced += found
        kept = [m for m in mentions if not any(taken[m.start : m.end])]
        return sorted(forced + kept, key=lambda m: (m.start, -m.end))

    def _find(self, text: str, edges: Sequence[int]) -> Iterator[list[Mention]]:
        """The longest forced name that starts at each word."""
        tokens = split(text)
        for first, (_, start, _) in enumerate(tokens):
            if text[start - 1 : start].isalnum():
                continue
            letters = ""
            longest: list[Mention] = []
            for n in range(first, len(tokens)):
                letters, end = letters + tokens[n][0], tokens[n][2]
                if not self._begins_a_name(letters) or crosses(edges, start, end):
                    break
                if not text[end : end + 1].isalnum():
                    longest = self._mentions(text, start, end, len(letters)) or longest
            if longest:
                yield longest

    def _begins_a_name(self, letters: str) -> bool:
        place = bisect_left(self._letters, letters)
        return place < len(self._letters) and self._letters[place].startswith(letters)

    def _mentions(self, text: str, start: int, end: int, letters: int) -> list[Mention]:
        written = text[start:end]
        return [
            Mention(start, end, written, m.id, m.name, m.score, m.synonym, m.via)
            for m in self.matches(written)
            if letters > _LONGEST_SYMBOL or written.islower() == m.synonym.islower()
        ]
