"""What a model's rules do, as records and as a page."""

from typing import Any

from onoma.rules.learned import LearnedRules
from onoma.rules.measures import complexity
from onoma.rules.rule import learning_order

_BODY = """\
<p>{{ summary }}</p>
<div class="charts">{% for chart in charts %}{{ chart }}{% endfor %}</div>
<p class="muted">Variability is how many spellings a concept has. Ambiguity is how many concepts
share a name. A good rule lowers complexity, which is ambiguity &times;
variability<sup>{{ "%g" | format(alpha) }}</sup>.
{% if untested %}The first step raises it: spaces, hyphens, commas and parentheses are removed
without that test, because text varies in them more than a dictionary shows.{% endif %}</p>
<h2>The rules, in the order in which they apply</h2>
<p class="muted">&ldquo;Step&rdquo; is a rule's place on the curves. Rules that sort words or
remove marks apply last, but are measured first. &ldquo;Changed&rdquo; counts names, and
&ldquo;joined&rdquo; counts the spellings saved.</p>
<div class="scroll"><table>
<tr><th class="number">Step</th><th>Rule</th><th class="number">Changed</th>
<th class="number">Joined</th><th class="number">Variability</th><th class="number">Ambiguity</th>
<th>Names it joins</th><th>Ids it confuses</th></tr>
{% for row in records %}
<tr><td class="number">{{ row.step }}</td><td><code>{{ row.rule }}</code></td>
<td class="number">{{ "{:,}".format(row.changed) }}</td>
<td class="number">{{ "{:,}".format(row.joined) }}</td>
<td class="number">{{ "%.4f" | format(row.variability) }}</td>
<td class="number">{{ "%.4f" | format(row.ambiguity) }}</td>
<td>{% for join in row.joins %}<div>{{ join.names[0] }} <b>=</b> {{ join.names[1] }}</div>
{% endfor %}</td>
<td>{% for pair in row.confuses %}<div>{% for name in pair.names %}{{ name }}
<span class="muted">{{ pair.ids[loop.index0] }}</span>{% if loop.first %} <b>&ne;</b> {% endif %}
{% endfor %}</div>{% endfor %}</td></tr>
{% endfor %}
</table></div>
"""
_STYLE = """
td div { font-size: 13px; margin-bottom: .3rem; overflow-wrap: anywhere; min-width: 12rem }
td code { overflow-wrap: anywhere } td:has(code) { min-width: 9rem }
"""


def rule_records(learned: LearnedRules) -> list[dict[str, Any]]:
    """A JSON record for each rule, in the order in which they apply."""
    steps = {position: step for step, position in enumerate(learning_order(learned.rules), 1)}
    return [
        {
            "number": position + 1,
            "step": steps[position],
            "rule": str(effect.rule),
            "kind": effect.rule.kind,
            "old": effect.rule.old,
            "new": effect.rule.new,
            "changed": effect.changed,
            "joined": effect.joined,
            "ambiguity": effect.ambiguity,
            "variability": effect.variability,
            "joins": [{"id": owner, "names": names} for owner, *names in effect.joins],
            "confuses": [{"ids": pair[::2], "names": pair[1::2]} for pair in effect.confuses],
        }
        for position, effect in enumerate(learned.effects)
    ]


def summary(learned: LearnedRules) -> str:
    """Where the rules came from, and what they did in all."""
    last = learned.history[-1] if learned.effects else learned
    origin = f"learned by the {learned.learner} learner" if learned.learner else "given"
    sample = f", a sample of the dictionary's {learned.all_names:,}" if learned.sampled else ""
    return (
        f"{len(learned.effects):,} rule{'' if len(learned.effects) == 1 else 's'}, {origin}. "
        f"On {learned.names:,} names{sample}, "
        f"variability goes from {learned.variability:.3f} to {last.variability:.3f} "
        f"and ambiguity from {learned.ambiguity:.3f} to {last.ambiguity:.3f}."
    )


def html_report(learned: LearnedRules, *, name: str) -> str:
    """A self-contained page with the learning curves and every rule."""
    from onoma.files.html import line_chart, render_page

    states = [(learned.ambiguity, learned.variability)]
    states += [(effect.ambiguity, effect.variability) for effect in learned.history]
    curves = {
        "Variability": [variability for _, variability in states],
        "Ambiguity": [ambiguity for ambiguity, _ in states],
        "Complexity": [complexity(*state, alpha=learned.alpha) for state in states],
    }
    start, *after = curves["Complexity"]
    return render_page(
        _BODY,
        title=f"The rules of {name}",
        style=_STYLE,
        summary=summary(learned),
        alpha=learned.alpha,
        untested=learned.learner == "best" and bool(after) and after[0] > start,
        records=rule_records(learned),
        charts=[
            line_chart({title: list(enumerate(values))}, title=title, x_label="Step")
            for title, values in curves.items()
        ],
    )
