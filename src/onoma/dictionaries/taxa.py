"""Species as a sheet's cells give them: by number, id or name."""

import re

_NAMES = {
    9606: "Homo sapiens, human",
    10090: "Mus musculus, mouse, house mouse",
    10116: "Rattus norvegicus, rat, Norway rat",
    7227: "Drosophila melanogaster, fruit fly, fly",
    7955: "Danio rerio, zebrafish",
    6239: "Caenorhabditis elegans, worm",
    4932: "Saccharomyces cerevisiae, yeast, baker's yeast, budding yeast",
    4896: "Schizosaccharomyces pombe, fission yeast",
    8355: "Xenopus laevis, African clawed frog",
    8364: "Xenopus tropicalis",
    3702: "Arabidopsis thaliana, thale cress",
    4530: "Oryza sativa, rice",
    4577: "Zea mays, maize",
    9031: "Gallus gallus, chicken",
    9913: "Bos taurus, cattle, cow, bovine",
    9823: "Sus scrofa, pig",
    9615: "Canis lupus familiaris, Canis familiaris, dog",
    9940: "Ovis aries, sheep",
    9986: "Oryctolagus cuniculus, rabbit",
    9544: "Macaca mulatta, rhesus macaque, rhesus monkey",
    9598: "Pan troglodytes, chimpanzee",
    10029: "Cricetulus griseus, Chinese hamster",
    562: "Escherichia coli",
    287: "Pseudomonas aeruginosa",
    1423: "Bacillus subtilis",
    1773: "Mycobacterium tuberculosis",
    5141: "Neurospora crassa",
    5476: "Candida albicans",
    5833: "Plasmodium falciparum",
    44689: "Dictyostelium discoideum",
    2697049: "SARS-CoV-2",
}
# 9606, 9606.0 from a column of numbers, NCBITaxon:9606, txid9606, or an IRI.
_NUMBER = re.compile(r"(?:\S*tax\S*?[:_/=]|txid)?(\d{1,10})(?:\.0)?", re.IGNORECASE)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _keys(names: str) -> list[str]:
    scientific, *common = names.split(", ")
    _, space, epithet = scientific.partition(" ")
    return [_key(name) for name in (scientific, *common, *[scientific[0] + epithet] * len(space))]


_TAXA = {key: taxon for taxon, names in _NAMES.items() for key in _keys(names)}


def taxon_named(cell: str) -> int | None:
    """The NCBI Taxonomy number in a cell, or of a well-studied species that it names."""
    # UniProt writes "Homo sapiens (Human)".
    name = cell.partition("(")[0].strip()[:200]
    number = _NUMBER.fullmatch(name)
    return int(number[1]) if number else _TAXA.get(_key(name))


def name_of(taxon: int) -> str:
    return f"{_NAMES[taxon].partition(',')[0]} ({taxon})" if taxon in _NAMES else f"taxon {taxon}"
