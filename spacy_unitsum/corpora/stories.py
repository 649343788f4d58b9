"""Texts with reference summaries, from Parquet or JSON Lines files as CNN/Daily Mail has them."""

import json
import random
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ..extras import require
from ..files import read_text
from .casing import Casing
from .spacing import is_penn, undo_penn_tokens
from .stray_stops import StrayStops


@dataclass(frozen=True)
class Story:
    text: str
    summary: str
    id: str = ""
    source: str = ""


def find_files(folder: Path, split: str) -> list[Path]:
    """A split's files: `test.jsonl`, `test-0.jsonl.gz`, `test-00000-of-00001.parquet` and so on."""
    name = re.compile(rf"{re.escape(split)}(-\d+(-of-\d+)?)?\.(parquet|jsonl(\.gz)?)", re.I)
    return sorted(path for path in folder.rglob("*") if name.fullmatch(path.name))


def present_splits(folder: Path, splits: Sequence[str]) -> list[str]:
    """Those of `splits` that the folder has, of which there must be one."""
    if present := [split for split in splits if find_files(folder, split)]:
        return present
    raise ValueError(
        f"{folder} has no {splits[0]}.jsonl or {splits[0]}-*.parquet. Run `spacy project assets`, "
        "or set the variable `data` to the folder with the corpora."
    )


def read_split(folder: Path, split: str) -> Iterator[Story]:
    return (story for path in find_files(folder, split) for story in read_stories(path))


def sample_stories(
    folder: Path,
    splits: Sequence[str],
    skip: int,
    count: int,
    max_words: int,
    used: Container[str] = (),
    restore_case: bool = False,
) -> list[Story]:
    """Stories in a fixed random order, after the first `skip`, without their stray full stops.

    Those whose summary is among `used` are left out first. With `restore_case`, lower-cased
    stories are spaced and cased as the others are.
    """
    stories = [s for split in present_splits(folder, splits) for s in read_split(folder, split)]
    stories = [story for story in stories if story.summary not in used]
    random.Random(0).shuffle(stories)
    short = (story for story in stories[skip:] if len(story.text.split()) <= max_words)
    stops = StrayStops(story.text for story in stories)
    sample = [replace(story, text=stops.remove(story.text)) for story in islice(short, count)]
    if restore_case and any(story.text.islower() for story in sample):
        casing = Casing(story.text for story in stories if not story.text.islower())
        sample = [replace(story, text=casing.restore(story.text)) for story in sample]
    return sample


def read_stories(path: Path) -> Iterator[Story]:
    """Records need the fields `article` and `highlights`. Those with either blank are skipped."""
    records = _parquet(path) if path.suffix.lower() == ".parquet" else _json_lines(path)
    for place, record in records:
        fields = {key.lower(): v for key, v in record.items()} if isinstance(record, dict) else {}
        text, summary = fields.get("article"), fields.get("highlights")
        if not isinstance(text, str) or not isinstance(summary, str):
            raise ValueError(f'{path}, {place}: a story needs text in "article" and "highlights".')
        if is_penn(text):
            text, summary = undo_penn_tokens(text), undo_penn_tokens(summary)
        if text.strip() and summary.strip():
            yield Story(text, summary, str(fields.get("id", "")), str(fields.get("source", "")))


def _json_lines(path: Path) -> Iterable[tuple[str, Any]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                yield f"line {number}", json.loads(line)
            except json.JSONDecodeError as error:
                raise ValueError(
                    f"{path}, line {number}: not a JSON object ({error.msg})."
                ) from None


def _parquet(path: Path) -> Iterable[tuple[str, Any]]:
    file = require("pyarrow.parquet", "parquet", f"Reading {path}").ParquetFile(path)
    rows = (row for batch in file.iter_batches(1024) for row in batch.to_pylist())
    return ((f"row {number}", row) for number, row in enumerate(rows, 1))
