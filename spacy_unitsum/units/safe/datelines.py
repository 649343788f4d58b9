"""The place and the agency that open a news story."""

import re
from bisect import bisect_left

from ..passages import Passage
from .lexicon import qualifies

_AGENCY = r"cnn[\w. ]{0,15}|reuters|ap|afp|upi|pa|dpa|xinhua|bloomberg|\w{0,12} ?(?:news)?wire"
_DASH = r"(?:--|[—–]|-(?=\s))"
_DATELINE = re.compile(
    rf"(?P<place>[^\W\d][\w.,' -]{{1,40}})?\(\s?(?P<source>[^\W\d][\w.& ]{{0,25}}?)\s?\)"
    rf"(?P<gap>\s*)(?P<dash>{_DASH}\s*)?"
)
_PLACE_ALONE = re.compile(rf"[A-Z][A-Z. ]{{3,25}}(?:, [A-Z][\w. ]{{1,20}}?)?\s*{_DASH}\s*(?=[A-Z])")
_NOT_A_PLACE = re.compile(r"\b(?:the|a|an|press|network|agence|agency|is|was|says?)\b", re.I)


def dateline_length(passage: Passage) -> int:
    """How many of the sentence's first words are a dateline."""
    text = passage.text
    match = _DATELINE.match(text)
    if match is None or not _is_dateline(match):
        opens_text = passage.starts[0] <= 1  # After a byte order mark, at most.
        match = _PLACE_ALONE.match(text) if opens_text else None
    if match is None:
        return 0
    length = bisect_left(passage.starts, passage.starts[0] + match.end())
    if length == len(passage.words) or passage.starts[length] != passage.starts[0] + match.end():
        return 0
    return 0 if qualifies(passage.lower[:length]) else length


def _is_dateline(match: re.Match[str]) -> bool:
    following = match.string[match.end() : match.end() + 1]
    if _NOT_A_PLACE.search(match["place"] or "") or following in ",.:;":
        return False
    if following.islower() and not match.string.islower():
        return False
    if re.fullmatch(_AGENCY, match["source"], re.I):
        return True
    # "Apple (AAPL) Chief Executive ..." has the same shape, so others need a clearer sign.
    if match["place"]:
        return bool(match["dash"]) and match["place"].split()[0].isupper()
    return len(match["source"]) > 2 and bool(match["dash"] or not match["gap"])
