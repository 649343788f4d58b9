"""A batch of Docs as parallel arrays, one row for each visible token."""

from collections.abc import Sequence
from itertools import chain

import numpy
from numpy.typing import NDArray
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from .words import DOT, SPACE, Word, describe

Ints = NDArray[numpy.int64]
Flags = NDArray[numpy.bool_]


def before(column: NDArray, steps: int = 1) -> NDArray:
    """For each row, the value `steps` rows earlier, or zero where there is none."""
    return numpy.concatenate([numpy.zeros(steps, column.dtype), column])[: len(column)]


def after(column: NDArray, steps: int = 1) -> NDArray:
    """For each row, the value `steps` rows later, or zero where there is none."""
    return before(column[::-1], steps)[::-1]


def latest(flags: Flags) -> Ints:
    """For each row, the last flagged row up to it."""
    return numpy.maximum.accumulate(numpy.where(flags, numpy.arange(len(flags)), 0))


def soonest(flags: Flags) -> Ints:
    """For each row, the first flagged row from it on."""
    return len(flags) - 1 - latest(flags[::-1])[::-1]


class Stream:
    """Whitespace becomes columns of the next row, and an abbreviation's full stop its own row.

    So `Mr.`, `Mr` `.` and `mr .` look alike, whichever tokenizer made them. A block is the text
    between two blank lines; nothing that is computed for a row looks outside its block.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        tokens = numpy.concatenate([doc.to_array([ORTH, IDX, LENGTH]) for doc in docs])
        orths, types = numpy.unique(tokens[:, 0], return_inverse=True)
        strings = docs[0].vocab.strings
        described = [describe(strings[orth]) for orth in orths.tolist()] + [describe(".")]
        self.forms = [form for form, _ in described]
        cells = numpy.fromiter(chain.from_iterable(word for _, word in described), numpy.int64)
        table = dict(zip(Word._fields, cells.reshape(len(described), -1).T, strict=True))

        rows_each = ((table["kind"] != SPACE) + table["dotted"])[types]
        self.token = numpy.repeat(numpy.arange(len(types)), rows_each)
        split_dot = numpy.diff(self.token, prepend=-1) == 0
        self.type = numpy.where(split_dot, len(orths), types[self.token])
        self.kind = table["kind"][self.type]
        self.quote = table["quote"][self.type]
        self.ordinal = table["ordinal"][self.type]
        self.ends_in_s = table["ends_in_s"][self.type]
        self.form = table["form"][self.type]
        self.suffix = table["suffix"][self.type]
        self.shape = table["shape"][self.type]

        start, length = tokens[self.token, 1:].astype(numpy.int64).T
        self.start = numpy.where(split_dot, start + length - 1, start)
        self.end = start + length - after(split_dot)
        doc = numpy.repeat(numpy.arange(len(docs)), [len(doc) for doc in docs])[self.token]
        breaks = numpy.diff(numpy.cumsum(table["line_breaks"][types])[self.token], prepend=0)
        self.opens_block = (numpy.diff(doc, prepend=-1) > 0) | (breaks > 1)
        self.opens_line = self.opens_block | (breaks > 0)
        self.gap = numpy.where(self.opens_block, 1, self.start - before(self.end))
        self.spaced = self.gap > 0
        self.closes_block = ~after(~self.opens_block)
        self.block_start = latest(self.opens_block)
        self.block_end = soonest(self.closes_block)
        self.dotted = (after(self.kind) == DOT) & ~self.closes_block

    def __len__(self) -> int:
        return len(self.token)
