"""A concept at a glance, for OpenRefine's candidate lists and frames."""

from jinja2 import Template

from onoma.documents.identifiers import concept_url
from onoma.records import Concept

_SYNONYMS_SHOWN = 12

_PAGE = Template(
    """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ concept.name }}</title>
<link rel="stylesheet" href="../static/base.css">
<link rel="icon" href="../static/icon.svg">
<body class="preview stack tight">
<h3>{{ concept.name }}</h3>
<p>
{% if url %}<a href="{{ url }}" target="_blank" rel="noreferrer">{{ concept.id }}</a>
{% else %}{{ concept.id }}{% endif %}
{% if concept.taxon %}<span class="badge">taxon {{ concept.taxon }}</span>{% endif %}
</p>
<p>{{ gloss or "" }}</p>
<p class="quiet">{{ names[:shown] | join(" · ") }}{{ " …" if names[shown:] }}</p>
</body>
</html>
""",
    autoescape=True,
)


def gloss(concept: Concept) -> str | None:
    """A line that tells namesakes apart: the approved long name, and the description."""
    official = (name.text for name in concept.synonyms if name.status == "official")
    parts = dict.fromkeys([next(official, None), concept.description])
    return " · ".join(part for part in parts if part and part != concept.name) or None


def preview_page(concept: Concept) -> bytes:
    others = (s for s in concept.synonyms if s.status not in ("code", "official"))
    names = [s.text for s in others if s.text != concept.name]
    url = concept_url(concept.id)
    page: str = _PAGE.render(
        concept=concept, url=url, gloss=gloss(concept), names=names, shown=_SYNONYMS_SHOWN
    )
    return page.encode(errors="replace")
