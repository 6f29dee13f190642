"""Which of the links and sites that the kernel finds in a document its labels bear out."""

from collections import defaultdict

import numpy as np

from onoma.index import Index
from onoma.index.packing import Array
from onoma.matching.best import Examined
from onoma.training.examples import Example


def label_links(index: Index, example: Example, seen: Examined) -> tuple[Array, Array]:
    """A link is right if its concept is listed and, where that has spans, a site is on one.

    Also gives the sites that are mentions of anything.
    """
    forms, starts, ends = seen.sites.T[:3]
    right, site_right = np.zeros(len(seen.links), bool), np.zeros(len(forms), bool)
    for concept, spans in _spans(index, example).items():
        site_right |= ((starts == spans[:, :1]) & (ends == spans[:, 1:])).any(axis=0)
        for link in np.flatnonzero(seen.links["concept"] == concept):
            own = np.flatnonzero(forms == seen.links["form"][link])
            if len(spans):
                own = own[((starts[own] < spans[:, 1:]) & (ends[own] > spans[:, :1])).any(axis=0)]
            right[link], site_right[own] = len(own) > 0, True
    return right, site_right


def label_sites(index: Index, example: Example, seen: Examined) -> tuple[Array, Array]:
    """For each hopeful site, whether it is right, and whether the labels can tell.

    Of the sites with a span's concept, the one that fits the span best is right. That is the
    exact one if there is any; if not, the concept would be lost without the next best.
    """
    _, starts, ends, links = seen.sites[seen.hopeful].T
    concepts = seen.links["concept"][links]
    right = np.zeros(len(links), bool)
    judged = np.full(len(links), bool(example.document.spans or not example.ids))
    for concept, spans in _spans(index, example).items():
        own = np.flatnonzero(concepts == concept)
        if not len(spans):
            judged[own] = False
        elif len(own):
            shared = np.minimum(ends[own], spans[:, 1:]) - np.maximum(starts[own], spans[:, :1])
            whole = np.maximum(ends[own], spans[:, 1:]) - np.minimum(starts[own], spans[:, :1])
            fits = shared / whole
            right[own] = ((fits == fits.max(axis=1, keepdims=True)) & (fits > 0)).any(axis=0)
    return right, judged


def _spans(index: Index, example: Example) -> dict[int | None, Array]:
    """The start and end of each listed concept's spans."""
    places = defaultdict(list)
    for span in example.document.spans:
        for identifier in span.ids:
            places[identifier].append((span.start, span.end))
    return {index.position(i): np.array(places[i], int).reshape(-1, 2) for i in example.ids}
