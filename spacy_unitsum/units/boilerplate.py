"""Sentences that belong to the page and not to the text: bylines, credits, calls to click."""

import re

from .passages import Passage

_BOILERPLATE = re.compile(
    r"""^\W*(?:scroll\ down|click\ here|tap\ here|sign\ up\ (?:for|to|here)|subscribe\ (?:to|now)
        | follow\ (?:us|@)|share\ (?:this|your)|read\ (?:more|the\ full)
        | e\ ?-?\ ?mail\ to\ a\ friend
        | (?:read|watch|see\ also|related|more|photos?|video|image|picture|pictured|caption|source
           |credit|opinion|ireport|published|updated|editor\ 's\ note)\ :
        | last\ updated|copyright\ (?:©|\d)|advertisement\W*$|(?:fig\.?|figure|table)\ \d+\ [.:]
        | by(?:\ \S+){1,4}\ for\ (?:mailonline|(?:the\ )?daily\ ?mail))
    | contributed\ to\ this\ (?:report|story|article)|all\ rights\ reserved|getty\ images\W*$
    | may\ not\ be\ published\ ,\ broadcast|^(?:watch|see|learn|read|view|look)\b[^«]*»""",
    re.VERBOSE,
)
_ENDS_STATEMENT = re.compile(r"[.!?…。:]\W{0,3}$")


def is_boilerplate(passage: Passage) -> bool:
    """Also true of a scrap: a line without letters, or a heading of a word or two."""
    words = [word for word in passage.lower if any(map(str.isalpha, word))]
    if len(words) < 3 and (not words or not _ENDS_STATEMENT.search(passage.text[-5:])):
        return len(passage.text) < 40 or not words
    return len(passage.words) < 60 and bool(_BOILERPLATE.search(" ".join(passage.lower)))
