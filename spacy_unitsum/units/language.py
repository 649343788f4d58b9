"""Whether text is English, by its commonest words."""

import re
from collections.abc import Sequence

from .safe.lexicon import word_set

_ENGLISH = word_set(
    "the of and to is was were are has have had that which who with for from by at on it he she "
    "they his her their will would been after an this we you said"
)
_FOREIGN = word_set(
    "de la el le les des du et est une que qui y los las del por para con una der das und ist "
    "nicht ein eine von mit den o os do da dos não um uma em foi il che di è het een van och att"
)


def is_english(words: Sequence[str]) -> bool:
    """Whether lower-cased words are plainly English."""
    english, foreign = _counts(words)
    return english > foreign


def is_foreign(text: str) -> bool:
    """Whether a text is plainly not English. A short one may be neither."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    english, foreign = _counts(words)
    letters = "".join(words)
    other_script = 2 * sum(letter > "\u024f" for letter in letters) > len(letters)
    return other_script or foreign > english + 1 or 30 * english + 12 < len(words)


def _counts(words: Sequence[str]) -> list[int]:
    return [sum(word in listed for word in words) for listed in (_ENGLISH, _FOREIGN)]
