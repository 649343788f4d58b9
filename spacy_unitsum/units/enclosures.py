"""Quotations and brackets, which may run over several sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

CLOSER = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»"}
BRACKETS = "(["

_OPENER = {closer: opener for opener, closer in CLOSER.items()}
_MARK = re.compile(r"[()\[\]\"'“”‘’«»]")
# Also as tokenized text has them: `it 's`.
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)|['’](?:s|re|ve|ll|d|m|t|em|n|til|\d\ds?)\b", re.I)
_MAX_LENGTH = 2000  # Characters. A mark left open for longer is a slip.
_MAX_DEPTH = 8


@dataclass
class Enclosure:
    """From an opening mark to just past the closing one.

    One that is not `closed` has no such mark, as when a quotation goes on in the next paragraph.
    """

    start: int
    end: int
    mark: str
    closed: bool = False


def find_enclosures(text: str, sentences: Sequence[tuple[int, int]]) -> list[Enclosure]:
    """All enclosures in order of their starts, given each sentence's character bounds."""
    found: list[Enclosure] = []
    unclosed: list[Enclosure] = []
    last_closed: dict[str, Enclosure] = {}
    previous_end = 0
    for start, end in sentences:
        for match in _MARK.finditer(text, start, end):
            at, mark = match.start(), match[0]
            if _APOSTROPHE.match(text, at):
                continue
            kind = _OPENER.get(mark, mark)
            unclosed = [e for e in unclosed[-_MAX_DEPTH:] if at - e.start < _MAX_LENGTH]
            current = next((e for e in reversed(unclosed) if e.mark == kind), None)
            opens = mark in CLOSER
            if mark in "\"'":
                opens = _straight_mark_opens(text, at, (start, end), current is not None)
            if opens:
                if current and kind not in BRACKETS:
                    unclosed.remove(current)
                    current.end = previous_end if current.start < start else current.start
                unclosed.append(Enclosure(at, end, kind))
                found.append(unclosed[-1])
            elif current:
                unclosed.remove(current)
                current.end, current.closed = at + 1, True
                last_closed[kind] = current
            elif kind in "'‘" and kind in last_closed and not _follows_s(text, at):
                # What seemed to close the quotation was a possessive: 'the players' union'.
                early = last_closed[kind]
                if _follows_s(text, early.end - 1) and at - early.start < _MAX_LENGTH:
                    early.end = at + 1
        previous_end = end
    return [e for e in found if e.closed or (e.end > e.start and _needs_no_closer(text, e))]


def _straight_mark_opens(text: str, at: int, sentence: tuple[int, int], is_open: bool) -> bool:
    if at == sentence[0] or at == sentence[1] - 1:
        return at == sentence[0]
    before, after = text[at - 1], text[at + 1]
    if before.isspace() and after.isspace():  # Tokenized text gives no hint by its spacing.
        return not is_open and not (text[at] == "'" and _follows_s(text, at))
    if before.isspace() or after.isspace():
        return before.isspace()
    return before in "([" or (after.isalnum() and not is_open)


def _follows_s(text: str, at: int) -> bool:
    return text[max(at - 2, 0) : at].rstrip().endswith(("s", "S"))


def _needs_no_closer(text: str, enclosure: Enclosure) -> bool:
    """A lone bracket is a smiley, and a lone single mark inside a sentence an apostrophe."""
    if enclosure.mark in "'‘":
        before = text[max(enclosure.start - 4, 0) : enclosure.start].strip()
        return not before or before[-1] in ":.!?"
    return enclosure.mark not in BRACKETS
