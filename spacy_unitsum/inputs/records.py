"""One text of a job, with all that came with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Record:
    """`place` names it in messages. `text` gives what to summarize, or raises a `ValueError`.

    `fields` is a mapping or, from a CSV file, a list of cells; `None` if the record is unreadable.
    `line` is a JSON object as it was written. `done` is the share of its file read so far.
    """

    place: str
    text: Callable[[], str]
    fields: Any
    line: str | None = None
    done: float = 0.0


@dataclass
class Collection:
    """`columns` are the names of the fields; for JSON Lines, those of the first records."""

    kind: str
    columns: list[str]
    records: Iterator[Record]
    delimiter: str = ","
    has_mark: bool = False
    schema: Any = field(default=None, repr=False)


def match_field(wanted: str, names: Iterable[str]) -> str | None:
    """The name itself, or else one that differs only in letter case or surrounding spaces."""
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def missing_field(name: str, wanted: str, names: Sequence[str]) -> ValueError:
    listed = ", ".join(repr(column[:30]) for column in names[:20]) or "none"
    return ValueError(f"{name} has no field {wanted!r}. Choose one with --field from: {listed}.")


def failing(message: str) -> Callable[[], str]:
    def fail() -> str:
        raise ValueError(message)

    return fail
