"""What the network is told about each candidate."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import repeat

import numpy

from ..abbreviations import Abbreviations, Use
from .candidates import abbreviation_uses, find_candidates
from .layout import layout_boundaries
from .lexicon import CASINGS, IS_COMMON, IS_VERB
from .quotes import orient_quotes
from .stream import Flags, Ints, Stream, after, before, latest, soonest
from .words import CLOSE, COLON, COMMA, DOT, LOWER, NUMBER, OPEN, STOP, TITLE, UPPER

WINDOW = numpy.arange(-5, 4)
# Beside the window: the first word since the last stop, the next stop, and the two summaries.
SLOTS = len(WINDOW) + 4
_STEPS = numpy.array([1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 36, 60])
_STEP_OF = numpy.searchsorted(_STEPS, numpy.arange(_STEPS[-1] + 1), side="right")


@dataclass
class Features:
    """`windows` holds, for each candidate, rows of `tokens`, with -1 outside its block.

    `marks` holds the flags of `Candidates`.
    """

    certain: Ints
    candidates: Ints
    marks: Flags
    tokens: Ints
    windows: Ints
    clause: Ints
    page: Ints
    patterns: Ints


def _steps(count: Ints) -> Ints:
    return _STEP_OF.take(count, mode="clip")


def _counter(flags: Flags) -> Callable[[Ints, Ints], Ints]:
    """Counts the flagged rows from each start up to each end."""
    totals = numpy.zeros(len(flags) + 1, numpy.int32)
    numpy.cumsum(flags, out=totals[1:])
    return lambda start, end: totals[end] - totals[start]


def _depth(stream: Stream, marks: Flags, rows: Ints) -> Ints:
    """Whether each of `rows` follows an opening mark (1), precedes a closing one (2), or both."""
    last = latest(marks | stream.opens_block)[rows - 1]
    following = soonest(marks | stream.closes_block)[rows]
    opened = marks[last] & (stream.kind[last] == OPEN)
    return opened + 2 * (marks[following] & (stream.kind[following] == CLOSE))


def _clause(stream: Stream, entry: Ints, start: Ints, rows: Ints, end: Ints) -> list[Ints]:
    """How much like a sentence the text is from `start` to each of `rows`, and from it to `end`."""
    kind = stream.kind
    verbs = IS_VERB[entry]
    stressed = ((kind == TITLE) & IS_COMMON[entry]) | (kind == UPPER)
    verb_count, stressed_count, lower_count = map(_counter, (verbs, stressed, kind == LOWER))
    return [
        _steps(rows - start),
        _steps(end - rows),
        verb_count(start, rows).clip(max=3),
        verb_count(rows, end + 1).clip(max=3),
        stressed_count(start + 1, rows).clip(max=3),
        stressed_count(rows + 1, end + 1).clip(max=3),
        4 * lower_count(start, rows) // (rows - start),
        4 * lower_count(rows, end + 1) // (end + 1 - rows),
        _counter(kind == COMMA)(start, rows).clip(max=2),
        _counter(kind == NUMBER)(start, rows).clip(max=3),
        _counter(kind == COLON)(start, rows).clip(max=2),
        _depth(stream, stream.quote > 0, rows),
        _depth(stream, ((kind == OPEN) | (kind == CLOSE)) & (stream.quote == 0), rows),
    ]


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
    capitals = _counter((kind == TITLE) | (kind == UPPER))(start, end)
    stops = (kind == DOT) | (kind == COMMA)
    block_count = _counter(stream.opens_block)
    doc_start, doc_end = (
        stream.doc_bounds[stream.doc[rows]],
        stream.doc_bounds[stream.doc[rows] + 1],
    )
    return [
        broken * (1 + _steps(room)),
        broken * (1 + _steps(widest // 5)),
        broken * (1 + _steps(width[rows - 1] // 5)),
        broken * (1 + (kind[line_end[rows]] <= NUMBER) + 2 * kind[line_start[rows - 1]]),
        numpy.ceil(6 * capitals / (end - start)).astype(numpy.int64),
        numpy.minimum(_counter(stops & stream.spaced)(start, end), 2)
        + 3 * numpy.minimum(_counter(stops & ~stream.spaced)(start, end), 2),
        _steps(rows - stream.block_start[rows]),
        _steps(stream.block_end[rows] - rows),
        _steps((stream.block_end[rows] - stream.block_start[rows]) // 8),
        kind[stream.block_end[rows]],
        block_count(doc_start, rows).clip(max=3),
        block_count(rows, doc_end).clip(max=3),
    ]


def _patterns(
    stream: Stream, setting: Ints, windows: Ints, outside: Flags, length: Ints
) -> list[Ints]:
    """Conjunctions for the linear model, of the tokens around a candidate.

    Small letters are words and capitals are shapes. The sentence would start at `c`.
    """
    here = -WINDOW[0]
    slots = [here - 3, here - 2, here - 1, here, here + 1, here + 2, len(WINDOW)]
    rows, inside = windows.T[slots].clip(0, len(stream) - 1), ~outside.T[slots]
    _, a, b, c, d, _, opener = stream.form[rows] * inside
    Z, A, B, C, D, E, _ = (stream.shape[rows] + setting[rows]) * inside
    suffix_b, suffix_c = stream.suffix[rows[2:4]]
    patterns = [
        *([a], [b], [c], [d], [A], [B], [C], [D], [a, b], [b, c], [c, d], [b, C], [B, c, C]),
        *([B, C], [A, B, C], [B, C, D], [a, b, C], [Z, A, B], [C, D, E], [opener, B, C]),
        *([length, b, C], [length, B, C], [length, c, C], [suffix_b, C], [suffix_c, B, C]),
    ]
    return [reduce(lambda key, part: 1_000_003 * key + part, parts) for parts in patterns]


def forget_words(tokens: Ints, share: float) -> None:
    """Make a random share of `Features.tokens` look like words that the lexicon lacks."""
    unknown = numpy.random.random(len(tokens)) < share
    tokens[unknown, :2] = 0
    tokens[unknown, 2] %= 16


def extract(
    stream: Stream, lexicon: dict[str, int], abbreviations: Abbreviations, word_pairs: bool
) -> Features:
    """The features of a stream that is not empty."""
    orient_quotes(stream)
    kind, uses = stream.kind, abbreviation_uses(stream, abbreviations)
    certain, marked = layout_boundaries(stream)
    entry = numpy.fromiter(map(lexicon.get, stream.forms, repeat(0)), int)[stream.type]
    rows, *marks = find_candidates(stream, uses, entry, certain | marked)

    # All quotation marks look alike, and so do all abbreviations.
    unquoted = stream.quote == 0
    plain = unquoted & (uses == Use.NONE)
    spacing = numpy.where(stream.opens_line & ~stream.opens_block, 2, stream.spaced)
    tag = entry // CASINGS
    tokens = [
        stream.form * (plain & (entry > 0)),
        tag * plain,
        16 * (entry - CASINGS * tag) * plain + kind,
        stream.suffix * unquoted,
        stream.shape * unquoted,
        kind + 16 * spacing + 64 * uses + 256 * certain,
    ]

    stop = ((kind == DOT) & (before(uses) == Use.NONE)) | (kind == STOP)
    start = latest(certain | (before(stop) & ~stop))[rows - 1]
    end = soonest(stop | stream.closes_block | after(certain))[rows]
    clause = _clause(stream, entry, start, rows, end)
    if word_pairs:
        form, style, shape = tokens[0], tokens[2], stream.shape
        pairs = [(form, style), (style, form), (form, form), (shape, shape)]
        clause += [1009 * left[rows - 1] + right[rows] for left, right in pairs]
        clause.append(1009 * form[rows] + (after(form) * ~stream.closes_block)[rows])

    windows = numpy.column_stack([rows[:, None] + WINDOW, start, end])
    outside = (windows < stream.block_start[rows, None]) | (windows > stream.block_end[rows, None])
    used = numpy.zeros(len(stream), bool)
    used[windows[~outside]] = True
    kept = numpy.flatnonzero(used)
    return Features(
        certain=stream.token[certain],
        candidates=stream.token[rows],
        marks=numpy.column_stack(marks),
        tokens=numpy.column_stack([column[kept] for column in tokens]),
        windows=numpy.where(outside, 0, numpy.cumsum(used).take(windows, mode="clip")) - 1,
        patterns=numpy.column_stack(_patterns(stream, tokens[-1], windows, outside, clause[0])),
        clause=numpy.column_stack(clause),
        page=numpy.column_stack(_page(stream, rows)),
    )
