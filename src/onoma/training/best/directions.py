"""The features that can only speak for a link, and those that can only speak against it.

Trees that are held to these learn less noise from a small corpus, and carry over better to
another kind of dictionary.
"""

from onoma._kernel.evidence import FEATURES

_FOR = """
    same_case same_style same_decisive confirmed names_hit phrase_covered name_covered
    phrase_in_traits length english_level occurrences in_title other_forms other_weight
    name_overlap overlap_lead popularity_lead synonym_lead species_share species_beside
    species_before species_first species_mentions first_score lead other_form_score
    partner_score taxon_vote
"""
_AGAINST = """
    tier missing_weight rivals closer_rivals rarest_frequency commonest_frequency nested
    inside_long_form cut_left cut_right index_follows next_collective next_joins previous_joins
    outer_score
"""

DIRECTIONS = [(name in _FOR.split()) - (name in _AGAINST.split()) for name in FEATURES]
