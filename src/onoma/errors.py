"""The errors that Onoma raises on purpose. Each says what failed and how to fix it."""

import os


class OnomaError(Exception):
    """Base of every error that a user can cause and put right."""


class InputError(OnomaError):
    """A file, or a record in one, that cannot be read."""

    def __init__(
        self, problem: str, path: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem, path, line)
        self.problem = problem
        self.path = None if path is None else os.fspath(path)
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            return self.problem
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"


class ModelError(InputError):
    """A model file that is missing, cut, altered, foreign or from a newer release."""


class MissingExtraError(OnomaError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.feature = feature
        self.extra = extra

    def __str__(self) -> str:
        return (
            f"{self.feature} needs the '{self.extra}' extra. "
            f"In a clone of Onoma, run: pip install '.[{self.extra}]'"
        )
