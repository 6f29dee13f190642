"""An evaluation as rows of figures, and as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterator

from onoma.evaluation.metrics import Estimate, Scores
from onoma.evaluation.mistakes import CAUSES, Mistake
from onoma.evaluation.scoring import LIKELY, Evaluation
from onoma.files.html import line_chart, render_page
from onoma.training.account import describe_data

_STYLE = """
summary { cursor: pointer } .errors { width: 100% } .mistake { margin: 0 0 .5rem }
td { overflow-wrap: break-word } .sentence { width: 70%; min-width: 20rem }
.account { white-space: pre-wrap; margin: 0 } .range { font-size: .85em; white-space: nowrap }
.scroll { margin-bottom: 1rem }
"""

_BODY = """\
{% macro figure(estimate) %}
<td class="number">{{ "%.3f" % estimate.value }}
<span class="muted range">{{ "%.3f–%.3f" % (estimate.low, estimate.high) }}</span></td>
{% endmacro %}
<p>{{ headline }}</p>
{% for line in account %}<p class="account muted">{{ line }}</p>{% endfor %}

<h2>Scores</h2>
<p class="muted">Beside each figure is its 95% interval, from resampling the documents.</p>
<div class="scroll"><table>
<tr><th>Measure</th><th class="number">Precision</th><th class="number">Recall</th>
<th class="number">F1</th></tr>
{% for name, row in scores %}
<tr><td>{{ name }}</td>{{ figure(row.precision) }}{{ figure(row.recall) }}{{ figure(row.f1) }}</tr>
{% endfor %}
</table></div>
<div class="scroll"><table>
<tr><th>Measure</th><th class="number">Value</th></tr>
{% for name, value in shares %}<tr><td>{{ name }}</td>{{ figure(value) }}</tr>{% endfor %}
{% for name, value in plain %}
<tr><td>{{ name }}</td><td class="number">{{ "%.3f" % value }}</td></tr>
{% endfor %}
</table></div>

<h2>Curves</h2>
<div class="charts">{% for chart in charts %}{{ chart }}{% endfor %}</div>

