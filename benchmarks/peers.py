"""What Onoma is timed beside. Each gets the same names, as a list of ids with their names.

Run as a script, it starts one peer from such a list in JSON, and answers one query with it.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

Names = Sequence[tuple[str, Sequence[str]]]


class Gilda:
    label = "Gilda"

    def __init__(self, names: Names) -> None:
        from gilda import Grounder, Term
        from gilda.process import normalize

        terms = []
        for identifier, spellings in names:
            for spelling in spellings:
                status = "name" if spelling == spellings[0] else "synonym"
                if (key := normalize(spelling)).strip():
                    terms.append(Term(key, spelling, "EGID", identifier, spellings[0], status, ""))
        self._grounder = Grounder(terms)
        # Unless these are set, Gilda downloads the context models of its own lexicon.
        self._grounder.adeft_disambiguators = {}
        self._grounder.gilda_disambiguators = {}

    def lookup(self, terms: Sequence[str]) -> list[list[str]]:
        return [[match.term.id for match in self._grounder.ground(term)] for term in terms]

    def annotate(self, texts: Sequence[str]) -> list[list[str]]:
        from gilda.ner import annotate

        found = (annotate(text, grounder=self._grounder) for text in texts)
        return [[mention.matches[0].term.id for mention in mentions] for mentions in found]


class AhoCorasick:
    """Exact, leftmost-longest matching and nothing else: the practical limit for annotation."""

    label = "`ahocorasick_rs`"

    def __init__(self, names: Names) -> None:
        import ahocorasick_rs

        spellings = list(dict.fromkeys(name for _, spellings in names for name in spellings))
        kind = ahocorasick_rs.MatchKind.LeftmostLongest
        self._automaton = ahocorasick_rs.AhoCorasick(spellings, matchkind=kind)

    def annotate(self, texts: Sequence[str]) -> list[list[tuple[int, int, int]]]:
        return [self._automaton.find_matches_as_indexes(text) for text in texts]


class BareDict:
    """Exact spellings only: the practical limit for lookup."""

    label = "a bare `dict`"

    def __init__(self, names: Names) -> None:
        self._ids: dict[str, list[str]] = {}
        for identifier, spellings in names:
            for spelling in spellings:
                self._ids.setdefault(spelling, []).append(identifier)

    def lookup(self, terms: Sequence[str]) -> list[Sequence[str]]:
        return [self._ids.get(term, ()) for term in terms]


class RapidFuzz:
    """Every name, lower-cased beforehand, is scored by `ratio`, far quicker than the default."""

    label = "RapidFuzz"

    def __init__(self, names: Names) -> None:
        owners = {name.lower(): identifier for identifier, spellings in names for name in spellings}
        self._names, self._ids = list(owners), list(owners.values())

    def lookup(self, terms: Sequence[str]) -> list[list[str]]:
        from rapidfuzz import fuzz, process

        best = (process.extractOne(term.lower(), self._names, scorer=fuzz.ratio) for term in terms)
        return [[self._ids[place]] for _, _, place in best]


if __name__ == "__main__":
    kind, path, query = sys.argv[1:]
    peer = globals()[kind](json.loads(Path(path).read_bytes()))
    (peer.lookup if hasattr(peer, "lookup") else peer.annotate)([query])
