"""Names whose words are shared with a list, or stand in a heading."""

import pytest
from makers import build, concept

import onoma
from onoma.matching.best import Weights
from onoma.model import with_classifier

NAMES = ["vorexed ear", "dambric ear", "klotted palate", "zubic palate", "zubic toe"]


@pytest.fixture(scope="module")
def model():
    concepts = [concept(f"X:{name}", name) for name in NAMES]
    concepts.append(concept("X:both", "zubic palate or toe"))
    return with_classifier(build(*concepts), Weights(shift=3).classifier(0.5))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She has vorexed, dambric ears.", ["vorexed ear", "dambric ear"]),
        ("EARS: mildly vorexed", ["vorexed ear"]),
        (
            "Ears: dambric\nPalate: klotted and zubic",
            ["dambric ear", "klotted palate", "zubic palate"],
        ),
        ("The palate is klotted and zubic.", ["klotted palate", "zubic palate"]),
        ("Zubic, klotted palate and one toe.", ["zubic palate", "klotted palate"]),
        ("Zubic palate and toes.", ["zubic palate", "zubic toe"]),
        ("It was vorexed. The ears were fine.", []),
    ],
)
def test_each_item_gets_its_own_concept(model, text, expected):
    assert [mention.name for mention in model.annotate(text).mentions] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She has long fingers and toes.", {"Long fingers", "Long toe"}),
        ("Sparse, arched eyebrows.", {"Sparse eyebrow", "Highly arched eyebrow"}),
        ("The palate is high.", {"High palate"}),
        ("EARS: low set", {"Low-set ears"}),
        ("He has trouble swallowing and a small head.", {"Dysphagia", "Microcephaly"}),
        ("Hearing loss was common in these families.", {"Hearing impairment"}),
    ],
)
def test_the_built_in_reads_clinical_wording(text, expected):
    assert {c.name for c in onoma.load("phenotypes").annotate(text).concepts} == expected
