"""Units as plain data, and their place on a Doc."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

UNITS = "units"
FORMAT = 1

NEEDED = "NEEDED"
BOILERPLATE = "BOILERPLATE"
DATELINE = "DATELINE"


@dataclass(slots=True)
class Unit:
    """Characters `start` to `end` of the text.

    `links` are the indices of the units that a summary must have if it has this one. `opened` and
    `unclosed` are the quotation marks and brackets that stand open at its start and its end.
    `pause` says that the comma or dash before it stays when the unit before it goes. `opener` says
    that its sentence can be a summary's first line.
    """

    start: int
    end: int
    label: str
    sentence: int = 0
    links: list[int] = field(default_factory=list)
    optional: bool = False
    pause: bool = False
    opened: str = ""
    unclosed: str = ""
    opener: bool = True


_COLUMNS = ("sentence", "links", "optional", "pause", "opened", "unclosed", "opener")


def write_units(doc: Doc, units: Sequence[Unit]) -> None:
    attrs = {name: [getattr(unit, name) for unit in units] for name in _COLUMNS}
    spans: Any = [doc.char_span(unit.start, unit.end, unit.label) for unit in units]
    doc.spans[UNITS] = SpanGroup(doc, name=UNITS, spans=spans, attrs={"format": FORMAT, **attrs})


def unit_group(doc: Doc) -> SpanGroup:
    if UNITS not in doc.spans or "format" not in doc.spans[UNITS].attrs:
        raise ValueError(
            "This Doc has no clause units. Put unitsum_units before unitsum_extractor in the "
            "pipeline, or let spacy_unitsum.add_to(nlp) add the components in order."
        )
    group = doc.spans[UNITS]
    if group.attrs["format"] > FORMAT:
        raise ValueError("A newer spacy-unitsum saved this Doc. Upgrade the package to read it.")
    if len(group) != len(group.attrs["links"]):
        raise ValueError(f'doc.spans["{UNITS}"] was edited. Run the pipeline on the text again.')
    return group


def read_units(doc: Doc) -> list[Unit]:
    group = unit_group(doc)
    spans: Iterable[Span] = group
    # Docs that were saved before `opener` was added lack that last column.
    columns = (group.attrs[name] for name in _COLUMNS if name in group.attrs)
    return [
        Unit(span.start_char, span.end_char, span.label_, *values)
        for span, *values in zip(spans, *columns, strict=True)
    ]


def closure(units: Sequence[Unit], index: int, chosen: set[int] | frozenset[int]) -> set[int]:
    """The unit and all that it depends on, less the units of the closed selection `chosen`."""
    found: set[int] = set()
    waiting = [index]
    while waiting:
        index = waiting.pop()
        if index not in found and index not in chosen:
            found.add(index)
            waiting += units[index].links
    return found


def units_at(units: Sequence[Unit], offsets: np.ndarray) -> np.ndarray:
    """The index of the unit in which each character offset lies."""
    return (np.searchsorted([unit.start for unit in units], offsets, "right") - 1).clip(0)
