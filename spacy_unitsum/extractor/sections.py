"""A document as sections that are scored apart.

The model has learned from news, where what matters comes first. Given a report or several stories
as one text it would draw on the first page alone, so each section is read as a story of its own.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from ..terms import is_content
from .reading import Reading

# In words other than stop words, of which a news story has about 350.
_SHORTEST = 70
_WHOLE_UP_TO = 1200
_LONGEST = 500  # Of the sections of a text that is longer than that.
_WINDOW = 150
# Two stretches less alike than this are on different subjects.
_UNRELATED = 0.075


def sections(reading: Reading) -> list[Reading]:
    """Cut between the sentences whose surroundings share the fewest words."""
    sentence_of_unit = np.array([unit.sentence for unit in reading.units])
    content = [i for i, stem in enumerate(reading.terms.stems) if is_content(stem)]
    if len(content) < 2 * _SHORTEST:
        return [reading]
    sentence = sentence_of_unit[reading.unit_at(reading.terms.starts[content])]
    count = int(sentence_of_unit[-1]) + 1
    before = np.searchsorted(sentence, np.arange(count + 1))
    likeness = _likeness([reading.terms.stems[i] for i in content], before)
    longest = _LONGEST if len(content) > _WHOLE_UP_TO else _WHOLE_UP_TO
    cuts, waiting = [0, count], [(0, count)]
    while waiting:
        start, end = waiting.pop()
        low, high = np.searchsorted(before, [before[start] + _SHORTEST, before[end] - _SHORTEST])
        if low < high:
            cut = int(low + likeness[low:high].argmin())
            if likeness[cut] < _UNRELATED or before[end] - before[start] > longest:
                cuts.append(cut)
                waiting += [(start, cut), (cut, end)]
    bounds = np.searchsorted(sentence_of_unit, sorted(cuts)).tolist()
    return [reading] if len(cuts) == 2 else [reading.part(*pair) for pair in pairwise(bounds)]


def _likeness(stems: list[str], gaps: np.ndarray) -> np.ndarray:
    """For each position in `gaps`, the cosine between the counts of the stems on its two sides."""
    ids: dict[str, int] = {}
    columns = np.array([ids.setdefault(stem, len(ids)) for stem in stems])

    def counts(offsets: np.ndarray) -> sparse.csr_array:
        positions = gaps[:, None] + offsets
        inside = (positions >= 0) & (positions < len(stems))
        cells = (inside.nonzero()[0], columns[positions[inside]])
        return sparse.csr_array((np.ones(inside.sum()), cells), shape=(len(gaps), len(ids)))

    left, right = counts(np.arange(-_WINDOW, 0)), counts(np.arange(_WINDOW))
    sizes = np.sqrt((left * left).sum(1) * (right * right).sum(1))
    return (left * right).sum(1) / np.maximum(sizes, 1)
