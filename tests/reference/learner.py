"""A plain twin of the paper's learner, on a list of lower-case names for each concept.

It keeps candidate counts up to date, but recounts the dictionary for every rule that it tries.
"""

from collections import Counter
from itertools import combinations


def learn(dictionary, *, count=100, alpha=0.1):
    """The rules, as pairs of old and new text."""
    counts = Counter(edit for names in dictionary for edit in candidates(names))
    cost = complexity(dictionary, alpha)
    rules, failed = [], set()
    while len(rules) < count:
        for old, new in most_frequent_first(counts, failed):
            rewritten = [[name.replace(old, new) for name in names] for names in dictionary]
            if (lower := complexity(rewritten, alpha)) < cost:
                break
            failed.add((old, new))
        else:
            break
        for before, after in zip(dictionary, rewritten, strict=True):
            if before != after:
                counts.subtract(candidates(before))
                counts.update(candidates(after))
        rules.append((old, new))
        dictionary, cost = rewritten, lower
    return rules


def most_frequent_first(counts, failed):
    for level in sorted(set(counts.values()) - {0}, reverse=True):
        tied = [edit for edit, count in counts.items() if count == level]
        yield from sorted(set(tied) - failed)


def candidates(names):
    return [candidate(one, other) for one, other in combinations(set(names), 2)]


def candidate(one, other):
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return (one, other) if (len(one), one) > (len(other), other) else (other, one)


def complexity(dictionary, alpha):
    owners = Counter(name for names in dictionary for name in set(names))
    entries = [name for names in dictionary for name in names]
    ambiguity = sum(owners[name] for name in entries) / len(entries)
    variability = owners.total() / len(dictionary)
    return ambiguity * variability**alpha
