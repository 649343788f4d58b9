"""Lower-cased, tokenized stories made to look as published, for an encoder that reads case."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice, pairwise

from .spacing import undo_plain_tokens

_WORD = re.compile(r"[^\W\d_]+")
# A full stop that is a token of its own, unlike that of an abbreviation.
_AFTER_STOP = re.compile(r"""(?:^|\s[.?!]\s|\s--\s)["'‘’“”(\s]*$""")
_MAY_OPEN = re.compile(r"""[.?!:]["')]*\s|\s["']$|--|\n""")
_PAIR_WEIGHT = 3.0
_TEXTS = 5000


class Casing:
    """How cased texts write each word inside a sentence, alone and beside its neighbours."""

    def __init__(self, texts: Iterable[str]) -> None:
        # Keyed by the lower-cased word, with its left or right neighbour or with neither.
        self.forms: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        for text in islice(texts, _TEXTS):
            words = list(_WORD.finditer(text))
            for (before, word), (_, after) in pairwise(pairwise(words)):
                if not _MAY_OPEN.search(text[before.end() : word.start()]):
                    for key in _keys(before[0].lower(), word[0].lower(), after[0].lower()):
                        self.forms[key][word[0]] += 1
        if not self.forms:
            raise ValueError("Restoring case needs some cased stories among the splits.")

    def restore(self, text: str) -> str:
        if not text.islower():
            return text
        words = ["", *_WORD.findall(text), ""]
        parts = []
        gaps = _WORD.split(text)
        for i, gap in enumerate(gaps[:-1]):
            form = self._form(*words[i : i + 3])
            opens = _AFTER_STOP.search(gap if i == 0 else "x" + gap)
            parts += [gap, form[0].upper() + form[1:] if opens else form]
        return undo_plain_tokens("".join([*parts, gaps[-1]]))

    def _form(self, before: str, word: str, after: str) -> str:
        votes: defaultdict[str, float] = defaultdict(float)
        for key, weight in zip(_keys(before, word, after), (1, *[_PAIR_WEIGHT] * 2), strict=True):
            counts = self.forms.get(key, Counter())
            for form, count in counts.items():
                votes[form] += weight * count / (counts.total() + 1)
        # A word that thousands of stories lack is most often a name.
        return max(votes, key=votes.__getitem__, default=word.capitalize())


def _keys(before: str, word: str, after: str) -> list[tuple[str, str, str]]:
    return [("", word, ""), (before or " ", word, ""), ("", word, after or " ")]
