"""Normalization rules: learning them from a dictionary, measuring them and storing them."""

import importlib
from typing import TYPE_CHECKING

from onoma.rules.rule import Rule, compile_rules

if TYPE_CHECKING:
    from onoma.rules.learned import LearnedRules
    from onoma.rules.learning import learn_rules, score_rules
    from onoma.rules.measures import ambiguity, complexity, variability, without_ambiguous
    from onoma.rules.rule_file import read_rules, write_rules

__all__ = [
    "LearnedRules",
    "Rule",
    "ambiguity",
    "compile_rules",
    "complexity",
    "learn_rules",
    "read_rules",
    "score_rules",
    "variability",
    "without_ambiguous",
    "write_rules",
]


def __getattr__(name: str) -> object:
    # A lookup only applies rules, so the rest is imported when it is first asked for.
    if name in __all__:
        for module in ("learned", "measures", "rule_file", "learning"):
            if found := getattr(importlib.import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
