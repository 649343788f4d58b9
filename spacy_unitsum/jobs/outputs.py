"""Records and their results as text, JSON Lines, CSV or HTML."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..inputs.records import Collection, Record, match_field
from .worker import Result

FORMATS = {
    ".txt": "text",
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".html", ".htm"], "html"),
    ".parquet": "parquet",
}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]*(?:\d[eE][+-]?\d+)?%?")


def free_name(name: str, taken: Iterable[str]) -> str:
    """A field of the input is never replaced."""
    names = list(taken)
    while match_field(name, names) is not None:
        name = f"unitsum_{name}"
    return name


class Output:
    """`head` and `entry` give the text to write. A record that failed has no result."""

    def __init__(self, form: str, source: Collection, several: bool) -> None:
        self.form, self.source, self.several = form, source, several
        self.summary_name = free_name("summary", source.columns)
        self.units_name = free_name("units", source.columns)

    def head(self) -> str:
        if self.form == "html":
            from ..summary.page import page_head

            return page_head("Summaries" if self.several else "Summary")
        if self.form == "csv":
            return "\ufeff" * self.source.has_mark + self._row(
                [*self.source.columns, self.summary_name]
            )
        return ""

    def entry(self, record: Record, text: str, result: Result | None) -> str:
        summary = result.summary if result else None
        if self.form == "parquet":  # The summaries alone. `write_parquet` joins them to the rows.
            return json.dumps(summary) + "\n"
        if record.fields is None:
            return ""
        if self.form == "json":
            return self._json(record, text, result) + "\n"
        if self.form == "csv":
            cells, width = self._cells(record), len(self.source.columns)
            return self._row([*cells[:width], summary, *cells[width:]])
        if result is None:
            return ""
        if self.form == "html":
            return result.view
        lines = result.summary + "\n" * bool(summary)
        return f"==> {record.place.rstrip(',')} <==\n{lines}\n" if self.several else lines

    def _cells(self, record: Record) -> list[Any]:
        fields = record.fields
        return fields if isinstance(fields, list) else [fields[c] for c in self.source.columns]

    def _json(self, record: Record, text: str, result: Result | None) -> str:
        fields = record.fields
        if isinstance(fields, list):
            fields = {}
            names = [*self.source.columns, *["extra"] * len(record.fields)]
            for name, cell in zip(names, record.fields, strict=False):
                fields[free_name(name, fields)] = cell
        added: dict[str, Any] = {
            free_name(self.summary_name, fields): result and result.summary,
            free_name(self.units_name, fields): result and result.units,
        }
        if self.source.kind == "documents":  # The text that the offsets count in.
            added["text"] = text if result else None
        if record.line is None or not fields:
            return _dumps({**fields, **added})
        # The line is not written anew, which could change its numbers.
        return f"{record.line[:-1]}, {_dumps(added)[1:]}"

    def _row(self, cells: Sequence[Any]) -> str:
        row = io.StringIO()
        # A spreadsheet that expects another delimiter then still finds no formula inside a cell.
        writer = csv.writer(row, delimiter=self.source.delimiter, quoting=csv.QUOTE_ALL)
        writer.writerow(map(_cell, cells))
        return row.getvalue()


def _cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = _dumps(value) if isinstance(value, dict | list) else "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _dumps(value: Any) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
