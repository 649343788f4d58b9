"""Markdown's prose: no markup, code, tables, images or front matter."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .blocks import join_blocks

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\r?\n(?=[\w\"-]+\s*[:=]).*?\n(?:\1|\.\.\.)\r?\n", re.S)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]:.*|\[\^[^\]\s]{1,30}\]", re.M)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_SET_IN = {"list_item", "blockquote"}


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return join_blocks(_blocks(parser.parse(_FOOTNOTE.sub("", _FRONT_MATTER.sub("", source)))))


def _blocks(tokens: Sequence[Any]) -> Iterator[tuple[str, bool]]:
    within: list[str] = []
    for token in tokens:
        if token.nesting > 0:
            within.append(token.type.removesuffix("_open"))
        elif token.nesting < 0:
            within.pop()
        elif token.type == "inline" and "table" not in within:
            text = "".join(_words(token.children))
            yield _CHECKBOX.sub("", text), not _SET_IN.isdisjoint(within)


def _words(tokens: Sequence[Any]) -> Iterator[str]:
    struck = 0  # The author has taken such words back.
    for token in tokens:
        if token.tag == "s":
            struck += token.nesting
        elif token.type in {"softbreak", "hardbreak"} or token.content.startswith("<br"):
            yield " "
        elif token.type in {"text", "code_inline"} and not struck:
            yield token.content
