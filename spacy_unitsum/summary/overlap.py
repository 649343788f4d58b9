"""The search for the selection with the best expected overlap with a reference summary.

ROUGE F1 is twice the matches over the two summaries' lengths together. The search adds units in
order of their expected matches a term, for as long as that ratio rises.
"""

import heapq
from dataclasses import dataclass

import numpy as np

from ..terms import bigrams, find_terms
from .draft import Draft
from .scores import Scores

# The share of the best expected overlap that a summary with a better first line must reach.
_GOOD_ENOUGH = 0.95


@dataclass(frozen=True)
class OverlapSelector:
    """`docs/extractor.md` explains the settings."""

    bigram_weight: float
    repeat: float
    length_scale: float
    line_cost: float
    starts: int

    def select(self, draft: Draft, scores: Scores) -> set[int]:
        if scores.length is None:
            raise ValueError(
                "The overlap selector needs an extractor with the overlap head or the phrase head. "
                "With the paper's head, use unitsum.paper_selector.v1."
            )
        search = _Search(self, draft, scores, scores.length * self.length_scale)
        # The best first step is not always part of the best summary, so several are tried. In a
        # long summary the first step hardly matters.
        is_long = (draft.limit.words or 0) > 300 or (draft.limit.sentences or 0) > 12
        starts = 1 if is_long else self.starts
        score, chosen = search.best(starts, strict=False)
        if chosen and not draft.opens_well(chosen):
            other_score, other = search.best(starts, strict=True)
            return other if other and other_score >= _GOOD_ENOUGH * score else chosen
        return chosen


class _Search:
    # Once the best move no longer fits, what still fits is not worth taking at any price.
    FILL = 0.5

    def __init__(
        self, settings: OverlapSelector, draft: Draft, scores: Scores, length: float
    ) -> None:
        self.settings, self.draft, self.length = settings, draft, length
        terms = find_terms(draft.text)
        ids: dict[str, int] = {}
        grams = [ids.setdefault(g, len(ids)) for g in [*terms.stems, *bigrams(terms.stems)]]
        pairs = np.array(grams, dtype=np.int64).reshape(2, -1).T
        values = np.array([scores.unigram, scores.bigram]).T * [1, settings.bigram_weight]
        bounds = np.searchsorted(terms.starts, [unit.start for unit in draft.units[1:]])
        self.grams = [part.ravel().tolist() for part in np.split(pairs, bounds)]
        self.values = [part.ravel().tolist() for part in np.split(values, bounds)]
        self.queue = [(-self.rate(draft, draft.move(i), {}), i) for i in draft.candidates()]
        self.queue.sort()
        self.dependents: list[list[int]] = [[] for _ in draft.units]
        for _, i in self.queue:
            for link in draft.units[i].links:
                self.dependents[link].append(i)

    def gain(self, move: set[int], worth: dict[int, float]) -> tuple[float, dict[int, float]]:
        """The move's expected matches, and what a further mention of its n-grams would be worth."""
        total = 0.0
        after: dict[int, float] = {}
        repeat = self.settings.repeat
        for i in sorted(move):
            for gram, value in zip(self.grams[i], self.values[i], strict=True):
                factor = after[gram] if gram in after else worth.get(gram, 1.0)
                total += value * factor
                after[gram] = factor * repeat
        return total, after

    def size(self, move: set[int]) -> int:
        return sum(len(self.grams[i]) for i in move) // 2

    def rate(self, draft: Draft, move: set[int], worth: dict[int, float]) -> float:
        cost = self.size(move) + self.settings.line_cost * draft.new_sentences(move)
        return self.gain(move, worth)[0] / max(cost, 1)

    def best(self, starts: int, strict: bool) -> tuple[float, set[int]]:
        """With `strict`, the first line must be one that can open a summary."""
        openings: list[set[int]] = []
        for _, i in self.queue:
            move = self.draft.move(i)
            allowed = not strict or self.draft.opens_well(move)
            if allowed and move not in openings and self.draft.fits(move):
                openings.append(move)
                if len(openings) == starts:
                    break
        runs = (self.run(opening, strict) for opening in openings)
        return max(runs, key=lambda run: run[0], default=(0, set()))

    def run(self, opening: set[int], strict: bool) -> tuple[float, set[int]]:
        """Complete a summary greedily. Rates only fall as it grows, except those of units whose
        links have been chosen, so an entry in the queue is rated again only when it comes up."""
        draft, queue = self.draft.blank(), list(self.queue)
        limit = draft.limit
        worth: dict[int, float] = {}
        too_early: set[int] = set()  # They wait for an earlier line to be chosen.
        matches, size, floor = 0.0, 0, 0.0

        def take(move: set[int]) -> None:
            nonlocal matches, size
            gain, after = self.gain(move, worth)
            matches, size = matches + gain, size + self.size(move)
            worth.update(after)
            draft.add(move)
            freed = {i for i in too_early if i > draft.first}
            too_early.difference_update(freed)
            for i in freed.union(*(self.dependents[unit] for unit in move)) - draft.chosen:
                heapq.heappush(queue, (-self.rate(draft, draft.move(i), worth), i))

        take(opening)
        while queue:
            bound, i = heapq.heappop(queue)
            owed = len(draft.lines) < (limit.sentences or 0)
            threshold = floor if limit.words is not None else matches / (size + self.length)
            if -bound < threshold and not owed:
                break
            if not (move := draft.move(i)):
                continue
            rate = self.rate(draft, move, worth)
            if rate < -bound:
                heapq.heappush(queue, (-rate, i))
            elif strict and not draft.opens_well(move):
                too_early.add(i)
            elif not draft.fits(move):
                floor = floor or self.FILL * rate
            elif rate >= threshold or (owed and draft.new_sentences(move)):
                take(move)
        return matches if limit.words is not None else matches / (size + self.length), draft.chosen
