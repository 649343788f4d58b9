"""Terms: a text's words as ROUGE counts them, whatever its tokens are.

Saved Docs hold a score for each term, so what counts as one is part of the saved format.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from nltk.stem.porter import PorterStemmer
from spacy.lang.en.stop_words import STOP_WORDS

_TERM = re.compile(r"[^\W_]+")
_STEMMER = PorterStemmer()


@dataclass(frozen=True)
class Terms:
    stems: list[str]
    starts: np.ndarray
    ends: np.ndarray


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _STEMMER.stem(word) if 3 < len(word) < 50 else word.lower()


def is_content(stem: str) -> bool:
    return len(stem) > 1 and stem not in _stop_stems()


@cache
def _stop_stems() -> frozenset[str]:
    return frozenset(
        map(_stem, {*STOP_WORDS, "said", "says", "told", "year", "new", "people", "ve", "ll"})
    )


def find_terms(text: str) -> Terms:
    matches = list(_TERM.finditer(text))
    starts, ends = np.array([match.span() for match in matches], np.int64).reshape(-1, 2).T
    return Terms([_stem(match[0]) for match in matches], starts, ends)


def bigrams(stems: list[str]) -> list[str]:
    """For each term, the bigram that ends in it. The first term's begins with a space."""
    return [f"{before} {stem}" for before, stem in zip(["", *stems], stems, strict=False)]
