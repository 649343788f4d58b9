"""Users' bytes as text."""

import codecs
import io
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import smart_open

STDIN = Path("-")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """Text from bytes in `encoding`, or else UTF-8, UTF-16 or Windows-1252. Line ends stay."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise ValueError(f"{source} is not in {encoding} ({error}). Name another.") from None
    # The order decides, and not how tidy the text looks: by that, UTF-8 in mixed scripts can lose.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf
    )
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or 200 * str(match).count("\0") > max(len(data), 200):
        raise ValueError(
            f"{source} is not text in UTF-8, UTF-16 or Windows-1252. If it is text, save it as "
            "UTF-8 or name its encoding with --encoding."
        )
    return str(match)


def open_bytes(path: Path) -> IO[bytes]:
    """A file, which may be compressed (`.gz`), or standard input for `-`."""
    return sys.stdin.buffer if path == STDIN else smart_open.open(path.absolute(), "rb")


def name_of(path: Path) -> str:
    return "The input" if path == STDIN else str(path)


def read_text(path: Path) -> str:
    """The text of a file, with every line ended by a line feed."""
    with open_bytes(path) as file:
        return decode(file.read(), name_of(path)).replace("\r\n", "\n").replace("\r", "\n")


def decode_lines(file: Any, encoding: str | None) -> Iterator[str]:
    """A stream's lines with their ends. A line that is no text has U+FFFD for what it cannot read.

    Each line is decoded by itself, so that one damaged record cannot garble a whole archive.
    """
    encoding = encoding or ("utf-16" if file.peek(2).startswith(_UTF16_MARKS) else None)
    for line in io.TextIOWrapper(file, encoding or "latin-1", "replace", newline=""):
        try:
            text = line if encoding or line.isascii() else decode(line.encode("latin-1"), "")
        except ValueError:
            text = line.encode("latin-1").decode("utf-8", "replace")
        yield text.removeprefix("\ufeff")
