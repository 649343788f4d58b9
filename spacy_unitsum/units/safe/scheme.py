"""From a sentence's optional parts to its units and their links."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..language import is_english
from ..layout import DATELINE, NEEDED, Unit
from ..passages import Passage
from ..tree import Node
from .asides import asides
from .clauses import clauses
from .cues import may_have_parts
from .datelines import dateline_length
from .lexicon import SAYING, qualifies
from .parts import FINITE, Parse, Part


def to_parse(passage: Passage) -> Passage | None:
    body = passage.tail(dateline_length(passage))
    asks = any(word == "?" and not q for word, q in zip(body.lower, body.quoted, strict=True))
    return body if may_have_parts(body) and not asks and is_english(body.lower) else None


def safe_units(passage: Passage, tree: Node | None) -> list[Unit]:
    """`tree` is that of `to_parse(passage)`. Links count from the sentence's first unit."""
    skipped = dateline_length(passage)
    body = passage.tail(skipped)
    units = [Unit(body.starts[0], body.ends[-1], NEEDED)]
    if tree is not None:
        parse = Parse(body, tree)
        units = _tile(parse, optional_parts(parse))
    if not skipped:
        return units
    dateline = Unit(passage.starts[0], passage.ends[skipped - 1], DATELINE, optional=True)
    dateline.links = [1 + i for i, unit in enumerate(units) if not unit.optional]
    return [dateline, *(replace(unit, links=[i + 1 for i in unit.links]) for unit in units)]


def optional_parts(parse: Parse) -> list[Part]:
    """The parts that can go, outer ones first. None crosses another."""
    parts: list[Part] = []
    for part in sorted({*asides(parse), *clauses(parse)}, key=lambda p: (p.start, -p.end, p.label)):
        if qualifies(parse.words(part.start, part.end)):
            continue
        if part.label == "CONCESSION":  # Its own "although" is no reason to keep it.
            part = Part(0, part.end, "ADVERBIAL")
        crosses = any(
            p.start < part.start < p.end < part.end or p.start == part.start for p in parts
        )
        if not crosses and _cuts_cleanly(parse.passage, part):
            parts.append(part)
    dropped = {position for part in parts for position in range(part.start, part.end)}
    tags = [tag for position, tag in enumerate(parse.tags) if position not in dropped]
    return parts if FINITE & set(tags) and len(tags) > 2 else []


def _cuts_cleanly(passage: Passage, part: Part) -> bool:
    """No cut falls inside a quotation or a bracket, nor takes a quotation from its speaker."""
    ranges = (passage.word_range(enclosure) for enclosure in passage.enclosures)
    return not any(passage.quoted[part.start : part.end]) and all(
        end <= part.start or part.end <= start or (part.start <= start and end <= part.end)
        for start, end in ranges
    )


def _tile(parse: Parse, parts: Sequence[Part]) -> list[Unit]:
    size = len(parse.tags)
    owners: list[Part | None] = [None] * size
    parents: dict[Part, Part | None] = {}
    for part in parts:
        parents[part] = owners[part.start]
        owners[part.start : part.end] = [part] * (part.end - part.start)
    for position in range(1, size):  # Punctuation goes with the words before it.
        if parse.is_separator(position) or parse.word(position) == ":":
            owners[position] = owners[position - 1]
    cuts = [0, *(i for i in range(1, size) if owners[i] != owners[i - 1]), size]
    members: dict[Part | None, list[int]] = {}
    for index, start in enumerate(cuts[:-1]):
        members.setdefault(owners[start], []).append(index)
    units = []
    for index, (start, end) in enumerate(pairwise(cuts)):
        owner = owners[start]
        links = [i for i in members[owner] if i != index]
        if owner:
            links += members[parents[owner]]
        unit = Unit(parse.passage.starts[start], parse.passage.ends[end - 1], NEEDED)
        unit.links, unit.optional = sorted(links), owner is not None
        unit.label = owner.label if owner else NEEDED
        unit.pause = start > 0 and _pause_stays(parse, start, owner, parts)
        units.append(unit)
    return units


def _pause_stays(parse: Parse, start: int, owner: Part | None, parts: Sequence[Part]) -> bool:
    """Whether the punctuation before a word does more than close the part that ends there."""
    if owner and owner.start == start:
        return True
    closed = [part for part in parts if part.end == start - 1]
    if parse.word(start - 1) in ";:" or all(p.label == "PARENTHESIS" for p in closed):
        return True
    parent = next(n for n in reversed(list(parse.tree.walk())) if n.start < start - 1 < n.end - 1)
    rest = [child for child in parent.children if child.end > start]
    following = rest[0]
    labels = [child.label for child in rest[:2]]
    verb_next = parse.tags[start] in FINITE | {"TO"} and parse.word(start) not in SAYING
    if verb_next or labels[0] == "VP" or labels == ["ADVP", "VP"]:
        return False
    return (
        parent.label in {"S", "SINV"}
        or following.label in {"SBAR", "S"}
        or (parse.tags[start] in {"VBG", "WDT", "WP", "WRB"})
    )
