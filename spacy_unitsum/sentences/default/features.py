"""The places where a sentence may start, and what the network is told about each."""

from dataclasses import dataclass

import numpy

from ..abbreviations import Abbreviations, Use
from .layout import layout_boundaries
from .lexicon import CASINGS, TAGS
from .quotes import orient_quotes
from .stream import Flags, Ints, Stream, after, before, latest, soonest
from .words import CLOSE, COLON, COMMA, DOT, LOWER, NUMBER, OPEN, STOP, TITLE, UPPER

WINDOW = numpy.arange(-5, 4)
# Beside the window: the first word since the last stop, the next stop, and the two summaries.
SLOTS = len(WINDOW) + 4
# The first columns of `Features.tokens` come from the lexicon.
LEXICAL_COLUMNS = 3
_STEPS = numpy.array([1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 36, 60])
_VERBS = [TAGS.index("VERB"), TAGS.index("AUX")]


@dataclass
class Features:
    """`windows` holds, for each candidate, rows of `tokens`, with -1 outside its block."""

    certain: Ints
    candidates: Ints
    tokens: Ints
    windows: Ints
    clause: Ints
    page: Ints


def _steps(count: Ints) -> Ints:
    return numpy.searchsorted(_STEPS, count, side="right")


def _count(flags: Flags, start: Ints, end: Ints) -> Ints:
    totals = numpy.concatenate([[0], numpy.cumsum(flags)])
    return totals[end] - totals[start]


def _uses(stream: Stream, abbreviations: Abbreviations) -> Ints:
    """For each row before a full stop, its use as an abbreviation."""
    types, inverse = numpy.unique(stream.type[stream.dotted], return_inverse=True)
    found = [abbreviations.use(stream.forms[index]) for index in types.tolist()]
    uses = numpy.zeros(len(stream), numpy.int64)
    uses[stream.dotted] = numpy.array(found, numpy.int64)[inverse]
    uses[(uses == Use.BEFORE_A_NUMBER) & (after(stream.kind, 2) != NUMBER)] = Use.NONE
    return uses


def _possible(stream: Stream, uses: Ints) -> Flags:
    kind, left = stream.kind, before(stream.kind)
    between_words = (left <= NUMBER) & ((kind == LOWER) | ~stream.spaced)
    trailing = ((kind >= DOT) & (kind <= COLON)) | (kind == CLOSE)
    bound = numpy.isin(before(uses, 2), (Use.BEFORE_A_WORD, Use.BEFORE_A_NUMBER))
    return (stream.opens_line | ~between_words) & ~trailing & (left != OPEN) & ~bound


def _depth(stream: Stream, marks: Flags, rows: Ints) -> Ints:
    """Whether each of `rows` follows an opening mark (1), precedes a closing one (2), or both."""
    last = latest(marks | stream.opens_block)[rows - 1]
    following = soonest(marks | stream.closes_block)[rows]
    opened = marks[last] & (stream.kind[last] == OPEN)
    return opened + 2 * (marks[following] & (stream.kind[following] == CLOSE))


def _page(stream: Stream, rows: Ints) -> list[Ints]:
    """The lines around each of `rows`, and the habits of the text near it."""
    line_start = latest(stream.opens_line)
    line_end = soonest(~after(~stream.opens_line))
    width = stream.end[line_end] - stream.start[line_start]
    blocks = numpy.flatnonzero(stream.opens_block)
    widest = numpy.maximum.reduceat(width, blocks)[numpy.cumsum(stream.opens_block)[rows] - 1]
    word_end = stream.end[soonest(~after(~stream.spaced))[rows]]
    # A wrapped line has no room left for the next word.
    room = widest - width[rows - 1] - (word_end - stream.start[rows])
    broken = stream.opens_line[rows]
    start = numpy.maximum(rows - 30, stream.block_start[rows])
    end = numpy.minimum(rows + 30, stream.block_end[rows] + 1)
    kind = stream.kind
    capitals = _count((kind == TITLE) | (kind == UPPER), start, end)
    stops = (kind == DOT) | (kind == COMMA)
    return [
        broken * (1 + _steps(room)),
        broken * (1 + _steps(widest // 5)),
        broken * (1 + _steps(width[rows - 1] // 5)),
        broken * (1 + (kind[line_end[rows]] <= NUMBER) + 2 * kind[line_start[rows - 1]]),
        numpy.ceil(6 * capitals / (end - start)).astype(numpy.int64),
        numpy.minimum(_count(stops & stream.spaced, start, end), 2)
        + 3 * numpy.minimum(_count(stops & ~stream.spaced, start, end), 2),
        _steps(rows - stream.block_start[rows]),
        _steps(stream.block_end[rows] - rows),
    ]


def extract(stream: Stream, lexicon: dict[str, int], abbreviations: Abbreviations) -> Features:
    """The features of a stream that is not empty."""
    orient_quotes(stream)
    kind, uses = stream.kind, _uses(stream, abbreviations)
    certain, marked = layout_boundaries(stream)
    rows = numpy.flatnonzero(_possible(stream, uses) & ~certain & ~marked)

    entry = numpy.array([lexicon.get(form, 0) for form in stream.forms])[stream.type]
    tag, casing = numpy.divmod(entry, CASINGS)
    # All quotation marks look alike, and so do all abbreviations.
    plain = (stream.quote == 0) & (uses == Use.NONE)
    spacing = numpy.where(stream.opens_line & ~stream.opens_block, 2, stream.spaced)
    tokens = [
        stream.form * (plain & (entry > 0)),
        tag * plain,
        16 * casing * plain + kind,
        stream.suffix * (stream.quote == 0),
        stream.shape * (stream.quote == 0),
        kind + 16 * spacing + 64 * uses + 256 * certain,
    ]

    stop = ((kind == DOT) & (before(uses) == Use.NONE)) | (kind == STOP)
    start = latest(certain | (before(stop) & ~stop))[rows - 1]
    end = soonest(stop | stream.closes_block | after(certain))[rows]
    verbs = numpy.isin(tag, _VERBS)
    clause = [
        _steps(rows - start),
        _steps(end - rows),
        numpy.minimum(_count(verbs, start, rows), 3),
        numpy.minimum(_count(verbs, rows, end + 1), 3),
        numpy.minimum(_count(kind == COMMA, start, rows), 2),
        4 * _count(kind == LOWER, start, rows) // (rows - start),
        _depth(stream, stream.quote > 0, rows),
        _depth(stream, ((kind == OPEN) | (kind == CLOSE)) & (stream.quote == 0), rows),
    ]

    windows = numpy.column_stack([rows[:, None] + WINDOW, start, end])
    outside = (windows < stream.block_start[rows, None]) | (windows > stream.block_end[rows, None])
    return Features(
        certain=stream.token[certain],
        candidates=stream.token[rows],
        tokens=numpy.column_stack(tokens),
        windows=numpy.where(outside, -1, windows),
        clause=numpy.column_stack(clause),
        page=numpy.column_stack(_page(stream, rows)),
    )
