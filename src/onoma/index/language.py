"""What Onoma knows of words before it sees a dictionary: how common they are, and a few roles."""

import lzma
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from onoma._kernel.indexing import describe_words
from onoma.index.packing import Array

NOT_ENGLISH = 100

# A lone letter counts only as the prefix of a symbol, as in hMSH2.
SPECIES = {
    9606: "h human patient sapiens woman women man men child children people volunteer hela",
    10090: "m mouse mice murine musculus",
    10116: "r rat rattus norvegicus",
    7227: "d drosophila fly flies melanogaster",
    7955: "z zebrafish danio rerio",
    4932: "y yeast saccharomyces cerevisiae",
    4896: "pombe schizosaccharomyces",
    6239: "elegans caenorhabditis nematode worm",
    8355: "x xenopus laevis frog",
    3702: "arabidopsis thaliana",
    9031: "chicken chick gallus",
    9913: "bovine cattle cow taurus",
    9823: "pig porcine swine scrofa",
    9615: "dog canine",
    9940: "sheep ovine",
    9986: "rabbit",
    9544: "rhesus mulatta",
    10029: "hamster",
    562: "escherichia",
    4530: "rice oryza",
    4577: "maize",
}
COLLECTIVE = """
    family superfamily subfamily class domain motif repeat fold box region like related complex
    pathway signaling signalling isoform homolog homologue ortholog paralog
"""


@dataclass(frozen=True, slots=True)
class Background:
    """Words of ordinary abstracts and of English, one row for each spelling."""

    stems: Array
    roots: Array
    roles: Array
    loose: Array
    # The share of abstracts that hold the word, and whether it is in lower case there.
    shares: Array
    lower_case: Array
    # SCOWL's size level: 10 for the commonest words.
    levels: Array


@cache
def background() -> Background:
    (_, abstracts), *counted = _table("abstract-words.txt.xz")
    english = _table("english.txt.xz")
    words = [word for word, _ in counted + english]
    stems, roots, roles, loose = describe_words(words)
    shares = [int(count) / int(abstracts) for _, count in counted] + [0] * len(english)
    levels = [NOT_ENGLISH] * len(counted) + [int(level) for _, level in english]
    columns = (stems, roots, roles, loose, shares, [word.islower() for word in words], levels)
    return Background(*(np.asarray(column)[stems != 0] for column in columns))


def _table(name: str) -> list[list[str]]:
    text = lzma.decompress((files("onoma") / "data" / name).read_bytes()).decode()
    return [line.split("\t") for line in text.splitlines()]
