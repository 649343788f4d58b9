"""Which sentences are worth a parse: those whose words alone suggest an optional part.

Parsing is half of the pipeline's work, and most sentences have nothing that could go.
"""

from ..passages import Passage
from .lexicon import (
    AGE,
    AUXILIARIES,
    CIRCUMSTANCES,
    CONCESSIVE,
    CONDITION,
    DESCRIBING,
    NEGATION,
    RELATIVES,
    SAYING,
    SETS_SCENE,
    SUBJECT_PRONOUNS,
    is_plain,
    is_verb_form,
    qualifies,
    word_set,
)
from .parts import DASHES

_PAUSES = DASHES - {"-"} | {","}
_DETERMINERS = word_set("a an the one his her its their former")
_LEAD_INS = word_set(
    "in on at by for with from during since when while as if after before although though once "
    "but and so now then today yesterday last earlier later however meanwhile still instead "
    "according despite under like to over"
)
_GOES_ON = word_set("then later also now even soon")


def may_have_parts(passage: Passage) -> bool:
    words = passage.lower
    for i, word in enumerate(words[:-1]):
        if passage.quoted[i]:
            continue
        if word in _PAUSES:
            found = _after_pause(passage, i)
        elif word == "and":
            found = _joins_clauses(passage, i)
        elif word == "after":
            found = is_plain(words[:i]) and _is_clause(_phrase(passage, i)[1:])
        elif word == "(":
            found = i > 0
        else:
            found = i == 0 and word in CONCESSIVE | SETS_SCENE and "," in words
        if found:
            return True
    return False


def _phrase(passage: Passage, start: int) -> list[str]:
    """The words up to the next pause, or none if they cannot go whatever the tree says."""
    words = passage.lower
    end = next((i for i in range(start, len(words)) if words[i] in _PAUSES), len(words))
    stays = any(passage.quoted[start:end]) or qualifies(words[start:end])
    return [] if stays else words[start:end]


def _is_clause(words: list[str]) -> bool:
    return len(words) > 1 and (words[0].endswith("ing") or any(map(is_verb_form, words[1:])))


def _after_pause(passage: Passage, at: int) -> bool:
    before, phrase = passage.lower[:at], _phrase(passage, at + 1)
    if not before or not phrase:
        return False
    first = phrase[0]
    if first in RELATIVES | DESCRIBING | {"including", "of", "from", "when"}:
        return True
    if first.endswith("ing") or first in CIRCUMSTANCES | {"with"}:
        return is_plain(before)
    if len(phrase) == 1:
        return bool(AGE.fullmatch(first))
    opens_statement = before[0] in _LEAD_INS and _PAUSES.isdisjoint(before)
    if opens_statement or not (AUXILIARIES | SAYING).isdisjoint(phrase[:4]):
        return False
    after_name = not passage.words[at - 1].islower() or passage.text.islower()
    role = passage.words[at + 1].islower() and not {"of", "at", "for"}.isdisjoint(phrase[1:4])
    return first in {"a", "an"} or (after_name and (first in _DETERMINERS or role))


def _joins_clauses(passage: Passage, at: int) -> bool:
    words = passage.lower
    phrase = [word for word in _phrase(passage, at + 1) if word not in _GOES_ON]
    if len(phrase) < 3 or not (NEGATION | CONDITION).isdisjoint(words[:at]):
        return False
    if is_verb_form(phrase[0]) or phrase[0] in SUBJECT_PRONOUNS:
        return any(map(is_verb_form, words[:at]))
    has_subject = words[at - 1] == "," or phrase[0] in _DETERMINERS
    return has_subject and any(map(is_verb_form, phrase[1:])) and any(map(is_verb_form, words[:at]))
