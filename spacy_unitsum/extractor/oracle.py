"""Oracle labels: the units that, taken greedily, best match a reference summary."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..terms import find_terms
from ..units.layout import closure
from .reading import Reading


def oracle(reading: Reading, reference: str, orders: Sequence[int] = (2,)) -> list[int]:
    """Add units, each with those it depends on, while the summed ROUGE-N F1 of `orders` rises.

    The paper's labels use ROUGE-2 alone. Orders are 1 and 2.
    """
    if not set(orders) <= {1, 2}:
        raise ValueError(f"The oracle's orders are 1 and 2, not {list(orders)}.")
    units = reading.units
    wanted = find_terms(reference).stems
    targets: dict[int, Counter] = {1: Counter(wanted), 2: Counter(pairwise(wanted))}
    bounds = np.searchsorted(reading.terms.starts, [unit.start for unit in units]).tolist()
    stems = [reading.terms.stems[a:b] for a, b in pairwise([*bounds, None])]
    # Only a unit's n-grams that the reference has can ever match.
    hits: dict[int, list[list]] = {
        n: [[g for g in (s if n == 1 else pairwise(s)) if g in targets[n]] for s in stems]
        for n in orders
    }

    def score(selection: set[int]) -> float:
        ordered = [i for i in sorted(selection) if stems[i]]
        size = sum(len(stems[i]) for i in ordered)
        total = 0.0
        for n in orders:
            grams = [gram for i in ordered for gram in hits[n][i]]
            if n == 2:
                grams += [(stems[a][-1], stems[b][0]) for a, b in pairwise(ordered)]
            matched = sum(min(count, targets[n][gram]) for gram, count in Counter(grams).items())
            total += 2 * matched / max(size + len(wanted) - 2 * (n - 1), 1)
        return total

    chosen: set[int] = set()
    while True:
        options = (chosen | closure(units, i, chosen) for i in range(len(units)) if i not in chosen)
        best = max([chosen, *options], key=score)
        if best is chosen:
            return sorted(chosen)
        chosen = best
