"""Everything that users may rely on, as one line for each name, argument, flag and route."""

import dataclasses
import inspect
import pkgutil
import re
import typing
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import typer

import onoma
import onoma.integrations
from onoma import cli, training
from onoma.dictionaries import read_dictionaries

RECORD = Path(__file__).parent.parent / "tests" / "public_surface.txt"
# The keywords that a function takes through `**`, which its signature does not show.
_FORWARDED = {
    "reading": list(inspect.signature(read_dictionaries).parameters)[1:],
    "settings": [name for names in training._SETTINGS.values() for name in names],  # noqa: SLF001
}


def recorded() -> set[str]:
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def surface() -> set[str]:
    return {*_python(), *_commands(), *_routes()}


def public_modules() -> list[ModuleType]:
    edges = [module.name for module in pkgutil.iter_modules(onoma.integrations.__path__)]
    names = [f"integrations.{name}" for name in edges if not name.startswith("_")]
    return [onoma, *(import_module(f"onoma.{name}") for name in [*names, "service"])]


def members(kind: type) -> dict[str, Any]:
    """The public methods and properties that a class defines."""
    return {
        name: member
        for name, member in vars(kind).items()
        if not name.startswith("_")
        and (inspect.isfunction(member) or isinstance(member, property | cached_property))
    }


def commands(parent: typer.Context | None = None) -> Iterator[typer.Context]:
    """The context of `onoma` and of each command under it."""
    if parent is None:
        root = typer.main.get_command(cli._app(cli._MODULES))  # noqa: SLF001
        parent = typer.Context(root, info_name="onoma", **root.context_settings)
    yield parent
    for name, command in getattr(parent.command, "commands", {}).items():
        yield from commands(typer.Context(command, parent, name))


def command_name(context: typer.Context) -> str:
    above = f"{command_name(context.parent)} " if context.parent else ""
    return above + context.info_name


def _python() -> Iterator[str]:
    for module in public_modules():
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(value):
                yield from _attributes(path, value)
            # The other classes are made by Onoma alone.
            made_by_users = dataclasses.is_dataclass(value) and value is not onoma.Evaluation
            if made_by_users or not inspect.isclass(value):
                yield from _arguments(path, value)


def _attributes(path: str, kind: type) -> Iterator[str]:
    for name, member in members(kind).items():
        yield f"{path}.{name}"
        if inspect.isfunction(member):
            yield from _arguments(f"{path}.{name}", member)
    if issubclass(kind, Exception):
        yield from (f"{path} is {base.__name__}" for base in kind.__mro__[1:-3])
        if inspect.isfunction(kind.__init__):
            yield from (f"{path}.{name}" for name in inspect.signature(kind).parameters)
    if dataclasses.is_dataclass(kind):
        for name, hint in typing.get_type_hints(kind).items():
            yield f"{path}.{name}"
            for inner in unlisted_records(hint):
                yield from _attributes(f"{path}.{name}", inner)


def unlisted_records(hint: Any) -> Iterator[type]:
    """The records in a type whose names are private, although users read their fields."""
    if dataclasses.is_dataclass(hint) and hint.__name__ not in onoma.__all__:
        yield hint
    for part in typing.get_args(hint):
        yield from unlisted_records(part)


def _arguments(path: str, function: Any) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from (f"{path}({name}) optional" for name in _FORWARDED[parameter.name])
            continue
        name = f"{path}({parameter.name})"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} in place {place}"
        if parameter.default is not parameter.empty:
            yield f"{name} optional"
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield name


def _commands() -> Iterator[str]:
    for context in commands():
        name = command_name(context)
        yield name
        for parameter in context.command.params:
            if parameter.param_type_name == "argument":
                yield f"{name} {parameter.metavar or parameter.name.upper()}"
                continue
            yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
            yield from (f"{name} {parameter.opts[0]} {c}" for c in _choices(parameter, context))


def _choices(option: Any, context: typer.Context) -> list[str]:
    """The values that an option's help offers."""
    usage, text = option.get_help_record(context) or ("", "")
    if option.metavar == "FORMAT":
        listed = re.search(r": ([\w-]+(?:, [\w-]+)+)", text)
    else:
        listed = re.search(r"<([\w-]+(?:\|[\w-]+)+)>", usage)
    return re.split(r", |\|", listed[1]) if listed else []


def _routes() -> Iterator[str]:
    from onoma.service import create_app

    model = onoma.build([onoma.Concept("EX:1", "example")], rules=0)
    description = create_app(model).openapi()
    schemas = description["components"]["schemas"]
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (f"{route} ?{given['name']}" for given in operation.get("parameters", ()))
            bodies = {"takes": operation.get("requestBody"), "gives": operation["responses"]["200"]}
            for verb, body in bodies.items():
                for content in (body or {}).get("content", {}).values():
                    keys = _keys(content.get("schema", {}), schemas)
                    yield from (f"{route} {verb} {key}" for key in keys)


def _keys(schema: Any, schemas: dict[str, Any]) -> Iterator[str]:
    """The dotted path of each key in a JSON Schema."""
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    for key, inner in schema.get("properties", {}).items():
        yield key
        yield from (f"{key}.{deeper}" for deeper in _keys(inner, schemas))
    for inner in (
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("anyOf", ()),
    ):
        yield from _keys(inner, schemas)
