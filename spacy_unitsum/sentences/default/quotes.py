"""Which quotation marks open and which close, also in text that has a space on both sides."""

from itertools import groupby

import numpy

from .stream import Flags, Ints, Stream, after, before
from .words import CLOSE, COLON, COMMA, DOT, DOUBLE, NUMBER, OPEN, REPORTING, SINGLE, STOP

_NEVER = 20.0
_UNPAIRED = 3.0
# A quotation that runs over paragraphs opens each and closes only the last. The papers that
# print single marks also print a sentence a paragraph, so there it is the likelier reading.
_REOPENED = {SINGLE: -0.1, DOUBLE: 1.0}


def _cheapest_roles(costs: list[list[float]]) -> list[bool]:
    """Whether each mark opens, given its costs as (opening, closing, reopening, apostrophe)."""
    outside, inside = 0.0, _UNPAIRED
    steps = []
    for opening, closing, reopening, apostrophe in costs:
        # Each way into a state: its cost, whether it comes from inside, whether the mark opens.
        way_out = min(
            (inside + closing, True, False),
            (outside + min(closing + _UNPAIRED, apostrophe), False, False),
        )
        way_in = min(
            (outside + opening, False, True),
            (inside + opening + reopening, True, True),
            (inside + apostrophe, True, False),
        )
        outside, inside = way_out[0], way_in[0]
        steps.append((way_out, way_in))
    state = inside + _UNPAIRED / 2 < outside
    roles = []
    for ways in reversed(steps):
        _, state, opens = ways[state]
        roles.append(opens)
    return roles[::-1]


def reports(stream: Stream, rows: Ints, reach: int) -> Flags:
    """Whether a verb such as "asked" is among the `reach` rows from each of `rows`."""
    ahead = numpy.minimum(rows[:, None] + numpy.arange(reach), stream.block_end[rows - 1, None])
    return numpy.logical_or.reduce(numpy.isin(stream.form[ahead], REPORTING), axis=1)


def orient_quotes(stream: Stream) -> None:
    """Set the kind of each quotation mark to OPEN or CLOSE: by its spacing, else by pairing."""
    rows = numpy.flatnonzero(stream.quote)
    quote, first, last = stream.quote[rows], stream.opens_block[rows], stream.closes_block[rows]
    left, right = before(stream.kind)[rows], after(stream.kind)[rows]
    space_left, space_right = stream.spaced[rows], after(stream.spaced)[rows] | last
    straight = stream.straight[rows]
    opens = numpy.where(space_left == space_right, stream.kind[rows] == OPEN, space_left) | first
    # In `"he said ".` the mark leans on what follows, and still closes.
    ends_clause = numpy.isin(right, (DOT, COMMA)) & ~first
    opens &= ~(ends_clause & straight & (right == COMMA))
    unsure = straight & ((space_left == space_right) | ends_clause) & ~first & ~last
    if unsure.any():
        stopped = numpy.isin(left, (DOT, STOP))
        follows_twin = before(stream.quote)[rows] == quote
        opening = 0.5 * (left == COMMA) + 2 * ends_clause + 2 * (after(stream.quote)[rows] == quote)
        opening += reports(stream, rows + 1, 2)
        closing = 0.3 * (left <= NUMBER) + 4 * numpy.isin(left, (COLON, OPEN)) + 2 * follows_twin
        possessive = before(stream.ends_in_s)[rows] & (quote == SINGLE) & (unsure | ~opens)
        costs = numpy.column_stack(
            [
                numpy.where(unsure, opening, _NEVER * ~opens),
                numpy.where(unsure, closing, _NEVER * opens),
                numpy.where(stopped, [_REOPENED[mark] for mark in quote.tolist()], _UNPAIRED),
                numpy.where(possessive, 0.6, _NEVER),
            ]
        )
        series = (2 * stream.block_start[rows] + quote).tolist()
        for _, group in groupby(numpy.argsort(series, kind="stable").tolist(), series.__getitem__):
            marks = list(group)
            opens[marks] = _cheapest_roles(costs[marks].tolist())
    stream.kind[rows] = numpy.where(opens, OPEN, CLOSE)
