"""A job's files as one stream of records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..files import name_of
from ..inputs.collections import read_collection
from ..inputs.documents import read_document
from ..inputs.kinds import COLLECTIONS, DOCUMENTS, kind_of
from ..inputs.records import Collection, Record


def open_source(
    files: Sequence[Path], field: str | None, kind: str | None, encoding: str | None
) -> Collection:
    """Documents, which become a record each, or collections of one kind."""
    if kind not in {None, *DOCUMENTS.values(), *COLLECTIONS.values()}:
        kinds = ", ".join(dict.fromkeys((DOCUMENTS | COLLECTIONS).values()))
        raise ValueError(f"There is no input type {kind!r}. Choose from {kinds}.")
    tabular = {(kind or kind_of(file)) in COLLECTIONS.values() for file in files}
    if field is None and tabular == {False}:
        return Collection("documents", ["file"], _documents(files, kind, encoding))
    for file in files:
        if (kind or kind_of(file)) in set(DOCUMENTS.values()) - {"text"} or len(tabular) > 1:
            raise ValueError("Documents and collections (--field) do not mix. Give one at a time.")
    read = partial(read_collection, field=field or "text", kind=kind, encoding=encoding)
    first = read(files[0])
    for file in files[1:]:
        other = read(file)
        same = first.kind == "jsonl" or (other.columns, other.schema) == (
            first.columns,
            first.schema,
        )
        if other.kind != first.kind or not same:
            raise ValueError(
                f"{file} and {files[0]} differ in format or columns. Give one at a time."
            )

    def records() -> Iterator[Record]:
        for number, file in enumerate(files):
            for record in (read(file) if number else first).records:
                record.done = (number + record.done) / len(files)
                yield record

    return replace(first, records=records())


def _documents(files: Sequence[Path], kind: str | None, encoding: str | None) -> Iterator[Record]:
    for number, file in enumerate(files, 1):
        text = partial(read_document, file, kind, encoding)
        yield Record(name_of(file), text, {"file": str(file)}, done=number / len(files))
