"""An evaluation as rows of figures, and as one self-contained HTML page."""

from collections.abc import Iterator

from onoma.evaluation.metrics import Estimate, Scores
from onoma.evaluation.mistakes import CAUSES
from onoma.evaluation.scoring import LIKELY, Evaluation
from onoma.files.html import line_chart, render_page
from onoma.training.account import describe_data

_STYLE = """
details { margin: .6rem 0 } summary { cursor: pointer } details table { width: 100% }
td { overflow-wrap: break-word } .sentence { width: 55%; min-width: 20rem }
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
{% for cause, group in groups.items() if group %}
<details open><summary><b>{{ cause | capitalize }}</b> ({{ group | length }})</summary>
<div class="scroll"><table>
<tr><th>Document</th><th>Error</th><th>Concept</th><th class="number">Score</th>
<th>Sentence</th></tr>
{% for mistake in group %}
<tr><td>{{ mistake.document }}</td><td>{{ mistake.kind }}</td>
<td>{{ mistake.name or "" }} <span class="muted">{{ mistake.id }}</span></td>
<td class="number">{{ "" if mistake.score is none else "%.2f" % mistake.score }}</td>
<td class="sentence">
{% if mistake.text %}{{ mistake.before }}<mark>{{ mistake.text }}</mark>{{ mistake.after }}
{% else %}<span class="muted">The label marks no words. The document begins:</span>
{{ mistake.after }}
{% endif %}
{% if mistake.note %}<div class="muted">{{ mistake.note }}</div>{% endif %}
</td></tr>
{% endfor %}
</table></div></details>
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
    groups = {cause: [m for m in result.mistakes if m.cause == cause] for cause in CAUSES}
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
        groups=groups,
    )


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
