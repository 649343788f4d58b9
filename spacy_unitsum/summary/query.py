"""Scores steered toward a query, by its words alone: no model runs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..terms import Terms, find_terms, is_content
from ..units.layout import Unit, units_at
from .scores import Scores

_REACH = 0.8  # What a match counts for one sentence away, as a share.
_FOCUS = 3.0  # The power of its relevance by which a sentence's scores are scaled.
_BONUS = 3.0  # Expected matches added for the query's rarest word.


def steer(scores: Scores, units: Sequence[Unit], terms: Terms, query: str) -> Scores:
    """Favour the query's words, and the stretches of text around them.

    A query that shares no word with the text changes nothing.
    """
    stems = find_terms(query).stems
    wanted = {
        stem: i for i, stem in enumerate(dict.fromkeys([*filter(is_content, stems)] or stems))
    }
    word = np.array([wanted.get(stem, -1) for stem in terms.stems], dtype=np.int64)
    hit = word >= 0
    if not hit.any():
        return scores
    sentence_of_unit = np.array([unit.sentence for unit in units])
    unit = units_at(units, terms.starts)
    sentence, count = sentence_of_unit[unit], int(sentence_of_unit[-1]) + 1
    holders, words = np.unique([sentence[hit], word[hit]], axis=1)
    rarity = np.log1p(count / np.bincount(words, minlength=len(wanted)).clip(1))
    own = np.bincount(holders, rarity[words], count)
    around = _spread(own) / _spread(np.ones(count))
    weight = (own / own.max() + 2 * around / around.max()) ** _FOCUS
    weight /= weight.max()
    bonus = np.where(hit, _BONUS * rarity[word] / rarity[words].max(), 0) / len(set(words)) ** 0.5

    def scaled(values: list[float] | None, extra: np.ndarray | int) -> list[float] | None:
        return None if values is None else ((np.array(values) + extra) * weight[sentence]).tolist()

    salience = np.array(scores.salience) + np.bincount(unit, bonus, len(units)) / _BONUS
    return replace(
        scores,
        salience=(salience * weight[sentence_of_unit]).tolist(),
        unigram=scaled(scores.unigram, bonus),
        bigram=scaled(scores.bigram, 0),
    )


def _spread(values: np.ndarray) -> np.ndarray:
    return np.convolve(values, _REACH ** np.abs(np.arange(-20, 21)))[20:-20]
