"""Strains and subspecies under which databases file the genes of well-studied species."""

# For each species: the taxon that holds its reference genome, then any others.
_TAXA = {
    9606: (9606, 63221, 741158),
    10090: (
        *(10090, 10091, 10092, 35531, 39442, 46456, 57486),
        *(80274, 116058, 179238, 477815, 477816, 947985, 1266728),
    ),
    10116: (10116, 947987),
    4932: (559292, 4932),
    4896: (284812, 4896),
    562: (511145, 83333, 562),
    287: (208964, 287),
    1423: (224308, 1423),
    1773: (83332, 1773),
    4530: (39947, 4530),
    5141: (367110, 5141),
    5476: (237561, 5476),
    5833: (36329, 5833),
    44689: (352472, 44689),
}
_SPECIES = {taxon: species for species, taxa in _TAXA.items() for taxon in taxa}

REFERENCE_TAXA = frozenset(taxa[0] for taxa in _TAXA.values())
SIDE_TAXA = frozenset(_SPECIES) - REFERENCE_TAXA


def species_of(taxon: int) -> int:
    """The taxon that authors and users mean: 4932, yeast, for its strain S288C."""
    return _SPECIES.get(taxon, taxon)


def strains_of(taxon: int) -> tuple[int, ...]:
    """Every taxon under which a species' genes are filed."""
    return _TAXA.get(taxon, (taxon,))
