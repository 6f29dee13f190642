"""A normalization rule, and how a list of them is applied."""

import json
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from onoma._kernel.rules.rewrite import Rewriter

Kind = Literal["text", "word", "ending", "spelling", "brackets", "order", "marks"]
KINDS: tuple[Kind, ...] = get_args(Kind)
REPLACING: tuple[Kind, ...] = ("text", "word", "ending", "spelling")
MARKS = " " + string.punctuation
BRACKETS = ("()", "[]", "{}", "<>")
MAX_RULES = 10_000


@dataclass(frozen=True, slots=True)
class Rule:
    """One edit to a name in lower case. `kind` says where `old` becomes `new`.

    - `text`: everywhere, left to right. This is the only kind in Tsuruoka et al. 2008.
    - `word`: as whole words. A space in `old` stands for any spaces and punctuation. A digit
      ends a word too, unless `old` is under four letters and so may be part of a symbol.
    - `ending`: at the end of a word, after at least four letters.
    - `spelling`: inside a word of at least six letters.

    Three kinds have no `new`.

    - `brackets` removes an aside between the two brackets in `old`, unless it holds a number.
    - `order` moves words of at least four letters to the front, in alphabetical order.
    - `marks` removes each of the spaces and punctuation marks in `old`.

    Every kind but `text` leaves a space where two numbers would otherwise run together.
    """

    old: str = ""
    new: str = ""
    kind: Kind = field(default="text", kw_only=True)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"{self.kind!r} is no kind of rule. Use one of: {', '.join(KINDS)}.")
        if self.kind == "order":
            if self.old or self.new:
                raise ValueError("an order rule takes no text.")
        elif not self.old:
            raise ValueError(f"a rule of the kind {self.kind} needs some text to look for.")
        if self.new and self.kind not in REPLACING:
            raise ValueError(f"a {self.kind} rule only removes, so it takes no replacement.")
        if self.kind == "brackets" and self.old not in BRACKETS:
            raise ValueError(f"a brackets rule takes one of: {' '.join(BRACKETS)}")
        if self.kind == "marks" and not set(self.old) <= set(MARKS):
            raise ValueError("a marks rule takes only spaces and ASCII punctuation.")
        if self.kind == "word" and self.old != " ".join(self.old.split()):
            raise ValueError("a word rule takes single spaces, and only between its words.")

    def __str__(self) -> str:
        """The rule as a line of a rule file."""
        old, new = _quoted(self.old), _quoted(self.new)
        if self.kind in REPLACING:
            return f"{self.kind} {old} -> {new}"
        return f"{self.kind} {old}" if self.old else self.kind


def _quoted(text: str) -> str:
    # Double quotes would be doubled again in every table, so they are the last resort.
    plain = text.isprintable() and "'" not in text
    return f"'{text}'" if plain else json.dumps(text, ensure_ascii=False)


def compile_rules(rules: Iterable[Rule]) -> Rewriter:
    """Prepare rules for applying to folded names."""
    return Rewriter(rules)


def firings(rules: Iterable[Rule], folded: str) -> Iterator[tuple[int, str]]:
    """The position of each rule that changes a name, and the name after it."""
    for position, rule in enumerate(rules):
        # Compiling a rule takes far longer than seeing that it cannot apply.
        if rule.kind in REPLACING and not all(word in folded for word in rule.old.split()):
            continue
        if (rewritten := compile_rules([rule]).rewrite(folded)) != folded:
            yield position, (folded := rewritten)


def closing_start(rules: Sequence[Rule]) -> int:
    """Where the `order` and `marks` rules at the end of a list begin.

    They destroy the words that other rules look for, so they are applied last. But the worth
    of the others shows only with them in force, so they are learned and measured first.
    """
    start = len(rules)
    while start and rules[start - 1].kind in ("order", "marks"):
        start -= 1
    return start


def learning_order(rules: Sequence[Rule]) -> list[int]:
    """The rules' positions in the order in which they are learned and measured."""
    start = closing_start(rules)
    return [*reversed(range(start, len(rules))), *range(start)]
