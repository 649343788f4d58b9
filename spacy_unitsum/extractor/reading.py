"""What the network is given of a document, besides its word pieces."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.tokens import Doc

from ..pieces import Pieces
from ..terms import Terms, bigrams, find_terms
from ..units.layout import Unit, read_units, units_at

TERM_FEATURES = 5


@dataclass(frozen=True)
class Reading:
    text: str
    units: list[Unit]
    terms: Terms

    @classmethod
    def of(cls, doc: Doc) -> "Reading":
        text = doc.text
        return cls(text, read_units(doc), find_terms(text))

    def part(self, first: int, end: int) -> "Reading":
        """The units `first` to `end` as a document of their own, without their links."""
        start = self.units[first].start if first else 0
        stop = self.units[end].start if end < len(self.units) else len(self.text)
        number = self.units[first].sentence
        units = [
            replace(
                u, start=u.start - start, end=u.end - start, sentence=u.sentence - number, links=[]
            )
            for u in self.units[first:end]
        ]
        own = slice(*np.searchsorted(self.terms.starts, [start, stop]))
        terms = self.terms
        return Reading(
            self.text[start:stop],
            units,
            Terms(terms.stems[own], terms.starts[own] - start, terms.ends[own] - start),
        )

    def sentence_starts(self) -> list[int]:
        return sorted({unit.sentence: unit.start for unit in reversed(self.units)}.values())

    def unit_at(self, offsets: np.ndarray) -> np.ndarray:
        return units_at(self.units, offsets)

    def term_of(self, pieces: Pieces) -> np.ndarray:
        """The index of each piece's term; -1 for a piece outside all, such as punctuation."""
        term = np.searchsorted(self.terms.starts, pieces.ends) - 1
        return np.where(np.append(self.terms.ends, 0)[term] > pieces.starts, term, -1)

    def term_features(self) -> np.ndarray:
        """Small whole numbers for each term: how often it and its bigram occur in the whole text,
        how often they have come before, and its place in its sentence."""
        stems = self.terms.stems
        sentence = np.array([unit.sentence for unit in self.units])[self.unit_at(self.terms.starts)]
        place = np.arange(len(stems)) - np.searchsorted(sentence, sentence)
        return bucket(np.array([*_counts(stems), *_counts(bigrams(stems)), place]).T)


def bucket(counts: np.ndarray) -> np.ndarray:
    """Counts on a logarithmic scale of 16 steps: exact up to 4, and alike from 63 on."""
    return np.searchsorted([1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 38, 48, 63], counts, "right")


def _counts(items: Sequence[str]) -> tuple[list[int], list[int]]:
    seen: Counter[str] = Counter()
    before = []
    for item in items:
        before.append(seen[item])
        seen[item] += 1
    return [seen[item] for item in items], before
