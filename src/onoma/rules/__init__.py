"""Normalization rules: learning them from a dictionary, measuring them and storing them."""

from onoma.rules.rule import Rule, compile_rules

__all__ = ["Rule", "compile_rules"]
