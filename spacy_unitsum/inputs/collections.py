"""JSON Lines, CSV and Parquet files as streams of records."""

import codecs
import csv
import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..extras import require
from ..files import STDIN, decode_lines, name_of, open_bytes
from .documents import MAX_CHARACTERS, check_size
from .kinds import kind_of
from .records import Collection, Record, failing, match_field, missing_field

_HEAD = 50  # Lines in which the header, or a record with the field, must come.
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read_collection(
    path: Path, field: str, kind: str | None = None, encoding: str | None = None
) -> Collection:
    """Raises a `ValueError` at once if the file lacks `field`. Bad records raise only when read."""
    name, kind = name_of(path), kind or kind_of(path)
    if kind == "parquet":
        return _parquet(path, field)
    file: Any = open_bytes(path)
    has_mark = file.peek(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    lines = _whole(decode_lines(file, encoding), name)
    head = list(islice(lines, _HEAD))
    if any("\0" in line for line in head[:1]):
        raise ValueError(f"{name} is not text. If it is, name its encoding with --encoding.")
    first = next((line.lstrip()[0] for line in head if line.strip()), "")
    is_json = kind == "jsonl" or (kind != "csv" and first in {"{", "["})
    if is_json and first == "[":
        raise ValueError(f"{name} is a JSON array. Give it an object a line, as jq -c '.[]' does.")
    collection = (_json_lines if is_json else _csv)(head, lines, name, field)
    collection.has_mark = has_mark
    if path != STDIN and path.is_file():
        collection.records = _with_progress(collection.records, file, path.stat().st_size)
    return collection


def _whole(lines: Iterator[str], name: str) -> Iterator[str]:
    try:
        yield from lines
    except EOFError:
        raise ValueError(f"{name} is cut short. Copy or download it again.") from None


def _with_progress(records: Iterable[Record], file: Any, size: int) -> Iterator[Record]:
    for record in records:
        record.done = 1.0 if file.closed else os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
        yield record


def _text(value: object, place: str, field: str) -> Callable[[], str]:
    return partial(_checked, value, place, field)


def _checked(value: object, place: str, field: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{place} has no text in {field!r}.")
    check_size(value, place)
    return value


def _json_lines(head: list[str], rest: Iterator[str], name: str, field: str) -> Collection:
    def record(number: int, line: str) -> Record:
        place = f"{name}, line {number},"
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            return Record(place, failing(f"{place} is not a JSON object."), None)
        value = fields.get(match_field(field, fields))
        return Record(place, _text(value, place, field), fields, line.strip())

    first = [record(0, line).fields for line in head if line.strip()]
    columns = list(dict.fromkeys(key for fields in first for key in fields or {}))
    if first and not columns:
        raise ValueError(f"{name} is not JSON Lines. Give it one whole object on each line.")
    if first and match_field(field, columns) is None:
        raise missing_field(name, field, columns)
    numbered = enumerate(chain(head, rest), 1)
    return Collection("jsonl", columns, (record(n, line) for n, line in numbered if line.strip()))


def _csv(head: list[str], rest: Iterator[str], name: str, field: str) -> Collection:
    csv.field_size_limit(max(csv.field_size_limit(), 10 * MAX_CHARACTERS))
    delimiter, columns, skipped = _header(head, name, field)
    index = columns.index(match_field(field, columns) or "")
    # With one column there is nothing to separate, and a spreadsheet may leave commas unquoted.
    separator = delimiter if len(columns) > 1 else _NO_DELIMITER
    reader = csv.reader(chain(head[skipped:], rest), delimiter=separator, strict=True)

    def records() -> Iterator[Record]:
        while True:
            first = skipped + reader.line_num + 1
            place = f"{name}, line {first},"
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                message = (
                    f"{place} to line {skipped + reader.line_num}, has a stray quotation mark."
                )
                yield Record(place, failing(message), None)
                continue
            if any(cell.strip() for cell in cells[len(columns) :]):
                message = (
                    f"{place} has more cells than the header. Put its text in quotation marks."
                )
                yield Record(place, failing(message), cells)
            elif any(cell.strip() for cell in cells):
                value = cells[index] if index < len(cells) else None
                padded = (cells + [""] * len(columns))[: len(columns)]
                yield Record(place, _text(value, place, field), padded)

    return Collection("csv", columns, records(), delimiter)


def _header(head: list[str], name: str, field: str) -> tuple[str, list[str], int]:
    """The delimiter, the first row that names the field, and how many lines end with that row."""
    options, widest = [], []
    for delimiter in _DELIMITERS:
        reader = csv.reader(head, delimiter=delimiter)
        for row in reader:
            if match_field(field, row) is not None:
                options.append((delimiter, row, reader.line_num))
                break
            if all(len(cell) < 60 for cell in row):
                widest.append(row)
    if not options:
        raise missing_field(name, field, max(widest, key=lambda r: sum(map(bool, r)), default=[]))
    return max(options, key=lambda option: len(option[1]))


def _parquet(path: Path, field: str) -> Collection:
    parquet = require("pyarrow.parquet", "parquet", f"Reading {name_of(path)}")
    try:
        file = parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
    except (ValueError, OSError):
        raise ValueError(f"{name_of(path)} is not a whole Parquet file. Write it again.") from None
    columns = file.schema_arrow.names
    if (key := match_field(field, columns)) is None:
        raise missing_field(str(path), field, columns)

    def records() -> Iterator[Record]:
        rows = (row for batch in file.iter_batches(64) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            place = f"{path}, row {number},"
            yield Record(
                place, _text(row[key], place, key), row, done=number / file.metadata.num_rows
            )

    return Collection("parquet", columns, records(), schema=file.schema_arrow)
