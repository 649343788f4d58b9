"""CKY decoding for a batch of charts, with one array operation for each span length."""

import numpy as np


def best_splits(scores: np.ndarray) -> np.ndarray:
    """The length of the left child of each span's best subtree.

    Both arrays are indexed `[sentence, start, length]`. Padding does no harm: a span's best split
    depends only on the cells inside it.
    """
    _, size, _ = scores.shape
    by_start = scores.copy()
    by_end = np.zeros((len(scores), size + 1, size + 1), dtype=scores.dtype)
    by_end[:, 1:, 1] = scores[:, :, 1]
    splits = np.zeros(scores.shape, dtype=np.int32)
    for length in range(2, size + 1):
        count = size - length + 1
        options = by_start[:, :count, 1:length] + by_end[:, length:, length - 1 : 0 : -1]
        splits[:, :count, length] = options.argmax(-1) + 1
        by_start[:, :count, length] += options.max(-1)
        by_end[:, length:, length] = by_start[:, :count, length]
    return splits


def best_spans(splits: np.ndarray, size: int) -> list[tuple[int, int]]:
    """The `(start, length)` spans of one sentence's best binary tree, parents first."""
    spans = []
    stack = [(0, size)]
    while stack:
        start, length = stack.pop()
        spans.append((start, length))
        if length > 1:
            left = int(splits[start, length])
            stack += [(start + left, length - left), (start, left)]
    return spans
