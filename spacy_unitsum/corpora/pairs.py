"""A user's own texts and summaries, from JSON Lines, CSV or Parquet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..inputs.collections import read_collection
from ..inputs.records import Record
from .stories import Story


def read_pairs(path: Path, text_field: str, summary_field: str) -> list[Story]:
    """A field is a name, or several with commas between, of which the first that the file has is
    used. Records with either field blank are skipped. One that cannot be read is an error."""
    texts, summaries = (_column(path, names.split(",")) for names in (text_field, summary_field))
    pairs = (Story(t.text(), s.text()) for t, s in zip(texts, summaries, strict=True))
    return [pair for pair in pairs if pair.text.strip() and pair.summary.strip()]


def _column(path: Path, names: Sequence[str]) -> Iterator[Record]:
    errors = []
    for name in names:
        try:
            return read_collection(path, name).records
        except ValueError as error:
            errors.append(error)
    raise errors[0]
