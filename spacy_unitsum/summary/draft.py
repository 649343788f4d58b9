"""A selection in the making, which is always closed under the units' links and within its limit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..units.layout import BOILERPLATE, DATELINE, Unit, closure
from .render import render_line


@dataclass(frozen=True)
class Limit:
    """At most one is set. With neither, the selector chooses the length."""

    words: int | None = None
    sentences: int | None = None


@dataclass
class Draft:
    text: str
    units: Sequence[Unit]
    limit: Limit
    chosen: set[int] = field(default_factory=set)
    first: float = math.inf
    words: int = 0
    lines: dict[int, tuple[int, ...]] = field(default_factory=dict)
    _line_words: dict[tuple[int, ...], int] = field(default_factory=lambda: {(): 0})

    def blank(self) -> "Draft":
        return replace(self, chosen=set(), first=math.inf, words=0, lines={})

    def candidates(self) -> list[int]:
        """The units worth choosing: no dateline, and no boilerplate while there is enough else."""
        worthy = {unit.sentence for unit in self.units if unit.label != BOILERPLATE}
        skipped = (
            {DATELINE, BOILERPLATE} if len(worthy) >= (self.limit.sentences or 1) else {DATELINE}
        )
        return [i for i, unit in enumerate(self.units) if unit.label not in skipped]

    def move(self, index: int) -> set[int]:
        """What choosing a unit would add."""
        return closure(self.units, index, self.chosen)

    def new_sentences(self, move: set[int]) -> int:
        return sum(
            sentence not in self.lines for sentence in {self.units[i].sentence for i in move}
        )

    def new_words(self, move: set[int]) -> int:
        return sum(
            self._count(line) - self._count(self.lines.get(sentence, ()))
            for sentence, line in self._changed_lines(move).items()
        )

    def fits(self, move: set[int]) -> bool:
        if self.limit.words is not None:
            return self.words + self.new_words(move) <= self.limit.words
        if self.limit.sentences is not None:
            return len(self.lines) + self.new_sentences(move) <= self.limit.sentences
        return True

    def opens_well(self, move: set[int]) -> bool:
        """Whether the first line could still open a summary after the move."""
        first = min(move)
        return self.units[first].opener or first > self.first

    def add(self, move: set[int]) -> None:
        self.words += self.new_words(move)
        self.lines.update(self._changed_lines(move))
        self.chosen |= move
        self.first = min(self.first, *move) if move else self.first

    def _changed_lines(self, move: set[int]) -> dict[int, tuple[int, ...]]:
        return {
            sentence: tuple(sorted([*self.lines.get(sentence, ()), *added]))
            for sentence, added in groupby(sorted(move), lambda i: self.units[i].sentence)
        }

    def _count(self, line: tuple[int, ...]) -> int:
        """Counted on the rendered line, since a cut can split or join words."""
        if line not in self._line_words:
            self._line_words[line] = len(render_line(self.text, self.units, line).split())
        return self._line_words[line]
