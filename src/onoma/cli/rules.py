"""`onoma rules`: what a model's rules do, and the rules themselves for editing."""

from typing import Annotated, Any

import typer

from onoma.cli import console, listing, options, results
from onoma.files.streams import suffix_of
from onoma.model import contents_of
from onoma.rules.report import html_report, rule_records, summary
from onoma.rules.rule_file import format_rules

_FORMATS = (*listing.FORMATS, "html", "rules")
_MEASURES = ("number", "rule", "changed", "joined", "variability", "ambiguity")
_EXAMPLES = ("joins", "confuses")


def rules(
    model: options.Model = options.DEFAULT_MODEL,
    format: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help=results.format_help(_FORMATS))
    ] = None,
    output: options.Output = None,
) -> None:
    """List a model's rules in order, with the names that each joins and the ids it confuses.

    The html format adds the learning curves. The rules format (.rules or .txt) is a file to
    edit and give back to `onoma build --rules`.

    Examples:
      onoma rules -m diseases
      onoma rules -m mine.onoma -o rules.html
      onoma rules -m mine.onoma -o mine.rules
    """
    path = results.to_file(output)
    if format is None and path is not None and suffix_of(path) in (".rules", ".txt"):
        format = "rules"
    format = results.chosen_format(path, format, _FORMATS)
    loaded = options.load_model(model)
    learned, inputs = contents_of(loaded).rules, [loaded.path or model]
    if format == "html":
        listing.write_text(html_report(learned, name=loaded.name), path, inputs)
    elif format == "rules":
        listing.write_text(format_rules(learned.rules), path, inputs)
    else:
        records = rule_records(learned)
        columns: tuple[str, ...] = (*_MEASURES, *_EXAMPLES)
        if format == results.TABLE:
            # A terminal has room for one example of each sort, if it goes without two columns.
            columns = ("number", "rule", "joined", "ambiguity", *_EXAMPLES)
        if format != "jsonl":
            shown = 1 if format == results.TABLE else None
            records = [_with_plain_examples(record, shown) for record in records]
        listing.write_records(records, columns, format=format, output=path, inputs=inputs)
        if format == results.TABLE:
            console.notice(summary(learned))


def _with_plain_examples(record: dict[str, Any], shown: int | None) -> dict[str, Any]:
    joins = (" = ".join(join["names"]) for join in record["joins"][:shown])
    confuses = (
        " / ".join(map("{} ({})".format, pair["names"], pair["ids"]))
        for pair in record["confuses"][:shown]
    )
    return {**record, "joins": " | ".join(joins), "confuses": " | ".join(confuses)}
