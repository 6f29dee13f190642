"""Texts whose abbreviations, lists and brackets get in each other's way, for tests and fuzzing.

Random characters hardly ever spell a definition, let alone one that defines another's short
form. Here a text keeps coming back to the few phrases that it has already used.
"""

import re

MOST_DEPTH = 3
BRACKETS = [" ({})"] * 8 + [" [{}]", "({})", " ({}; n = 4)", " ({}, or so)", " ({}", " (({}))"]
BEFORE = ["truncated", "human", "mouse", "the", "non-", "anti-", "soluble", "type 2", "h"]
AFTER = ["s", " β", "α", "-1", " II", " receptor", " gene", "-like", "'s", " cells", "+/-"]
JOINTS = [" and ", ", ", "/", " or ", ", and ", " and/or ", "- and ", "; ", "-"]
INDEXES = ["2", "1", "5", "-3", "2B", "β", "II", "a"]
ENDS = [". ", " was measured. ", ", ", " ", " in ", "; ", ".\n\n", "\n", ") ", ""]


def tangled_text(names, choose):
    """`choose` picks one item of a list, as `random.Random(seed).choice` does.

    The first item is always the plainest, so a failing text shrinks well.
    """
    writer = _Writer(list(names), choose)
    return "".join(writer.phrase(0) + choose(ENDS) for _ in range(choose([1, 2, 3, 4, 6, 10])))


class _Writer:
    def __init__(self, names, choose):
        self.choose = choose
        self.names = names
        self.used = []
        self.definitions = []

    def phrase(self, depth):
        plain = [self.name, self.earlier]
        tangled = [self.definition] * 3 + [self.chained] * 2
        tangled += [self.reversed, self.repeated, self.listed, self.modified, self.bracketed]
        return self.choose(plain + tangled * (depth < self.choose([1, 1, 2, MOST_DEPTH])))(
            depth + 1
        )

    def name(self, _):
        self.used.append(self.choose(self.names))
        return self.used[-1]

    def earlier(self, depth):
        return self.choose(self.used) if self.used else self.name(depth)

    def modified(self, depth):
        phrase = self.phrase(depth)
        if self.choose([True, False]):
            return phrase + self.choose(AFTER)
        before = self.choose(BEFORE)
        return before + (" " if len(before) > 1 and before[-1] != "-" else "") + phrase

    def definition(self, depth):
        """The long form may itself hold a definition or a list."""
        return self._define(self.phrase(depth))

    def chained(self, depth):
        """An earlier short form is all or part of the long form."""
        if not self.definitions:
            return self.definition(depth)
        _, short = self.choose(self.definitions)
        return self._define(
            self.choose([short, f"{self.choose(BEFORE)} {short}", short + self.choose(AFTER)])
        )

    def reversed(self, depth):
        long = self.phrase(depth)
        return self._short_for(long) + self.choose(BRACKETS).format(long)

    def repeated(self, depth):
        """An earlier definition again: as it was, turned round, or with one side replaced."""
        if not self.definitions:
            return self.definition(depth)
        long, short = self.choose(self.definitions)
        other = self.earlier(depth)
        outer, inner = self.choose([(long, short), (short, long), (other, short), (long, other)])
        return outer + self.choose(BRACKETS).format(inner)

    def listed(self, depth):
        """Whole names, or items that share the start or the end of one."""
        whole = self.phrase(depth)
        for _ in range(self.choose([1, 1, 2, 4])):
            joint, other = self.choose(JOINTS), self.phrase(depth)
            start = other.partition(" ")[0]
            whole = self.choose(
                [whole + joint + self.choose(INDEXES), start + joint + whole, whole + joint + other]
            )
        return whole

    def bracketed(self, depth):
        """Brackets that define nothing, after a phrase or inside it."""
        first, space, rest = self.phrase(depth).partition(" ")
        aside = self.choose(BRACKETS).format(self.phrase(depth))
        return self.choose([first + space + rest + aside, first + aside + space + rest])

    def _define(self, long):
        return long + self.choose(BRACKETS).format(self._short_for(long))

    def _short_for(self, long):
        """Initials, of all words or the last few, in or out of order; or some other name."""
        words = re.findall(r"[A-Z]{2,}|[^\W\d_][a-z]*|\d+", long)[-self.choose([6, 3, 2]) :]
        initials = [word[0].upper() if word.isascii() else word[0] for word in words] or ["X"]
        letters = "".join(initials)
        short = self.choose(
            [
                letters,
                letters,
                letters[::-1],
                letters[-1] + letters[0],
                letters.lower(),
                letters + "s",
                "-".join(initials),
                "".join(words)[:3].upper(),
                self.choose(self.names),
            ]
        )
        self.used.append(short)
        self.definitions.append((long, short))
        return short
