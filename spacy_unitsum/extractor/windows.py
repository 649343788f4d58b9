"""A document's word pieces in windows that an encoder accepts. Every piece is in exactly one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np


@dataclass(frozen=True)
class Window:
    ids: np.ndarray
    kept: np.ndarray  # True where the encoder's vector is wanted.


def make_windows(
    ids: np.ndarray,
    sentence_starts: Sequence[int],
    size: int,
    specials: tuple[list[int], list[int]],
    mark_sentences: bool,
) -> list[Window]:
    """Fill windows of `size` with whole sentences, and cut only a sentence longer than that.

    The special tokens go around each window or, with `mark_sentences`, around each sentence.
    """
    extra = sum(map(len, specials))
    room = size - extra
    windows: list[list[np.ndarray]] = []
    used = size
    for start, end in pairwise(sorted({0, *sentence_starts, len(ids)})):
        for part in np.array_split(ids[start:end], -((start - end) // room)):
            cost = len(part) + extra * mark_sentences
            if used + cost > size:
                windows.append([])
                used = 0 if mark_sentences else extra
            windows[-1].append(part)
            used += cost
    return [_wrap(w if mark_sentences else [np.concatenate(w)], *specials) for w in windows]


def _wrap(parts: Sequence[np.ndarray], prefix: list[int], suffix: list[int]) -> Window:
    runs = [run for part in parts for run in (prefix, part, suffix)]
    kept = np.repeat([False, True, False] * len(parts), [len(run) for run in runs])
    return Window(np.concatenate(runs).astype(np.int64), kept)
