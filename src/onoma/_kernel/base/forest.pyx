"""Boosted trees, all complete and of one depth, so that walking them takes no branch."""

import numpy as np

from libc.stdint cimport int32_t


cdef extern from "wide_walk.h" nogil:
    bint is_wide "onoma_is_wide" ()
    void wide_walk "onoma_wide_walk" (const float*, int, const float*, const int32_t*, float*, int)


cdef enum:
    LEAVES = 32
    WIDE = 16
    # Fewer rows than this are quicker one by one.
    FEWEST_WIDE = 4
    FARTHEST_ROW = 1 << 28

cdef bint IS_WIDE = is_wide()

cdef Split _split
SPLIT = np.asarray(<Split[:1]> &_split).dtype


cdef class Forest:
    """Node n of a tree has children 2n and 2n + 1, and its root is node 1."""

    def __init__(self, features, thresholds, leaves, int width):
        if not features.shape == thresholds.shape == leaves.shape == (len(leaves), LEAVES):
            raise ValueError("the trees are not complete")
        self.size = -(-len(leaves) // <object> LANES) * LANES
        self.width = width
        # The walk checks no index, so it reads a private copy that is checked here once.
        splits = np.zeros((self.size + 1, LEAVES), SPLIT)
        values = np.zeros((self.size + 1, LEAVES), np.float32)
        splits["feature"][:len(leaves)], splits["threshold"][:len(leaves)] = features, thresholds
        values[:len(leaves)] = leaves
        if splits["feature"].max() >= width or not np.isfinite(values).all():
            raise ValueError("a tree asks for a feature that does not exist, or has no value")
        self.splits, self.leaves = splits.ravel(), values.ravel()
        if IS_WIDE:
            parts = [splits["feature"].copy().view(np.float32), splits["threshold"], values]
            self.trees = np.hstack(parts).ravel()

    cdef float score(self, const float* row) noexcept nogil:
        cdef float total = 0
        self.add_scores(&row, &total, 1)
        return total

    cdef void add_scores(self, const float** rows, float* totals, int count) noexcept nogil:
        """The rows lie in one array, in order. All pass through a few trees before the next."""
        cdef const Split* splits = &self.splits[0]
        cdef const float* leaves = &self.leaves[0]
        cdef Py_ssize_t n, first = 0
        cdef int32_t offsets[WIDE]
        cdef int some
        while IS_WIDE and count >= FEWEST_WIDE:
            some = min(count, WIDE)
            if not 0 <= rows[some - 1] - rows[0] < FARTHEST_ROW:
                break
            for n in range(some):
                offsets[n] = rows[n] - rows[0]
            wide_walk(&self.trees[0], self.size, rows[0], offsets, totals, some)
            rows, totals, count = rows + some, totals + some, count - some
        while count and first < self.size * LEAVES:
            for n in range(count):
                totals[n] += _walk(splits + first, leaves + first, rows[n])
            first += LANES * LEAVES

    def predict(self, const float[:, ::1] rows):
        if rows.shape[1] < self.width:
            raise ValueError("the rows lack features")
        scores = np.zeros(rows.shape[0], np.float32)
        cdef float[::1] view = scores
        cdef const float* some[WIDE]
        cdef Py_ssize_t n
        with nogil:
            for n in range(rows.shape[0]):
                some[n % WIDE] = &rows[n, 0]
                if n % WIDE == WIDE - 1 or n + 1 == rows.shape[0]:
                    self.add_scores(some, &view[n - n % WIDE], n % WIDE + 1)
        return scores


cdef inline float _walk(const Split* splits, const float* leaves, const float* row) noexcept nogil:
    cdef const Split* split
    cdef Py_ssize_t nodes[LANES]
    cdef Py_ssize_t lane
    cdef float total = 0
    for lane in range(LANES):
        nodes[lane] = 1
    for _ in range(DEPTH):
        for lane in range(LANES):
            split = &splits[lane * LEAVES + nodes[lane]]
            nodes[lane] = 2 * nodes[lane] + (row[split.feature] > split.threshold)
    for lane in range(LANES):
        total += leaves[(lane - 1) * LEAVES + nodes[lane]]
    return total
