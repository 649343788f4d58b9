"""Lines that belong to the page and not to the text: headings, bylines, calls to click."""

import re
from collections.abc import Sequence
from itertools import pairwise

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
    | ^the\ (?:views|opinions)\ expressed
    | may\ not\ be\ published\ ,\ broadcast|^(?:watch|see|learn|read|view|look)\b[^«]*»""",
    re.VERBOSE,
)
_ENDS_STATEMENT = re.compile(r"[.!?…。:]\W{0,3}$")


def find_boilerplate(passages: Sequence[Passage]) -> list[bool]:
    headings = [*map(_is_heading, passages, passages[1:]), False]
    is_prose = 2 * sum(_is_statement(p) and not p.text.endswith(" .") for p in passages) > len(
        passages
    )
    teasers = [is_prose and _is_teaser(p, following) for p, following in pairwise(passages)]
    return [
        heading or teaser or _is_boilerplate(passage)
        for heading, teaser, passage in zip(headings, [*teasers, False], passages, strict=False)
    ]


def _is_teaser(passage: Passage, following: Passage) -> bool:
    """A link to another story in a page that was flattened to text: it has no stop of its own."""
    inline = "\n" not in passage.source[passage.ends[-1] : following.starts[0]]
    unstopped = passage.text.endswith(" .") or not _is_statement(passage)
    return inline and unstopped and len(passage.words) < 20


def _is_statement(passage: Passage) -> bool:
    return bool(_ENDS_STATEMENT.search(passage.text[-5:]))


def _is_heading(passage: Passage, following: Passage) -> bool:
    """A short line with no stop, alone above prose. The text below says the same in full."""
    before = passage.source[max(passage.starts[0] - 2, 0) : passage.starts[0]]
    after = passage.source[passage.ends[-1] : following.starts[0]]
    alone = "\n" in after and not before.lstrip("\ufeff").strip()
    return (
        alone
        and len(passage.words) < 20
        and not _is_statement(passage)
        and _is_statement(following)
    )


def _is_boilerplate(passage: Passage) -> bool:
    """Also true of a scrap: a line without letters, or of a word or two."""
    words = [word for word in passage.lower if any(map(str.isalpha, word))]
    if len(words) < 3 and (not words or not _is_statement(passage)):
        return len(passage.text) < 40 or not words
    return len(passage.words) < 60 and bool(_BOILERPLATE.search(" ".join(passage.lower)))
