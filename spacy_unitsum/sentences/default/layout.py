"""Boundaries that layout settles: blank lines, list items and marked headings."""

from itertools import groupby

import numpy

from .stream import Flags, Stream, after, before, latest
from .words import (
    BULLET,
    CLOSE,
    COLON,
    COMMA,
    DASH,
    DOT,
    HASH,
    LOWER,
    NUMBER,
    OPEN,
    SECTION,
    STOP,
    TITLE,
)


def _bullets(stream: Stream, introduced: Flags) -> Flags:
    """A dash may just have been wrapped to the start of a line, so it needs a lead-in or a twin."""
    bullets = (stream.kind == BULLET) & (stream.kind[latest(stream.opens_line)] == BULLET)
    rows = numpy.flatnonzero(stream.opens_line & (stream.kind == DASH) & after(stream.spaced))
    twins = (numpy.diff(stream.block_start[rows]) == 0) & (numpy.diff(stream.type[rows]) == 0)
    bullets[rows] = introduced[rows]
    bullets[rows[1:][twins]] = bullets[rows[:-1][twins]] = True
    return bullets


def _numbers(stream: Stream, introduced: Flags, bullets: Flags, brackets: Flags) -> Flags:
    """The numbers and letters of items: those that are led in, or count on from another."""
    closed = (stream.dotted | (after(stream.kind) == CLOSE)) & (after(stream.quote) == 0)
    closed &= ~after(stream.spaced)
    closed &= after(stream.spaced, 2) | numpy.isin(after(stream.kind, 2), (CLOSE, TITLE))
    leads = stream.opens_line | before(bullets | brackets)
    # Within a line, a capital is an initial, and a comma keeps a series in its sentence.
    inline = stream.spaced & numpy.isin(stream.kind, (LOWER, NUMBER))
    inline &= ~numpy.isin(before(stream.kind), (COMMA, COLON, OPEN))
    rows = numpy.flatnonzero((stream.ordinal > 0) & closed & (leads | inline))
    numbers = numpy.zeros(len(stream), bool)
    for _, group in groupby(rows.tolist(), stream.block_start.__getitem__):
        block = list(group)
        leading = {stream.ordinal[row] for row in block if leads[row]}
        awaited: dict[tuple[int, int], int] = {}
        for row in block:
            ordinal, mark = stream.ordinal[row], stream.form[row + 1]
            if not leads[row] and ordinal in leading:
                continue
            previous = awaited.pop((ordinal, mark), None)
            if previous is not None:
                numbers[[previous, row]] = True
            elif leads[row] and (stream.kind[row] == NUMBER or ordinal % 100 == 1):
                numbers[row] = introduced[row] or bullets[row - 1]
            if leads[row] or previous is not None:
                awaited[ordinal + 1, mark] = row
    return numbers


def _headings(stream: Stream) -> tuple[Flags, Flags]:
    """The first rows of lines that open with `#`, and of rules: lines of nothing but symbols."""
    kind, following = stream.kind, after(stream.kind)
    hashed = stream.opens_line & (kind == HASH)
    hashed &= (following == HASH) | (after(stream.spaced) & (following != NUMBER))
    first = numpy.flatnonzero(stream.opens_line)
    last = numpy.append(first[1:], len(stream)) - 1
    ruled = numpy.zeros(len(stream), bool)
    ruled[first] = (numpy.minimum.reduceat(kind, first) >= DASH) & (
        stream.end[last] - stream.start[first] > 2
    )
    return hashed, ruled


def layout_boundaries(stream: Stream) -> tuple[Flags, Flags]:
    """The rows that must start a sentence, and those that cannot, as they follow a list marker."""
    led_in = stream.opens_block | (before(stream.kind) == COLON)
    introduced = led_in | (before(stream.kind) == DOT) | (before(stream.kind) == STOP)
    brackets = stream.opens_line & (stream.kind == OPEN) & (stream.quote == 0)
    bullets = _bullets(stream, led_in)
    numbers = _numbers(stream, introduced | before(introduced & brackets), bullets, brackets)
    hashed, ruled = _headings(stream)
    line_start = latest(stream.opens_line)
    below_heading = stream.opens_line & before((hashed | ruled)[line_start])
    items = bullets | (brackets & after(numbers)) | (numbers & ~before(bullets | brackets))
    starts = stream.opens_block | ((items | hashed | below_heading) & ~ruled)

    sections = (stream.ordinal == SECTION) & ((introduced & stream.spaced) | stream.opens_line)
    marked = before(bullets | hashed | sections) | before(numbers | (sections & stream.dotted), 2)
    marked |= before(numbers, 3) & (before(stream.kind) == CLOSE)
    return starts, (marked & ~stream.opens_line) | ruled[line_start]
