"""Full stops that the tokenized corpus has where a Daily Mail line was wrapped: `his . native`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise

_EVIDENT = re.compile(r" (?:the|a|an|of|and|his|their|,) \. [a-z]")
_STOP = re.compile(r"(?<!\S)(\S+) \.(?= (\S+))")
_CLEAN_TEXTS = 5000
_WRAPS_PER_GAP = 0.02  # In a story that has any. Set low, as a lost stop is the worse fault.


class StrayStops:
    """Word-pair counts of the texts that have no stray stop, to judge those of the others by."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.words: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()
        clean = (text for text in texts if text.islower() and not _EVIDENT.search(text))
        for words in map(str.split, islice(clean, _CLEAN_TEXTS)):
            self.words.update(words)
            self.pairs.update(pairwise(words))
        self.total = self.words.total()

    def remove(self, text: str) -> str:
        if not (self.words["."] and text.islower() and _EVIDENT.search(text)):
            return text
        return _STOP.sub(lambda m: m[1] if self._is_stray(m[1], m[2]) else m[0], text)

    def _is_stray(self, before: str, after: str) -> bool:
        joined = _WRAPS_PER_GAP * self._chance(before, after)
        return joined > self._chance(before, ".") * self._chance(".", after)

    def _chance(self, before: str, after: str) -> float:
        """Of `after` next to `before`, smoothed towards that of `after` anywhere."""
        anywhere = (self.words[after] + 1) / self.total
        return (self.pairs[before, after] + 30 * anywhere) / (self.words[before] + 30)
