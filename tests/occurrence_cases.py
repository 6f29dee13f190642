"""Cases for the features that come from ordinary text, and for those of one occurrence.

A first score here is a tenth for each letter. A value that needs an index is a function.
"""

from math import log2

import numpy as np
from feature_cases import case, frequency, index

from onoma._kernel.candidates import COMPILED
from onoma._kernel.index.usage import EXPANSION, SHARE_PARTS, USE
from onoma._kernel.text.words import word_keys

NONE = -10
GENE, DISEASE = 1, 2
TUMOURS = ("tumor", "tumors", "tumour", "tumours")


def stored(dictionary, word, field):
    uses = index(dictionary).arrays["uses"].view(USE)
    [record] = uses[uses["key"] == word_keys([word])[0] >> 32]
    return int(record[field])


def use(dictionary, word, field):
    return lambda: stored(dictionary, word, field) / SHARE_PARTS


def fit(dictionary, word):
    return lambda: max(use(dictionary, word, field)() for field in ("like_names", "like_heads"))


def head_fit(dictionary, word):
    def value():
        summary = index(dictionary).summary
        share = fit(dictionary, word)() / summary["usual_fit"]
        return min(share + summary["fit_doubt"] * max(1 - share, 0), 1.5)

    return value


def sense(dictionary, short):
    arrays = index(dictionary).arrays
    own = arrays["short_keys"] == word_keys([short])[0]
    return float(np.max(arrays["expansions"].view(EXPANSION)["share"][own]))


# fmt: off
USAGE_CASES = [
    case("diseases", "trellic mulgosis", "trellic mulgosis", "D:10",
         lone_letters=0, own_name=1, head_like_names=-1, head_like_heads=-1, head_like_words=-1,
         first_like_names=-1, first_like_words=-1, head_fit=-1, idle_frequency=-6, usually_a_unit=0,
         usually_defined=0, usually_a_name=-1, usual_sense=-1, expanded=0,
         proposed_by=COMPILED.index("scan"), misspelled=0, skipped_words=0, skipped_fit=-1,
         skipped_dropped=0, missing_fit=-1, lacks_head=0, extra_head=0),
    case("organs", "the heart", "heart", "U:heart",
         head_like_names=use("organs", "heart", "like_names"),
         head_like_heads=use("organs", "heart", "like_heads"),
         head_like_words=use("organs", "heart", "like_words"),
         first_like_names=use("organs", "heart", "like_names"),
         first_like_words=use("organs", "heart", "like_words"),
         head_fit=head_fit("organs", "heart"),
         idle_frequency=lambda: frequency("heart") - 2.5 * min(head_fit("organs", "heart")(), 1)),
    case("illnesses", "cancer of the breast", "cancer of the breast", "I:2", own_name=0,
         head_like_heads=use("illnesses", "cancer", "like_heads")),
    case("illnesses", "hepatitis A", "hepatitis A", "I:5", lone_letters=1),
    case("genes", "vorexin", "vorexin", "G:3", own_name=0),
    case("genes", "vrx", "vrx", "G:3", own_name=0),
    case("symbols", "after min", "min", "S:MIN",
         usually_a_unit=use("symbols", "min", "after_number")),
    case("illnesses", "Adults with COPD", "COPD", "I:4", expanded=1,
         proposed_by=COMPILED.index("acronyms"),
         usually_defined=lambda: log2(1 + stored("illnesses", "COPD", "definitions")),
         usually_a_name=lambda: sense("illnesses", "COPD"),
         usual_sense=lambda: sense("illnesses", "COPD")),
    case("illnesses", "rheumatiod arthritis", "rheumatiod arthritis", "I:3", misspelled=1),
    case("illnesses", "breast tumor cancer", "breast tumor cancer", "I:2", skipped_words=1,
         skipped_fit=lambda: max(fit("illnesses", word)() for word in TUMOURS)),
    case("variants", "renal benign plovosis", "renal benign plovosis", "V:1",
         skipped_words=1, skipped_dropped=2 / (2 + 3)),
    case("illnesses", "Ebola hemorrhagic rash", "Ebola hemorrhagic", "I:7",
         missing_fit=fit("illnesses", "fever"), lacks_head=1 / 2),
    case("diseases", "trellic glorbic mulgosis frob (TGMF)", "TGMF", "D:10", extra_head=1),
]
SITE_CASES = [
    case("diseases", "trellic mulgosis", "trellic mulgosis", "D:10",
         inner_marks=0, mark_before=6, mark_after=6, longer_score=NONE, shorter_score=NONE,
         in_heading=0, in_caption=0, in_references=0, before_names=-1, after_names=-1,
         previous_fit=-1, next_fit=-1, capitalized_beside=0, after_quantity=0, compared=0,
         known_as_own=0, known_as_other=0, other_kind_follows=0, inside_own_kind=0, inside_gene=0,
         inside_disease=0, inside_other_kind=0, sense_score=1.5),
    case("genes", "an anti-VRX/KLOT2, so", "VRX", "G:3", mark_before=1, mark_after=2,
         sense_score=0.3),
    case("genes", "an anti-VRX/KLOT2, so", "KLOT2", "G:2", mark_before=2, mark_after=4),
    case("genes", "we saw VRX (once)", "VRX", "G:3", mark_before=3, mark_after=5),
    case("genes", "klotin/kinase 2", "klotin/kinase 2", "G:2", inner_marks=1),
    case("diseases", "papillary thyroid carcinoma", "thyroid carcinoma", "D:3", longer_score=2.5,
         shorter_score=0.9),
    case("genes", "title|VRX", "VRX", "G:3", in_heading=1, in_caption=0),
    case("genes", "caption|VRX", "VRX", "G:3", in_heading=0, in_caption=1),
    case("genes", "reference|VRX", "VRX", "G:3", in_references=1),
    case("organs", "the normal heart tissue", "heart", "U:heart",
         before_names=use("organs", "normal", "before_names"), previous_fit=fit("organs", "normal"),
         after_names=use("organs", "tissue", "after_names"), next_fit=fit("organs", "tissue")),
    case("organs", "at the National Heart Institute", "Heart", "U:heart", capitalized_beside=2),
    case("genes", "of 12 VRX", "VRX", "G:3", after_quantity=1),
    case("genes", "VRX = 0.5", "VRX", "G:3", compared=1),
    case("illnesses", "with asthma", "asthma", "I:8", own_kind=DISEASE, known_as_own=1),
    case("illnesses", "tumor necrosis factor alpha", "tumor", "I:1", inside_gene=1,
         inside_other_kind=1),
    case("illnesses", "with hemolytic anemia", "anemia", "I:6", inside_own_kind=1),
    case("symbols", "in HAP1 cells", "HAP1", "S:HAP1", own_kind=GENE, known_as_own=1,
         known_as_other=1, other_kind_follows=1),
    case("symbols", "in Wiskott-Aldrich syndrome", "Wiskott", "S:W", inside_disease=1),
]
# fmt: on
