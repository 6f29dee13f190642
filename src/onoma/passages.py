"""The few kinds of passage that read differently, whatever each format calls them."""

import re
from functools import lru_cache

KINDS = ("text", "title", "heading", "caption", "table", "reference")

# Onoma's own types, and the `type` and `section_type` infons of PubMed Central's BioC.
# The first to fit wins: a figure's title is a caption, and no heading.
_TYPES = {
    "title": r"(article_|sub)?title|front",
    "caption": r"(\w+_)?(caption|legend)|fig(ure)?|(fig|table)_(title|foot(note)?)",
    "heading": r"(sub|section_)?heading|(\w+_)?title(_\d+)?",
    "table": r"table(_cell)?",
    "reference": r"ref(erence)?s?|ref_list|bibliography",
}


@lru_cache(maxsize=1024)
def kind_of(passage_type: str) -> int:
    """The index in `KINDS` of a passage's type. Running text and unknown types give 0."""
    name = re.sub(r"[\s-]+", "_", passage_type.strip().lower())
    return next((KINDS.index(kind) for kind in _TYPES if re.fullmatch(_TYPES[kind], name)), 0)
