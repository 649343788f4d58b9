"""The places where a sentence may start."""

from typing import NamedTuple

import numpy

from ..abbreviations import Abbreviations, Use
from .lexicon import IS_LINK, IS_OPENER, IS_UNSEEN
from .quotes import reports
from .stream import Flags, Ints, Stream, after, before, latest
from .words import CLOSE, COLON, COMMA, DASH, DOT, LOWER, NUMBER, OPEN, STOP, TITLE


class Candidates(NamedTuple):
    """Rows, and whether each follows a `plain` stop, a `pause` (: ; ,), or no mark at all."""

    rows: Ints
    plain: Flags
    pause: Flags
    unmarked: Flags


def abbreviation_uses(stream: Stream, abbreviations: Abbreviations) -> Ints:
    """For each row before a full stop, its use as an abbreviation."""
    types, inverse = numpy.unique(stream.type[stream.dotted], return_inverse=True)
    found = [abbreviations.use(stream.forms[index]) for index in types.tolist()]
    uses = numpy.zeros(len(stream), numpy.int64)
    uses[stream.dotted] = numpy.array(found, numpy.int64)[inverse]
    uses[(uses == Use.BEFORE_A_NUMBER) & (after(stream.kind, 2) != NUMBER)] = Use.NONE
    return uses


def _possible(stream: Stream, uses: Ints, entry: Ints, mark: Ints) -> Flags:
    """Rules out nine rows in ten, for speed and to spare the network its worst mistakes."""
    kind, left = stream.kind, before(stream.kind)
    after_word = left <= NUMBER
    in_name = (left == TITLE) & (kind == TITLE) & IS_UNSEEN[entry]
    runs_on = (
        (((mark <= NUMBER) | (mark == COMMA)) & (kind == LOWER))
        | ((after_word | (left == DASH)) & ~stream.spaced)
        | (after_word & (before(IS_LINK[entry]) | in_name))
        | (((left == LOWER) | (left == COMMA)) & (kind == NUMBER))
    )
    footnote = (kind == OPEN) & ~stream.spaced & (after(kind) == NUMBER) & (after(kind, 2) == CLOSE)
    trailing = footnote | ((kind >= DOT) & (kind <= COLON)) | (kind == CLOSE)
    bound = before((uses == Use.BEFORE_A_WORD) | (uses == Use.BEFORE_A_NUMBER), 2)
    return (stream.opens_line | ~runs_on) & ~trailing & (left != OPEN) & ~bound


def find_candidates(stream: Stream, uses: Ints, entry: Ints, settled: Flags) -> Candidates:
    """Among the rows that layout has not `settled`. `entry` is each row's lexicon entry."""
    # The row before, looking past closing brackets and quotation marks.
    marks = before(latest(stream.kind != CLOSE))
    rows = numpy.flatnonzero(_possible(stream, uses, entry, stream.kind[marks]) & ~settled)
    kind, mark = stream.kind[rows], stream.kind[marks[rows]]
    # A small letter says something only where the text has capitals.
    cased = stream.kind[latest((stream.kind == TITLE) | stream.opens_block)[rows]] == TITLE
    small = cased & (kind == LOWER)
    opener = (kind == TITLE) & IS_OPENER[entry[rows]]

    stopped = (mark == DOT) | (mark == STOP)
    enclosed = stopped & (stream.kind[rows - 1] == CLOSE) & (kind <= NUMBER)
    attributed = enclosed & small
    cries = enclosed & (mark == STOP)
    attributed[cries] |= reports(stream, rows[cries], 3)
    word = marks[rows] - 1
    # Three spaced dots mark an omission within a sentence. At its end there would be four.
    dots = stream.kind == DOT
    omission = (
        dots & before(dots) & before(dots, 2) & ~before(dots, 3) & before(stream.spaced, 2)
    )[rows - 1]
    keep = opener | ~(attributed | omission)
    full_stop = (mark == DOT) & (uses[word] == Use.NONE) & (stream.kind[word] != DOT)
    full_stop &= (kind <= TITLE) & ~small & (stream.ordinal[word] == 0)
    plain = full_stop | (stopped & opener)
    inside = ~(stopped | stream.opens_line[rows])
    pause = inside & ((mark == COLON) | (mark == COMMA))
    return Candidates(rows[keep], plain[keep], pause[keep], (inside & ~pause)[keep])
