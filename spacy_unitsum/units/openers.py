"""Sentences that read well only once the subject has been set out: "The suspect fled"."""

import re

from .passages import Passage
from .safe.lexicon import is_verb_form

_KNOWN = (
    "incident attack case suspect victim company firm group pair couple duo trio move decision "
    "video footage clip report study statement announcement comment remark man men woman women boy "
    "girl child children teen teenager family officer official minister star actor actress singer "
    "player club team plane ship vessel shooting blast explosion crash accident event project "
    "program programme site film show agency organization bill ruling deal plan charge "
    "allegation photo image picture letter killing death raid operation problem issue result "
    "change measure proposal lawsuit suit campaign match game race win defeat victory scene old "
    "country city town region area island school hospital speech trade book trial hearing meeting "
    "former two three latest other rest"
)
_DESCRIBED = re.compile(
    rf"\bthe ({'|'.join(_KNOWN.split())})s?\b(?! (?:of|that|who|which|between)\b)"
)
_ADDS_TO = re.compile(
    r"\b(?:also|another|such|those|different|them|that name|year - old (?:has|had|is|was|will|said)"
    r"|there(?! (?:is|are|was|were|has|have|will|'s)))\b"
)
_DEFINES = {"of", "that", "who", "which", "whose", "behind", "'s"}
_MIN_WORDS = 7


def described(narration: str) -> list[str]:
    """The nouns of phrases such as "the case", which take a thing as known."""
    return _DESCRIBED.findall(narration)


def can_open(passage: Passage) -> bool:
    """Whether a sentence from the middle of a text could be the first line of its summary."""
    narration = passage.narration
    words = narration.split()
    if len(words) < _MIN_WORDS or words[-1] == "?":
        return False
    if described(narration) or _ADDS_TO.search(narration):
        return False
    if words[0] != "the":
        return True
    verb = next((i for i, word in enumerate(words) if is_verb_form(word)), len(words))
    named = verb > 2 and any(word[0].isupper() for word in passage.words[verb - 1 : verb])
    return named or not _DEFINES.isdisjoint(words[:verb])
