"""A PDF's paragraphs, put together again from its lines."""

import io
import json
import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..extras import require
from ..loading import SUMMARIZER
from .blocks import join_blocks

_MAX_PAGES = 2000
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?0(?: ?(?:of|/) ?0)?\W*", re.I)
_STOP = re.compile(r"[.!?:]\W{0,2}$")
_BULLET = re.compile(r"^(?:[•◦▪‣\uf0b7]|\(cid:\d+\))\s*")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\u00ad]\n([a-z]+)")


@dataclass
class _Line:
    text: str
    size: float
    left: float
    right: float
    bottom: float
    at_edge: bool = False  # It is the highest or the lowest on its page.
    room: float = 0.0  # To the right margin of its column.


def pdf_text(data: bytes, name: str, max_characters: int) -> str:
    require("pdfminer", "pdf", f"Reading {name}")
    pages, length = [], 0
    try:
        for lines in _pages(data):
            pages.append(lines)
            length += sum(len(line.text) for line in lines)
            if length > max_characters or len(pages) > _MAX_PAGES:
                break
    except Exception as error:
        cause = "is locked" if "Password" in type(error).__name__ else "is damaged, or no PDF"
        raise ValueError(f"{name} {cause}. Open it, and print it to a new PDF.") from None
    if length > max_characters or len(pages) > _MAX_PAGES:
        raise ValueError(
            f"{name} is over the limit of {max_characters:,} characters or {_MAX_PAGES:,} pages. "
            "Split it into parts."
        )
    if not (lines := _body(pages)):
        raise ValueError(
            f"{name} has no text, as a scan has none. Run OCR on it, as ocrmypdf does."
        )
    return _paragraphs(lines)


def _pages(data: bytes) -> Iterator[list[_Line]]:
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LAParams

    # A wide line margin keeps a column of double-spaced text in one box.
    for page in extract_pages(io.BytesIO(data), laparams=LAParams(line_margin=1.5, all_texts=True)):
        lines = list(_lines(page))
        heights = [line.bottom for line in lines]
        edges = (min(heights, default=0), max(heights, default=0))
        for line in lines:
            line.at_edge = any(abs(line.bottom - edge) < line.size / 2 for edge in edges)
            column = (other.right for other in lines if abs(other.left - line.left) < 3 * line.size)
            line.room = max(column, default=line.right) - line.right
        yield lines


def _lines(item: Any) -> Iterator[_Line]:
    from pdfminer.layout import LTChar, LTContainer, LTTextLineHorizontal

    if isinstance(item, LTTextLineHorizontal):
        sizes = [c.size for c in item if isinstance(c, LTChar) and c.upright]
        text = _LIGATURE.sub(lambda m: unicodedata.normalize("NFKC", m[0]), item.get_text())
        if sizes and text.strip():
            yield _Line(" ".join(text.split()), statistics.median(sizes), item.x0, item.x1, item.y0)
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _lines(child)


def _body(pages: Sequence[Sequence[_Line]]) -> list[_Line]:
    """The lines without page numbers, and without headers and footers that come again."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.size)

    seen = Counter(s for page in pages for s in {shape(line) for line in page if line.at_edge})
    margins = {
        s for s, n in seen.items() if n >= max(2, len(pages) / 3) or _PAGE_NUMBER.fullmatch(s[0])
    }
    return [
        line for page in pages for line in page if not (line.at_edge and shape(line) in margins)
    ]


def _paragraphs(lines: Sequence[_Line]) -> str:
    steps = [a.bottom - b.bottom for a, b in pairwise(lines) if a.bottom > b.bottom + 1]
    leading = sorted(steps)[len(steps) // 5] if steps else 0.0
    text = lines[0].text + "".join(
        ("\n\n" if _ends_paragraph(a, b, leading) else "\n") + b.text for a, b in pairwise(lines)
    )
    paragraphs = _mend_words(text).split("\n\n")
    return join_blocks((_BULLET.sub("", p), bool(_BULLET.match(p))) for p in paragraphs)


def _ends_paragraph(line: _Line, following: _Line, leading: float) -> bool:
    if abs(line.size - following.size) > 0.1 * line.size or _BULLET.match(following.text):
        return True
    if following.text[0].islower():
        return False
    apart = line.bottom - following.bottom > 1.25 * leading
    next_word = (len(following.text.split()[0]) + 2) * 0.6 * line.size
    if _STOP.search(line.text):
        return apart or line.room > next_word
    return apart or line.room > max(line.right - line.left, next_word)


def _mend_words(text: str) -> str:
    """Join a word that a line's end broke, and keep the hyphen of one such as "well-known"."""
    vocabulary = (SUMMARIZER / "unitsum_extractor" / "tokenizer.json").read_bytes()
    known = {
        *re.findall(r"(?<!-\n)\b[\w-]+\b(?!-\n)", text.lower()),
        *json.loads(vocabulary)["model"]["vocab"],
    }

    def mended(match: re.Match[str]) -> str:
        head, tail = match[1].lower(), match[2]
        compound = head + tail not in known and all(len(w) > 2 and w in known for w in (head, tail))
        return match[1] + "-" * (compound or f"{head}-{tail}" in known) + tail

    return _BROKEN_WORD.sub(mended, text)