<h2>Errors by cause</h2>
<div class="scroll"><table>
<tr><th>Cause</th><th class="number">Missed</th><th class="number">Extra</th><th>Meaning</th></tr>
{% for cause, counts in causes.items() %}
<tr><td>{{ cause }}</td><td class="number">{{ counts.missed }}</td>
<td class="number">{{ counts.extra }}</td><td class="muted">{{ meanings[cause] }}</td></tr>
{% endfor %}
</table></div>
{% macro sentence(mistake) %}
<p class="mistake">
{% if mistake.text %}{{ mistake.before }}<mark>{{ mistake.text }}</mark>{{ mistake.after }}
{% else %}<span class="muted">The label marks no words. The document begins:</span>
{{ mistake.after }}
{% endif %}
<br><span class="muted">Document {{ mistake.document }}: {{ mistake.cause }}
{%- if mistake.score is not none %}, score {{ "%.2f" % mistake.score }}{% endif %}
{%- if mistake.note %}; {{ mistake.note }}{% endif %}</span></p>
{% endmacro %}
{% for heading, groups in commonest.items() if groups %}
<h2>{{ heading }}, commonest first</h2>
<div class="scroll"><table class="errors">
<tr><th>Concept</th><th class="number">Documents</th><th>Sentences</th></tr>
{% for group in groups %}
<tr><td>{{ group[0].name or "" }} <span class="muted">{{ group[0].id }}</span></td>
<td class="number">{{ group | length }}</td>
<td class="sentence">{% for mistake in group[:2] %}{{ sentence(mistake) }}{% endfor %}
{% if group[2:] %}<details><summary>{{ group | length - 2 }} more</summary>
{% for mistake in group[2:] %}{{ sentence(mistake) }}{% endfor %}</details>{% endif %}
</td></tr>
{% endfor %}
</table></div>
{% endfor %}
"""


def headline(result: Evaluation) -> str:
    """What was scored, and how."""
    how = f"the {result.method} method"
    if result.folds:
        how += f", cross-validated in {len(result.folds)} folds"
    if result.threshold is not None:
        how += f", threshold {result.threshold:.2f}"
    unknown = "are left out" if result.known_only else "count as misses"
    return (
        f"Scored {result.answers:,} answers against {result.labels:,} labels ({how}). "
        f"Labels that the dictionary lacks {unknown}.{_span_note(result)}"
    )


def _span_note(result: Evaluation) -> str:
    if result.mentions is None:
        return " No label has a span, so mentions are not scored."
    if bare := result.documents_without_spans:
        return (
            f" Mentions are scored in {result.documents - bare:,} of {result.documents:,} "
            "documents: the labels of the rest have no spans."
        )
    return ""


def score_rows(result: Evaluation) -> list[tuple[str, Scores]]:
    """The measures that have a precision, a recall and an F1."""
    rows = {
        "id lists, micro": result.micro,
        "id lists, macro": result.macro,
        "mentions, exact": result.mentions,
        "mentions, overlapping": result.overlapping_mentions,
    }
    return [(name, scores) for name, scores in rows.items() if scores]


def share_rows(result: Evaluation) -> list[tuple[str, Estimate]]:
    """The measures that are one share."""
    rows = {
        "recall ceiling of the candidates": result.ceiling,
        "linking accuracy, names alone": result.linking,
        "linking accuracy, in context": result.linking_in_context,
    }
    return [(name, estimate) for name, estimate in rows.items() if estimate]


def plain_rows(result: Evaluation) -> Iterator[tuple[str, float]]:
    """The figures that have no interval."""
    yield "calibration error, all candidates", result.calibration.error
    yield f"calibration error, scores from {LIKELY}", result.calibration_of_likely.error
    for number, f1 in enumerate(result.folds, 1):
        yield f"micro F1, fold {number}", f1


def render_report(result: Evaluation) -> str:
    """The scores, the curves, and each error in its sentence."""
    return render_page(
        _BODY,
        title=f"Evaluation of {result.model}",
        style=_STYLE,
        headline=headline(result),
        account=describe_data(result.data),
        scores=score_rows(result),
        shares=share_rows(result),
        plain=list(plain_rows(result)),
        charts=list(_charts(result)),
        causes=result.causes,
        meanings=CAUSES,
        commonest={"Wrong ids": _by_id(result, "extra"), "Missed ids": _by_id(result, "missed")},
    )


def _by_id(result: Evaluation, kind: str) -> list[list[Mistake]]:
    groups = defaultdict(list)
    for mistake in result.mistakes:
        if mistake.kind == kind:
            groups[mistake.id].append(mistake)
    return sorted(groups.values(), key=len, reverse=True)


def _charts(result: Evaluation) -> Iterator[str]:
    unit = (0.0, 1.0)
    # Where nothing is accepted, precision has no meaning.
    if points := [point for point in result.curve if point.recall]:
        yield line_chart(
            {"id lists": [(point.recall, point.precision) for point in points]},
            title="Precision and recall",
            x_label="recall",
            y_label="precision",
            x_range=unit,
            y_range=unit,
        )
        yield line_chart(
            {
                "precision": [(point.threshold, point.precision) for point in points],
                "recall": [(point.threshold, point.recall) for point in points],
                "F1": [(point.threshold, point.f1) for point in points],
            },
            title="By threshold",
            x_label="threshold",
            x_range=unit,
            y_range=unit,
        )
    yield line_chart(
        {
            "measured": [(group.score, group.right) for group in result.calibration.bins],
            "ideal": [(0, 0), (1, 1)],
        },
        title="Calibration",
        x_label="score",
        y_label="share that is right",
        x_range=unit,
        y_range=unit,
    )
