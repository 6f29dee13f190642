"""Concepts for a name that is still being typed."""

import threading
from bisect import bisect_left

from onoma._kernel.text.fold import fold
from onoma.model import Model

# How many names with the prefix are ranked. Sorted order puts the shortest of a family first.
_WINDOW = 500


class Completer:
    """A model's names in sorted order. They are listed on first use, as few servers need them."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._names: list[tuple[str, bool, str]] | None = None

    def complete(self, prefix: str) -> list[str]:
        """Ids: what the text matches as it stands, then longer names, then near names."""
        key = fold(prefix)
        if not key:
            return []
        names = self._sorted_names()
        first = bisect_left(names, (key,))
        longer = [entry for entry in names[first : first + _WINDOW] if entry[0].startswith(key)]
        longer.sort(key=lambda entry: (entry[1], len(entry[0])))
        whole = self._model.lookup(prefix, fuzzy=not longer)
        return list(dict.fromkeys([match.id for match in whole] + [id for _, _, id in longer]))

    def _sorted_names(self) -> list[tuple[str, bool, str]]:
        with self._lock:
            if self._names is None:
                self._names = sorted(
                    (fold(text), text != concept.name, concept.id)
                    for concept in self._model.concepts()
                    for text in {
                        concept.name,
                        *(name.text for name in concept.synonyms if name.status != "code"),
                    }
                )
            return self._names
