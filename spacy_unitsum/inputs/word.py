"""The body of a Word document, with its tracked changes accepted."""

import io
import zipfile
from typing import Any

from ..extras import require
from .blocks import join_blocks

_PARAGRAPHS = "//w:body//w:p[not(ancestor::w:txbxContent)]"
_ON = "[not(@w:val='0' or @w:val='false')]"
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
    f"[not(w:rPr/w:strike{_ON} or w:rPr/w:dstrike{_ON} or w:rPr/w:vanish{_ON})]"
)
_MAIN_PART = "word/document"


def word_text(data: bytes, name: str, max_bytes: int) -> str:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile:
        parts = []
    if not any(part.filename.startswith(_MAIN_PART) for part in parts):
        raise ValueError(f"{name} is not text or an unlocked Word file. Save it as .docx or .txt.")
    if sum(part.file_size for part in parts) > max_bytes:
        raise ValueError(f"{name} unpacks to over {max_bytes:,} bytes. Split it into parts.")
    docx = require("docx", "docx", f"Reading {name}")
    try:
        body = docx.Document(io.BytesIO(data)).element
    except Exception as error:
        raise ValueError(f"{name} is damaged ({error}). Save it from Word again.") from None
    paragraphs = body.xpath(_PARAGRAPHS)
    # Tables hold figures, unless the whole document is laid out in one.
    prose = [p for p in paragraphs if not p.xpath("ancestor::w:tbl")]
    return join_blocks(map(_block, prose)) or join_blocks(map(_block, paragraphs))


def _block(paragraph: Any) -> tuple[str, bool]:
    style = paragraph.style or ""
    if style.startswith(("Caption", "TOC")):
        return "", False
    numbered = paragraph.xpath("w:pPr/w:numPr") and not style.startswith("Heading")
    set_in = bool(numbered) or style.startswith(("List", "Quote", "IntenseQuote"))
    return "".join(run.text for run in paragraph.xpath(_RUNS)), set_in
