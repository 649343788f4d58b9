"""Fixed rules: a stop ends a sentence unless a rule file or a special case says otherwise."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..abbreviations import LONGEST_WORD, Abbreviations, Use, abbreviations_of
from ..starts import Scores
from .base import STOPS, text_method

_LEADING_MARKS = re.compile(r"^\W+")


def _ends_sentence(stop: re.Match[str], following: str, rules: Abbreviations) -> bool:
    """`stop` is a match within one word, and `following` the next visible character."""
    chunk, start = stop.string, stop.start()
    if stop.end() < len(chunk):
        decimal = chunk[start - 1 : start].isdigit() and following.isdigit()
        if decimal or not following.isalnum() or rules.is_address(chunk):
            return False
    if following == ".":  # Only the last dot of a spaced ellipsis counts.
        return False
    if stop[1] != ".":
        return "." in stop[1] or not following.islower()
    use = rules.use(_LEADING_MARKS.sub("", chunk[max(0, start - LONGEST_WORD) : start]))
    return use == Use.NONE or (use == Use.BEFORE_A_NUMBER and not following.isdigit())


def _find_ends(model: Model, text: str) -> Iterator[int]:
    rules = abbreviations_of(model)
    for chunk, next_chunk in pairwise(re.finditer(r"\S+|\Z", text)):
        word = chunk[0]
        for stop in STOPS.finditer(word):
            following = word[stop.end() : stop.end() + 1] or next_chunk[0][:1]
            if _ends_sentence(stop, following, rules):
                yield chunk.start() + stop.end()


@registry.architectures("unitsum.RegexSenter.v1")
def build_regex(lang: str = "en") -> Model[list[Doc], Scores]:
    """`lang` names the rule file; a language without one gets the common rules."""
    return text_method("regex_senter", _find_ends, attrs={"lang": lang, "user_rules": []})
