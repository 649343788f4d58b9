"""The ways to cut sentences into units."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy import registry

from .boilerplate import find_boilerplate
from .context import sentence_links
from .layout import BOILERPLATE, DATELINE, NEEDED, Unit, closure
from .names import introductions
from .openers import can_open
from .paper import paper_chunks
from .passages import Passage
from .safe.scheme import safe_units, to_parse
from .tree import Node

# Units. Names that introduce each other in a chain would otherwise tie a whole text together.
_MAX_INTRODUCTION = 12


@dataclass(frozen=True)
class Scheme:
    """`to_parse` gives what the parser is to read of a sentence, if anything, and `cut` makes the
    sentence's units. With `in_context`, sentences are linked and boilerplate is marked."""

    to_parse: Callable[[Passage], Passage | None]
    cut: Callable[[Passage, Node | None], list[Unit]]
    in_context: bool

    def units(self, passages: Sequence[Passage], trees: Sequence[Node | None]) -> list[Unit]:
        """One document's units, from its sentences and their trees."""
        passed_over = find_boilerplate(passages) if self.in_context else [False] * len(passages)
        units: list[Unit] = []
        cores = []
        for number, (passage, tree) in enumerate(zip(passages, trees, strict=True)):
            first = len(units)
            own = [_whole(passage, BOILERPLATE)] if passed_over[number] else self.cut(passage, tree)
            for unit in own:
                unit.sentence = number
                unit.links = [first + i for i in unit.links]
            _mark_open_enclosures(own, passage)
            units += own
            cores.append(next(first + i for i, unit in enumerate(own) if not unit.optional))
        if self.in_context:
            for core, targets in zip(cores, sentence_links(passages, passed_over), strict=True):
                units[core].links += [cores[target] for target in targets]
            _link_surnames(units, passages)
            _mark_openers(units, passages, passed_over)
        return units


def _whole(passage: Passage, label: str) -> Unit:
    return Unit(passage.starts[0], passage.ends[-1], label)


def _mark_openers(
    units: Sequence[Unit], passages: Sequence[Passage], passed_over: Sequence[bool]
) -> None:
    first = next((i for i, skipped in enumerate(passed_over) if not skipped), len(passages))
    opens = [i <= first or can_open(p) for i, p in enumerate(passages)]
    for unit in units:
        unit.opener = opens[unit.sentence]


def _link_surnames(units: Sequence[Unit], passages: Sequence[Passage]) -> None:
    starts = [unit.start for unit in units]
    for offsets in introductions(passages):
        mention, full = (bisect_right(starts, offset) - 1 for offset in offsets)
        elsewhere = units[full].sentence != units[mention].sentence
        usable = elsewhere and units[full].label not in (BOILERPLATE, DATELINE)
        if usable and len(closure(units, full, set())) <= _MAX_INTRODUCTION:
            units[mention].links = sorted({*units[mention].links, full})


def _mark_open_enclosures(units: Sequence[Unit], passage: Passage) -> None:
    starts, ends = [unit.start for unit in units], [unit.end for unit in units]
    for e in passage.enclosures:
        for unit in units[bisect_right(starts, e.start) : bisect_left(starts, e.end)]:
            unit.opened += e.mark
        for unit in units[bisect_right(ends, e.start) : bisect_right(ends, e.end - e.closed)]:
            unit.unclosed += e.mark


def _all_of(passage: Passage) -> Passage:
    return passage


def _none_of(passage: Passage) -> None:
    return None


def _paper_units(passage: Passage, tree: Node | None) -> list[Unit]:
    if tree is None:
        return [_whole(passage, "SENTENCE")]
    return [
        Unit(passage.starts[start], passage.ends[end - 1], label, pause=True)
        for start, end, label in paper_chunks(tree, passage.words)
    ]


def _sentence_units(passage: Passage, tree: Node | None) -> list[Unit]:
    return [_whole(passage, NEEDED)]


@registry.misc("unitsum.safe_scheme.v1")
def safe_scheme() -> Scheme:
    return Scheme(to_parse, safe_units, in_context=True)


@registry.misc("unitsum.paper_scheme.v1")
def paper_scheme() -> Scheme:
    return Scheme(_all_of, _paper_units, in_context=False)


@registry.misc("unitsum.sentence_scheme.v1")
def sentence_scheme() -> Scheme:
    return Scheme(_none_of, _sentence_units, in_context=True)


@registry.misc("unitsum.paper_sentence_scheme.v1")
def paper_sentence_scheme() -> Scheme:
    return Scheme(_none_of, _sentence_units, in_context=False)


def get_scheme(name: str) -> Scheme:
    for registered in (f"unitsum.{name}_scheme.v1", name):
        if registered in registry.misc and isinstance(s := registry.misc.get(registered)(), Scheme):
            return s
    raise ValueError(
        f'There is no scheme {name!r}. Choose "safe", "paper" or "sentence", or give the name of '
        "a function in spacy.registry.misc that returns a Scheme."
    )
