"""Reading users' text files."""

import math
import sys
from pathlib import Path

import charset_normalizer
import smart_open

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252 bytes, with every line ended by a line feed."""
    # The order decides, and not how tidy the text looks: by that, UTF-8 in mixed scripts can lose.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf
    )
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise ValueError(
            f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """The text of a file, which may be compressed (`.gz`)."""
    with smart_open.open(path, "rb") as file:
        return decode(file.read(), str(path))


def read_input(path: Path) -> str:
    """The text of a command's argument, where `-` stands for standard input."""
    return decode(sys.stdin.buffer.read(), "The input") if str(path) == "-" else read_text(path)
