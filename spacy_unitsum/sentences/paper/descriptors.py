"""Satz's descriptor arrays: a word's parts of speech, from a lexicon or else by heuristics."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc

# The paper's Table 1. Each category has Universal Dependencies tags and Mac-Morpho tags...
_TAGS = {
    "miscellaneous": "INTJ PART X SYM CUR IN PDEN",
    "noun": "NOUN N",
    "verb": "VERB AUX V VAUX",
    "article": "DET ART",
    "modifier": "ADJ ADV PCP ADV-KS ADV-KS-REL",
    "conjunction": "CCONJ SCONJ KC KS",
    "pronoun": "PRON PROADJ PRO-KS PRO-KS-REL PROPESS PROSUB",
    "preposition": "ADP PREP",
    "proper noun": "PROPN NPROP",
    "number": "NUM",
}
# ...or is told by spelling.
_SPELLINGS = {
    "comma or semicolon": ", ;",
    "left parenthesis": "( [ { “ ‘ «",
    "right parenthesis": ") ] } ” ’ »",
    "non-punctuation character": "= * #",
    "possessive": "'s ’s $",
    "colon or dash": ": - – —",
    "abbreviation": "",
    "sentence-ending punctuation": ". ! ? …",
}
CATEGORIES = [*_TAGS, *_SPELLINGS]
_OF_TAG = {tag: CATEGORIES.index(name) for name, tags in _TAGS.items() for tag in tags.split()}
_OF_SPELLING = {
    s: CATEGORIES.index(name) for name, all_ in _SPELLINGS.items() for s in all_.split()
}
_ABBREVIATION, _PROPER = CATEGORIES.index("abbreviation"), CATEGORIES.index("proper noun")

# Pairs of a category and a count, for words and for their endings (written "-ing").
Lexicon = dict[str, list[tuple[int, int]]]


def _key(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()


def build_lexicon(docs: Iterable[Doc]) -> Lexicon:
    """Counts of tags. A word before a full stop inside a sentence counts as an abbreviation."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for doc in docs:
        for token in doc:
            word = _key(token.text)
            if word == "." and token.i and not doc[token.i - 1].whitespace_:
                word = _key(doc[token.i - 1].text) + word
            if word.endswith(".") and word[0].isalpha():
                if not token.is_sent_end and doc[token.i + 1].text[0].isalnum():
                    counts[word][_ABBREVIATION] += 1
            elif (category := _OF_TAG.get(token.tag_.partition("+")[0])) is not None:
                counts[word][category] += 1
                if token.is_lower and len(word) > 4:
                    counts[f"-{word[-3:]}"][category] += 1
    # Words seen once are left out, so that the tree also learns from the heuristics.
    return {word: sorted(tags.items()) for word, tags in sorted(counts.items()) if tags.total() > 1}


def _guess(word: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    if word[0].isdigit():
        names = ["number"]
    elif not word[0].isalpha():
        names = (
            ["left parenthesis", "right parenthesis"]
            if word in "\"'"
            else ["non-punctuation character"]
        )
    elif "." in word:
        names = ["abbreviation"]
    elif "-" in word:
        names = ["noun", "modifier"]
    elif ending := lexicon.get(f"-{word[-3:]}"):
        return ending
    else:
        names = ["noun", "verb", "modifier"]
    return [(CATEGORIES.index(name), 1) for name in names]


def describe(word: str, dotted: bool, lexicon: Lexicon) -> NDArray[numpy.float32]:
    """The probability of each category, for a word that a full stop follows or does not."""
    shares = numpy.zeros(len(CATEGORIES), numpy.float32)
    key = _key(word)
    if (spelled := _OF_SPELLING.get(key, _OF_SPELLING.get(key[0]))) is not None:
        shares[spelled] = 1
        return shares
    known = [*lexicon.get(key, []), *(lexicon.get(f"{key}.", []) if dotted else [])]
    if dotted and len(key) == 1 and word.isupper():
        known = [(_ABBREVIATION, 1)]
    for category, count in known or _guess(key, lexicon):
        shares[category] += count
    shares /= shares.sum()
    if word[0].isupper() and not shares[_PROPER] and not shares[_ABBREVIATION]:
        proper = 0.5 if known else 0.9
        shares *= 1 - proper
        shares[_PROPER] = proper
    return shares
