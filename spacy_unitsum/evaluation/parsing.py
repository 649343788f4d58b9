"""A parser against gold trees: labelled brackets, and the paper's unit boundaries."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import nltk

from ..corpora.tree_styles import PUNCTUATION_TAGS
from ..units.paper import paper_chunks
from ..units.parser import Parser, Sentence
from ..units.tree import Node, from_nltk


def score_parser(parser: Parser, trees: Sequence[nltk.Tree], fast: bool = True) -> dict[str, float]:
    """F1 in percent, on gold words. A sentence too long to parse counts as one with no brackets."""
    sentences = [Sentence.spaced(tree.leaves()) for tree in trees]
    brackets, boundaries = _Tally(), _Tally()
    for tree, sentence, parsed in zip(trees, sentences, parser.trees(sentences, fast), strict=True):
        gold = from_nltk(tree)
        parsed = parsed or Node("TOP", 0, gold.end)
        # Positions are counted in words other than punctuation.
        position = [0, *accumulate(tag not in PUNCTUATION_TAGS for tag in gold.tags())]
        brackets.add(*(_brackets(t, position) for t in (gold, parsed)))
        boundaries.add(*(_boundaries(t, sentence.words, position) for t in (gold, parsed)))
    return {"bracket_f1": brackets.f1(), "unit_boundary_f1": boundaries.f1()}


def _brackets(tree: Node, position: Sequence[int]) -> Counter:
    return Counter(
        (position[node.start], position[node.end], "ADVP" if node.label == "PRT" else node.label)
        for node in tree.walk()
        if node.children and node is not tree and position[node.start] < position[node.end]
    )


def _boundaries(tree: Node, words: Sequence[str], position: Sequence[int]) -> Counter:
    return Counter({position[start] for start, _, _ in paper_chunks(tree, words)[1:]})


class _Tally:
    matched = total = 0

    def add(self, gold: Counter, predicted: Counter) -> None:
        self.matched += (gold & predicted).total()
        self.total += gold.total() + predicted.total()

    def f1(self) -> float:
        return round(200 * self.matched / max(self.total, 1), 2)
