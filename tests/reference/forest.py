"""A plain twin of the kernel's walk through boosted trees."""


def score(features, thresholds, leaves, row):
    """Each argument but `row` has one list for each tree. Node 1 is the root."""
    total = 0.0
    for asked, limits, values in zip(features, thresholds, leaves, strict=True):
        node = 1
        while node < len(values):
            node = 2 * node + 1 if row[asked[node]] > limits[node] else 2 * node
        total += values[node - len(values)]
    return total
