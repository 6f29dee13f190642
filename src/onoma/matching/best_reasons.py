"""The default method's features, gathered under headings that a curator can read."""

import numpy as np

from onoma._kernel.evidence import FEATURES
from onoma.index.packing import Array

_MOST_SHOWN = 6
_LEAST_SHOWN = 0.05

HEADINGS = {
    "the length and shape of the words": """
        length word_count style capital_share digit_share plural filler_count symbol_dictionary
    """,
    "how ordinary the words are in other abstracts": """
        rarest_frequency commonest_frequency lower_case_share english_level
    """,
    "how specific the words are in the dictionary": """
        total_weight top_weight last_word_as_head last_word_share first_word_share
    """,
    "how often and how early it occurs": """
        occurrences first_position in_title text_length weak_document
    """,
    "overlap with other candidates": """
        nested containing outer_score inner_score cut_left cut_right coordinated inside_long_form
    """,
    "the words beside it": """
        sentence_initial hyphen_left hyphen_right bracketed index_follows number_precedes
        next_share next_dropped next_as_head next_frequency next_joins previous_share
        previous_frequency previous_joins context_mean context_best neighbour_score
    """,
    "signs of a family, class or domain": """
        last_word_numbered next_plural next_collective sibling_score children depth
    """,
    "an abbreviation's definition in the text": """
        defined long_form_tier long_form_as_head long_form_share long_form_plural is_long_form
        borrowed confirmed long_form_overlap partner_score partner_best
    """,
    "how closely it matches the dictionary's name": """
        tier same_decisive phrase_covered name_covered phrase_in_traits trigrams missing_dropped
        missing_weight missing_decisive missing_rate
    """,
    "agreement in letter case": "same_case same_style name_style",
    "the status of the name in the dictionary": "status names_hit",
    "rival concepts with the same name": "rivals closer_rivals lead form_score",
    "how well known the concept is": "popularity popularity_lead synonym_count synonym_lead",
    "other names of the concept in the text": "other_forms other_weight other_form_score",
    "the concept's own words elsewhere in the text": """
        name_overlap description_overlap overlap_lead
    """,
    "the other concepts in the text": "relative_score believed_concepts",
    "the species in the text": """
        species_share species_beside species_before species_first species_mentions taxon_vote
        taxon_rate
    """,
    "how often this was right in training": """
        form_seen form_rate form_weak_seen form_weak_rate link_seen link_rate link_weak_seen
        link_weak_rate concept_labels concept_weak_labels concept_rate
    """,
    "a second look at all the evidence": "first_score",
}
_TITLES = list(HEADINGS)
_PLACES = {name: n for n, names in enumerate(HEADINGS.values()) for name in names.split()}
_HEADING_OF = np.array([_PLACES[feature] for feature in FEATURES])


def weigh(credit: Array) -> tuple[tuple[str, float], ...]:
    """The headings that moved a score most, given each feature's part in it."""
    totals = np.bincount(_HEADING_OF, credit, len(_TITLES))
    largest = np.argsort(-np.abs(totals), kind="stable")[:_MOST_SHOWN]
    return tuple(
        (_TITLES[n], round(float(totals[n]), 2)) for n in largest if abs(totals[n]) >= _LEAST_SHOWN
    )
