"""A text with its mentions marked, as HTML that is safe to put in any page."""

import html
from collections import defaultdict
from collections.abc import Iterable

from onoma.documents.characters import markup_safe
from onoma.documents.identifiers import concept_url
from onoma.records import Mention

# The styles are inline because a notebook keeps no style sheet. The tint is translucent so
# that it suits light and dark pages, and deepens where mentions nest.
_TEXT_STYLE = "white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.9"
_MARK_STYLE = "background:rgba(255,190,0,.3);color:inherit;border-radius:3px;padding:.1em .15em"
_LABEL_STYLE = "font-size:.7em;margin-left:.35em;white-space:nowrap;user-select:none"


def escaped(text: str) -> str:
    return html.escape(markup_safe(text))


def id_link(id: str) -> str:
    """An id, as a link if it has a page."""
    url = concept_url(id)
    return f'<a href="{escaped(url)}" rel="noreferrer">{escaped(id)}</a>' if url else escaped(id)


def highlight(text: str, mentions: Iterable[Mention]) -> str:
    """A `<div>` of the text, with a `<mark>` and an id for each mention. Mentions may overlap."""
    starting: defaultdict[int, list[Mention]] = defaultdict(list)
    ends = set()
    for mention in sorted(mentions, key=lambda mention: -mention.end):
        if mention.start < mention.end:
            starting[mention.start].append(mention)
            ends.add(mention.end)
    parts = [f'<div class="onoma" style="{_TEXT_STYLE}">']
    opened: list[Mention] = []
    written = 0
    for position in sorted(ends | set(starting)):
        parts.append(escaped(text[written:position]))
        written = position
        # HTML nests, so a mention that outlasts one around it is closed and opened again.
        interrupted: list[Mention] = []
        while any(mention.end == position for mention in opened):
            mention = opened.pop()
            if mention.end == position:
                parts.append(f'<small style="{_LABEL_STYLE}">{id_link(mention.id)}</small>')
            else:
                interrupted.insert(0, mention)
            parts.append("</mark>")
        for mention in interrupted + starting[position]:
            title = escaped(f"{mention.name} ({mention.id}), score {mention.score:.2f}")
            parts.append(f'<mark title="{title}" style="{_MARK_STYLE}">')
            opened.append(mention)
    return "".join(parts) + escaped(text[written:]) + "</div>"
