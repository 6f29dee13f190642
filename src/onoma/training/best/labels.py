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


def judge_links(
    index: Index, example: Example, seen: Examined, partial: bool
) -> tuple[Array, Array]:
    """For each link, whether it is right, and whether the labels can tell.

    Of a listed concept's links, those that fit a span best are right, or without spans the
    likeliest. Partial labels speak only against the other senses of those.
    """
    forms, starts, ends = seen.sites.T[:3]
    right, unsure = np.zeros((2, len(seen.links)), bool)
    for concept, spans in _spans(index, example).items():
        own = np.flatnonzero((seen.links["concept"] == concept) & (seen.links["named"] >= 0))
        sites = np.flatnonzero(np.isin(forms, seen.links["form"][own]))
        if len(own) and len(spans):
            fits = _fits(starts[sites], ends[sites], spans)
            best = ((fits == fits.max(axis=1, keepdims=True)) & (fits > 0)).any(axis=0)
            right[own] = np.isin(seen.links["form"][own], forms[sites[best]])
            unsure[own] = np.isin(seen.links["form"][own], forms[sites[(fits > 0).any(axis=0)]])
        elif len(own):
            right[own[seen.links["logit"][own].argmax()]], unsure[own] = True, True
    judged = np.isin(seen.links["form"], seen.links["form"][right]) if partial else True
    return right, right | (judged & ~unsure)


def _fits(starts: Array, ends: Array, spans: Array) -> Array:
    """For each span and site, the share of the two that they have in common, or less than none."""
    shared = np.minimum(ends, spans[:, 1:]) - np.maximum(starts, spans[:, :1])
    fits: Array = shared / (np.maximum(ends, spans[:, 1:]) - np.minimum(starts, spans[:, :1]))
    return fits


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
            fits = _fits(starts[own], ends[own], spans)
            right[own] = ((fits == fits.max(axis=1, keepdims=True)) & (fits > 0)).any(axis=0)
    return right, judged


def _spans(index: Index, example: Example) -> dict[int | None, Array]:
    """The start and end of each listed concept's spans."""
    places = defaultdict(list)
    for span in example.document.spans:
        for identifier in span.ids:
            places[identifier].append((span.start, span.end))
    return {index.position(i): np.array(places[i], int).reshape(-1, 2) for i in example.ids}
