"""Put the report on gathered examples into sentences."""

from collections.abc import Iterator, Mapping
from typing import Any


def describe_data(report: Mapping[str, Any]) -> list[str]:
    """What was read, and each thing that could not be used."""
    lines = list(_describe(report, "document"))
    if "weak" in report:
        lines += _describe(report["weak"], "weak document")
    return lines


def _describe(report: Mapping[str, Any], noun: str) -> Iterator[str]:
    def many(count: int, thing: str) -> str:
        return f"{count:,} {thing}{'' if count == 1 else 's'}"

    spans = f", and {many(report['spans'], 'span')}" if report["spans"] else ""
    yield (
        f"Read {many(report['documents'], noun)} with {many(report['labels'], 'usable label')} "
        f"of {many(report['concepts'], 'concept')}{spans}."
    )
    if bare := report["documents"] - report["labelled_documents"]:
        yield f"  Documents with no label in the dictionary: {bare:,}."
    troubles = {
        "unknown_ids": f"Ids not in the dictionary, in {many(report['unknown_labels'], 'label')}",
        "ids_through_xrefs": "Ids found through a cross-reference",
        "missing_documents": "Documents that have labels but were not given",
        "repeated_documents": "Repeated documents, used once",
        "too_many_ids": f"Skipped for listing more than {report.get('max_ids')} ids",
        "also_clean": "Skipped for also having clean labels",
    }
    for entry, trouble in troubles.items():
        if (tally := report.get(entry)) and tally["count"]:
            shown = ", ".join(tally["examples"][:5]) + (", ..." if tally["count"] > 5 else "")
            yield f"  {trouble}: {tally['count']:,} ({shown})."
    for cause, count in report["skipped_rows"].items():
        yield f"  Label rows left out as {cause}: {count:,}."
    found = ", ".join(report["types_found"])
    if found and report["types_absent"]:
        yield f"  No span has the type {' or '.join(report['types_absent'])} (found: {found})."
    elif len(report["types_found"]) > 1 and report["labels_from"] == "spans":
        yield f"  Span types used: {', '.join(report['types']) or found}."
