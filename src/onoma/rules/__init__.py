"""Normalization rules: learning them from a dictionary, measuring them and storing them."""

from importlib import import_module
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

# A lookup only applies rules, so the rest is imported when it is first asked for.
_DEFERRED = {
    "LearnedRules": "learned",
    "ambiguity": "measures",
    "complexity": "measures",
    "learn_rules": "learning",
    "read_rules": "rule_file",
    "score_rules": "learning",
    "variability": "measures",
    "without_ambiguous": "measures",
    "write_rules": "rule_file",
}


def __getattr__(name: str) -> object:
    if name not in _DEFERRED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_DEFERRED[name]}"), name)
