"""A document's prose as plain text, with a blank line between paragraphs."""

import logging
import re
from pathlib import Path

from ..files import decode, name_of, open_bytes
from .kinds import kind_of
from .markdown import markdown_text
from .pdf import pdf_text
from .web import web_text
from .word import word_text

MAX_CHARACTERS = 1_000_000
_MAX_BYTES = {"text": 4 * MAX_CHARACTERS, "markdown": 10_000_000, "html": 50_000_000}
_MAX_BINARY_BYTES = 200_000_000
_WEB_PAGE = re.compile(r"\s*(?:<!--.{0,500}?-->\s*)?<(?:!doctype\s+html|html)\b", re.I | re.S)

# A damaged file is reported in one line, and these would add a page of their own to it.
for _library in ("pdfminer", "trafilatura"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read_document(path: str | Path, kind: str | None = None, encoding: str | None = None) -> str:
    """`kind` is text, markdown, html, docx or pdf. By default the name or the content tells."""
    path = Path(path)
    name, kind = name_of(path), kind or kind_of(path)
    limit = _MAX_BYTES.get(kind or "", _MAX_BINARY_BYTES)
    try:
        with open_bytes(path) as file:
            data = file.read(limit + 1)
    except (OSError, EOFError) as error:
        raise ValueError(f"{name} cannot be read ({error}). Check the file.") from None
    if len(data) > limit:
        raise ValueError(f"{name} is over the limit of {limit:,} bytes. Split it into parts.")
    if data.startswith(b"%PDF-") or kind == "pdf":
        text = pdf_text(data, name, MAX_CHARACTERS)
    elif data.startswith(b"PK\3\4") or kind == "docx":
        text = word_text(data, name, _MAX_BINARY_BYTES)
    elif data.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{name} is in RTF or an old Office format. Save it as .docx or .txt.")
    else:
        # A carriage return alone becomes a line feed. Others stay, so offsets are the file's.
        text = re.sub(r"\r(?!\n)", "\n", decode(data, name, encoding))
        if kind == "html" or (kind is None and _WEB_PAGE.match(text)):
            text = web_text(text, name)
        elif kind == "markdown":
            text = markdown_text(text)
    check_size(text, name)
    return text


def check_size(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(
            f"{name} has over {len(text) - 1:,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Split it into parts."
        )
