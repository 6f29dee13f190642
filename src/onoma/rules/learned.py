"""A list of rules, with what each did to the dictionary. A model's header stores this."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from onoma.rules.rule import Rule, learning_order


@dataclass(frozen=True, slots=True)
class Effect:
    """What one rule did, and the dictionary's measures once it was added.

    `changed` counts the names whose key it changed, and `joined` the spellings that it saved.
    `joins` holds examples as (id, name, name), and `confuses` as (id, name, other id, name).
    """

    rule: Rule
    ambiguity: float
    variability: float
    changed: int
    joined: int
    joins: tuple[tuple[str, ...], ...]
    confuses: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class LearnedRules:
    """Rules in the order in which they apply, and the dictionary they were measured on.

    `learner` is None for rules that were given. `ambiguity` and `variability` are those of
    the folded names before any rule. `concepts` and `names` count what was used, which is
    fewer than `all_names` if the dictionary was sampled.
    """

    effects: tuple[Effect, ...]
    learner: str | None
    alpha: float
    ambiguity: float
    variability: float
    concepts: int
    names: int
    all_names: int

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(effect.rule for effect in self.effects)

    @property
    def sampled(self) -> bool:
        return self.names < self.all_names

    @property
    def history(self) -> list[Effect]:
        """The effects in the order in which they were measured."""
        return [self.effects[position] for position in learning_order(self.rules)]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Undo `to_json`. Anything else raises KeyError, TypeError or ValueError."""
        return cls(**{**stored, "effects": tuple(map(_effect, stored["effects"]))})


def _effect(stored: Mapping[str, Any]) -> Effect:
    examples = {key: tuple(map(tuple, stored[key])) for key in ("joins", "confuses")}
    fields: dict[str, Any] = {**stored, **examples, "rule": Rule(**stored["rule"])}
    return Effect(**fields)
