"""docs/reference.md, made from the commands' help and the public names' docstrings."""

import dataclasses
import inspect
import re
import textwrap
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from public_surface import command_name, commands, members, public_modules, unlisted_records

import onoma

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
_WIDTH = 100
_OPENING = """\
<!-- Made by scripts/record.py from the help and the docstrings. Edit those, not this page. -->
# Command and Python reference

What is listed here is public, and later releases keep it. Every other module and name is private.
The HTTP routes are on [the service's page](service.md).

| Environment variable | Meaning |
|---|---|
| `ONOMA_CACHE` | Where the built-in models are indexed, in place of the user's cache folder. |
| `ONOMA_TRACEBACK` | If 1, the report of a bug in Onoma comes with its traceback. |
"""


def page() -> str:
    contexts = list(commands())
    parts = [_OPENING.rstrip(), "## Commands", _contents(contexts[0])]
    for context in contexts:
        parts += _command(context)
    parts.append("## Python")
    for module in public_modules():
        values = {name: getattr(module, name) for name in module.__all__}
        for name in sorted(values, key=lambda name: _rank(values[name])):
            parts += _value(f"{module.__name__}.{name}", values[name])
    return "\n\n".join(filter(None, parts)) + "\n"


def _contents(root: typer.Context) -> str:
    listed = root.command.commands.items()
    rows = [(f"[`{name}`](#onoma-{name})", c.help.partition("\n")[0]) for name, c in listed]
    return _table(("Command", "What it does"), rows)


def _command(context: typer.Context) -> Iterator[str]:
    command, name = context.command, command_name(context)
    yield f"### {name}"
    yield _block("text", " ".join([name, *command.collect_usage_pieces(context)]))
    yield command.help.replace("\b\n", "")
    rows = []
    for parameter in command.params:
        if record := parameter.get_help_record(context):
            usage, text = record
            is_argument = parameter.param_type_name == "argument"
            rows.append((f"`{usage.split()[0] if is_argument else usage}`", text))
    yield _table(("Argument or option", "Meaning"), rows)
    examples = (command.epilog or "").partition("Examples:\n")[2]
    yield _block("console", textwrap.dedent(examples)) if examples else ""


def _rank(value: Any) -> int:
    """Functions come first, then the model, the records and the errors."""
    if not inspect.isclass(value):
        return 0
    return 3 if issubclass(value, Exception) else 2 if dataclasses.is_dataclass(value) else 1


def _value(path: str, value: Any) -> Iterator[str]:
    yield f"### {path}"
    name = path.rpartition(".")[2]
    if not inspect.isclass(value):
        yield _signature(name, value)
    elif issubclass(value, Exception):
        yield _block("py", f"class {name}({', '.join(base.__name__ for base in value.__bases__)})")
    elif dataclasses.is_dataclass(value):
        yield _block("py", "\n\n".join(map(_fields, dict.fromkeys(_with_parts(value)))))
    yield _docstring(value)
    if inspect.isclass(value):
        found = members(value)
        read = [(f"`{n}`", _docstring(m)) for n, m in found.items() if not inspect.isfunction(m)]
        yield _table(("Property", "Meaning"), read)
        for member, method in found.items():
            if inspect.isfunction(method):
                yield from (f"#### {name}.{member}", _signature(member, method), _docstring(method))


def _with_parts(record: type) -> Iterator[type]:
    yield record
    for hint in typing.get_type_hints(record).values():
        for part in unlisted_records(hint):
            yield from _with_parts(part)


def _fields(record: type) -> str:
    public = record.__name__ in onoma.__all__ or "integrations" in record.__module__
    lines = [f"class {record.__name__}:" + ("" if public else "  # Only its fields are public.")]
    for field in dataclasses.fields(record):
        default = "" if field.default is dataclasses.MISSING else f" = {field.default!r}"
        lines.append(f"    {field.name}: {_type(field.type)}{default}")
    return "\n".join(lines)


def _signature(name: str, function: Any) -> str:
    signature = inspect.signature(function)
    shown = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    call = str(inspect.Signature([parameter for parameter in shown if parameter.name != "self"]))
    call = re.sub(r"<class '(\w+)'>", r"\1", call)
    text = f"{name}{call} -> {_type(signature.return_annotation)}"
    return _block(
        "py", textwrap.fill(text, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    )


def _type(hint: Any) -> str:
    """A type without its modules' names."""
    text = hint if isinstance(hint, str) else inspect.formatannotation(hint)
    return re.sub(r"\b(?:[a-z_]\w*\.)+", "", text).lstrip("~_")


def _docstring(value: Any) -> str:
    return inspect.cleandoc(value.__doc__ or "")


def _block(language: str, text: str) -> str:
    return f"```{language}\n{text.strip()}\n```"


def _table(header: tuple[str, str], rows: list[tuple[str, str]]) -> str:
    def line(cells: tuple[str, str]) -> str:
        return "| " + " | ".join(" ".join(c.split()).replace("|", r"\|") for c in cells) + " |"

    return "\n".join([line(header), "|---|---|", *map(line, rows)]) if rows else ""
