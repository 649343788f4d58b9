"""What can be said of a token from its spelling alone."""

import re
import string
import unicodedata
from functools import cache
from typing import NamedTuple
from zlib import crc32

from ..tokenizer import BULLETS

# Kinds of token. Those from LOWER to NUMBER are words.
SPACE, LOWER, TITLE, UPPER, NUMBER, DOT, STOP, COMMA, COLON = range(9)
OPEN, CLOSE, DASH, BULLET, HASH, SYMBOL = range(9, 15)
SINGLE, DOUBLE = 1, 2

_KINDS = {
    **dict.fromkeys([*"([{¿¡“‘«„‹`", "``", "-lrb-", "-lsb-"], OPEN),
    **dict.fromkeys([*")]}”’»›\"'", "''", "-rrb-", "-rsb-"], CLOSE),
    **dict.fromkeys([*"-–—―*+", "--"], DASH),
    **dict.fromkeys(BULLETS, BULLET),
    **dict.fromkeys(",;", COMMA),
    ".": DOT,
    ":": COLON,
    "#": HASH,
}
_QUOTES = dict.fromkeys("'‘’`‹›", SINGLE) | dict.fromkeys([*'"“”«»„', "``", "''"], DOUBLE)
_SPELLINGS = {
    "…": "...",
    "。": ".",
    "！": "!",
    "？": "?",
    "-lrb-": "(",
    "-rrb-": ")",
    "-lsb-": "[",
    "-rsb-": "]",
}
# Each series of list markers counts on from a hundred of its own. "i" is taken for a numeral.
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_SERIES = [[str(n) for n in range(1, 100)], string.ascii_lowercase, _ROMAN]
_ORDINALS = {
    marker: 100 * series + place
    for series, markers in enumerate(_SERIES)
    for place, marker in enumerate(markers, 1)
}
_SECTION_NUMBER = re.compile(r"\d\d?(\.\d\d?)+")
SECTION = -1
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")
_INVISIBLE = re.compile(r"[\x00-\x20\x7f-\xa0\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_REPEATS = re.compile(r"(.)\1\1\1\1+")


class Word(NamedTuple):
    """The columns of a token. `line_breaks` is 2 or more for a blank line."""

    kind: int
    line_breaks: int = 0
    dotted: int = 0
    quote: int = 0
    straight: int = 0
    ordinal: int = 0
    ends_in_s: int = 0
    form: int = 0
    suffix: int = 0
    shape: int = 0


def _hash(text: str) -> int:
    return crc32(text.encode())


# Verbs that say who spoke, as in `"Why?" Ann asked`.
_REPORTING = """said says asked asks added wrote replied shouted cried yelled exclaimed whispered
    disse diz perguntou pergunta respondeu gritou exclamou questionou"""
REPORTING = [_hash(verb) for verb in _REPORTING.split()]
_PLAIN_SHAPES = [[_hash(first + "x" * count) for count in range(5)] for first in ("", "X")]


def _kind(text: str) -> int:
    if known := _KINDS.get(text.lower()):
        return known
    first = next(filter(str.isalnum, text), None)
    if first is None:
        return STOP if any(mark in text for mark in ".!?") else SYMBOL
    if first.isdigit():
        return NUMBER
    if "://" in text or "@" in text or text.startswith("www."):
        return SYMBOL
    if first.isupper() or text[1:2].isupper():  # iPhone counts as capitalized.
        return UPPER if len(text) > 1 and text.isupper() else TITLE
    return LOWER


@cache
def _shape_of(char: str) -> str:
    return "X" if char.isupper() else "x" if char.isalpha() else "d" if char.isdigit() else char


def _shorten_runs(text: str) -> str:
    return _REPEATS.sub(lambda run: run[0][:4], text)


def describe(token: str) -> tuple[str, Word]:
    """A token's lower-cased form, without an abbreviation's last full stop, and its columns."""
    if token.isalpha() and token[1:].islower() and token not in _ORDINALS:
        # Nearly every new word is of this sort, and needs none of the work below.
        form, title = token.lower(), token[0].isupper()
        shape = _PLAIN_SHAPES[title][min(len(token) - title, 4)]
        kind = TITLE if title else LOWER
        return form, Word(
            kind, 0, 0, 0, 0, 0, form[-1] == "s", _hash(form), _hash(form[-3:]), shape
        )
    text = _INVISIBLE.sub("", token).strip()
    if not text:
        page_breaks = token.count("\f") + token.count("\u2029")
        return "", Word(SPACE, len(_LINE_BREAK.findall(token)) + 2 * page_breaks)
    text = unicodedata.normalize("NFC", _SPELLINGS.get(text.lower(), text))
    dotted = text[-1] == "." and text[-2:-1].isalnum()
    text = text[:-1] if dotted else text
    form = _shorten_runs(text.lower().replace("’", "'"))
    return form, Word(
        kind=_kind(text),
        dotted=dotted,
        quote=_QUOTES.get(text, 0),
        straight=text in ('"', "'"),
        ordinal=SECTION if _SECTION_NUMBER.fullmatch(form) else _ORDINALS.get(form, 0),
        ends_in_s=form[-1] == "s",
        form=_hash(form),
        suffix=_hash(form[-3:]),
        shape=_hash(_shorten_runs("".join(map(_shape_of, text[:24])))),
    )
