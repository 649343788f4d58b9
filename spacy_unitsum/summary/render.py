"""Chosen units as text: a sentence a line, with the punctuation at each cut mended."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ..units.enclosures import CLOSER
from ..units.layout import Unit

_CLOSERS = "\"'”’»)\\]"
_SEPARATOR = re.compile(rf"(\s?(?:[,;:—–]|--+|(?<=\s)-))(\s?[{_CLOSERS}]?)$")
_DASH = re.compile("[-—–]")
_STOP = re.compile(rf"(\s?[.!?…]+)(?:\s?[{_CLOSERS}])*$")
_FIRST_WORD = re.compile(r"\W*([^\W_]+)")
_WRAPPED_HYPHEN = re.compile(r"-(?<=\w-)[ \t]*\r?\n[ \t]*(?!(?:and|or)\s)(?=\w)")
_TAIL = 12  # Characters. The patterns above are tried on no more of a unit's end than this.


def render(text: str, units: Sequence[Unit], chosen: Iterable[int]) -> str:
    indices = sorted(chosen)
    sentences = groupby(indices, key=lambda i: units[i].sentence)
    uncut = len(indices) == len(units)
    return "\n".join(render_line(text, units, list(own), uncut) for _, own in sentences)


def render_line(
    text: str, units: Sequence[Unit], chosen: Sequence[int], uncut: bool = False
) -> str:
    """The sorted units `chosen` of one sentence. An `uncut` text gets no marks that it lacks."""

    def source(first: int, last: int) -> str:
        return " ".join(
            _WRAPPED_HYPHEN.sub("-", text[units[first].start : units[last].end]).split()
        )

    first, last = _sentence_bounds(units, chosen[0])
    if uncut:
        return source(first, last)
    runs = [[i for _, i in run] for _, run in groupby(enumerate(chosen), lambda p: p[1] - p[0])]
    line = ""
    for run, following in zip(runs, [*(run[0] for run in runs[1:]), None], strict=True):
        start, end = run[0], run[-1]
        body, own_mark, closers = source(start, end), "", ""
        mark = ""
        if end != last:
            body, own_mark, closers = _split_separator(body)
        if following is not None:
            if units[following].pause:
                mark = _split_separator(source(following - 1, following - 1))[1]
                if _DASH.search(mark) and _DASH.search(own_mark):
                    mark = ","  # A pair of dashes stood for it, and one alone would not.
            if units[end].optional and end not in units[following].links:
                mark = own_mark or mark  # It closes a part that stays.
        elif end != last and not _STOP.search(body[-_TAIL:]):
            stop = _STOP.search(source(last, last)[-_TAIL:])
            mark = stop[1] if stop else ""
        closers += "".join(CLOSER[opener] for opener in reversed(units[end].unclosed))
        line += f" {units[start].opened}{body}{mark}{closers}"
    return line[1:] if chosen[0] == first else _capitalize(line[1:], source(first, last))


def _sentence_bounds(units: Sequence[Unit], index: int) -> tuple[int, int]:
    first = last = index
    while first > 0 and units[first - 1].sentence == units[index].sentence:
        first -= 1
    while last + 1 < len(units) and units[last + 1].sentence == units[index].sentence:
        last += 1
    return first, last


def _split_separator(text: str) -> tuple[str, str, str]:
    """The text, its final comma or dash, and any closing mark after that."""
    match = _SEPARATOR.search(text, max(len(text) - _TAIL, 1))
    return (text[: match.start()], match[1], match[2]) if match else (text, "", "")


def _capitalize(line: str, sentence: str) -> str:
    """Lower-cased text stays so, and so does the start of "iPhone"."""
    word = _FIRST_WORD.match(line)
    if word is None or sentence.islower() or not word[1].islower():
        return line
    return line[: word.start(1)] + word[1].capitalize() + line[word.end(1) :]
