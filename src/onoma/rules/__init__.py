"""Normalization rules: learning them from a dictionary, measuring them and storing them.

A lookup only applies rules, so the learners and the rule file are not imported here.
"""

from onoma.rules.rule import Rule, compile_rules

__all__ = ["Rule", "compile_rules"]
