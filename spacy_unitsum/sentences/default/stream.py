"""A batch of Docs as parallel arrays, one row for each visible token."""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from .words import DOT, SPACE, Word, describe

Ints = NDArray[Any]
Flags = NDArray[numpy.bool_]
_RECORD = Struct(f"{len(Word._fields)}q")


@lru_cache(maxsize=20_000)
def _record(token: str) -> tuple[str, bytes]:
    form, word = describe(token)
    return form, _RECORD.pack(*word)


def before(column: NDArray, steps: int = 1) -> NDArray:
    """For each row, the value `steps` rows earlier, or zero where there is none."""
    return numpy.concatenate([numpy.zeros(steps, column.dtype), column])[: len(column)]


def after(column: NDArray, steps: int = 1) -> NDArray:
    """For each row, the value `steps` rows later, or zero where there is none."""
    return numpy.concatenate([column, numpy.zeros(steps, column.dtype)])[steps:]


def latest(flags: Flags) -> Ints:
    """For each row, the last flagged row up to it."""
    rows = numpy.append(0, numpy.flatnonzero(flags))
    return numpy.repeat(rows, numpy.diff(rows, append=len(flags)))


def soonest(flags: Flags) -> Ints:
    """For each row, the first flagged row from it on."""
    rows = numpy.append(numpy.flatnonzero(flags), len(flags) - 1)
    return numpy.repeat(rows, numpy.diff(rows, prepend=-1))


class Stream:
    """Whitespace becomes columns of the next row, and an abbreviation's full stop its own row.

    So `Mr.`, `Mr` `.` and `mr .` look alike, whichever tokenizer made them. A block is the text
    between two blank lines.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        tokens = numpy.concatenate([doc.to_array([ORTH, IDX, LENGTH]) for doc in docs])
        orths, types = numpy.unique(tokens[:, 0], return_inverse=True)
        strings = docs[0].vocab.strings
        texts = [*map(strings.__getitem__, orths.tolist()), "."]
        described = list(map(_record, texts))
        self.forms = [form for form, _ in described]
        records = [record for _, record in described]
        cells = numpy.frombuffer(b"".join(records), numpy.int64).reshape(len(texts), -1)
        table = dict(zip(Word._fields, cells.T, strict=True))

        rows_each = ((table["kind"] != SPACE) + table["dotted"])[types]
        self.token = numpy.repeat(numpy.arange(len(types)), rows_each)
        split_dot = numpy.diff(self.token, prepend=-1) == 0
        self.type = numpy.where(split_dot, len(orths), types[self.token])
        self.kind = table["kind"].astype(numpy.int16)[self.type]
        self.quote = table["quote"].astype(numpy.int16)[self.type]
        self.straight = (table["straight"] > 0)[self.type]
        self.ordinal = table["ordinal"][self.type]
        self.ends_in_s = (table["ends_in_s"] > 0)[self.type]
        self.form = table["form"][self.type]
        self.suffix = table["suffix"][self.type]
        self.shape = table["shape"][self.type]

        start, length = (tokens[:, column].view(numpy.int64)[self.token] for column in (1, 2))
        self.start = numpy.where(split_dot, start + length - 1, start)
        self.end = start + length - after(split_dot)
        self.doc = numpy.repeat(numpy.arange(len(docs)), [len(doc) for doc in docs])[self.token]
        self.doc_bounds = numpy.searchsorted(self.doc, numpy.arange(len(docs) + 1))
        breaks = numpy.diff(numpy.cumsum(table["line_breaks"][types])[self.token], prepend=0)
        self.opens_block = (numpy.diff(self.doc, prepend=-1) > 0) | (breaks > 1)
        self.opens_line = self.opens_block | (breaks > 0)
        self.gap = numpy.where(self.opens_block, 1, self.start - before(self.end))
        self.spaced = self.gap > 0
        self.closes_block = ~after(~self.opens_block)
        self.block_start = latest(self.opens_block)
        self.block_end = soonest(self.closes_block)
        self.dotted = (after(self.kind) == DOT) & ~self.closes_block

    def __len__(self) -> int:
        return len(self.token)
