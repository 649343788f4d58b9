"""What a training corpus says of each word: how often it is capitalized, and its usual tag."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import numpy
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from .words import LOWER, TITLE, UPPER, describe

TAGS = sorted(IDS)
CASINGS = 16
# A rarer word is left out, so that training meets unknown words as often as use does.
_FEWEST_DOCUMENTS = 2

# Tables by entry. "Common" words have a capital only at the start of a sentence or in a heading.
_TAG = numpy.repeat(TAGS, CASINGS)
_CASING = numpy.tile(numpy.arange(CASINGS), len(TAGS))
IS_UNSEEN = _CASING < 2
IS_COMMON = ~IS_UNSEEN & (_CASING < 6)
IS_VERB = numpy.isin(_TAG, ["VERB", "AUX"])
IS_LINK = numpy.isin(_TAG, ["ADP", "CCONJ", "SCONJ", "DET"])
IS_OPENER = IS_COMMON & (IS_LINK | numpy.isin(_TAG, ["PRON", "ADV", "AUX"]))


def _casing(lower: int, capitalized: int) -> int:
    seen = lower + capitalized
    if not seen:
        return 1
    share = sum(capitalized / seen > step for step in (0.01, 0.1, 0.4, 0.8, 0.97))
    return 2 + 2 * share + (seen >= 5)


def build_lexicon(docs: Iterable[Doc]) -> dict[str, int]:
    """Each word's entry, `CASINGS * tag + casing`, which is never zero."""
    documents: Counter[str] = Counter()
    kinds: dict[str, Counter[int]] = defaultdict(Counter)
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    described = cache(describe)
    for doc in docs:
        forms, inside = set(), False
        for token in doc:
            form, word = described(token.text)
            forms.add(form)
            if inside and not token.is_sent_start:
                kinds[form][word.kind] += 1
            if token.tag_ in IDS:
                tags[form][token.tag_] += 1
            inside = word.kind in (LOWER, TITLE, UPPER) or form == ","
        documents.update(forms)
    lexicon = {}
    for form in sorted(form for form, count in documents.items() if count >= _FEWEST_DOCUMENTS):
        tags[form].pop("", None)
        tag = max(tags[form], key=tags[form].__getitem__, default="")
        lexicon[form] = CASINGS * TAGS.index(tag) + _casing(kinds[form][LOWER], kinds[form][TITLE])
    return lexicon
