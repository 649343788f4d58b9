"""The main text of a saved web page. Nothing is fetched."""

from collections.abc import Iterator
from typing import Any

from .blocks import join_blocks

_BLOCKS = {"p", "head", "item", "quote", "list", "div", "body"}
_NOT_PROSE = ["//figure[not(.//blockquote)]", "//figcaption", "//pre"]


def web_text(source: str, name: str) -> str:
    import trafilatura

    page: Any = trafilatura.bare_extraction(
        source, include_comments=False, include_formatting=True, prune_xpath=_NOT_PROSE
    )
    if page is None or not (text := join_blocks(_blocks(page.body, False))):
        raise ValueError(
            f"{name} has no main text. If scripts fill the page, save it from a browser once it "
            "has loaded."
        )
    return text


def _blocks(element: Any, set_in: bool) -> Iterator[tuple[str, bool]]:
    set_in = set_in or element.tag in {"item", "quote"}
    text = element.text or ""
    for child in element:
        if child.tag in _BLOCKS or child.tag == "table":
            yield text, set_in
            text = ""
            if child.tag != "table":
                yield from _blocks(child, set_in)
        elif child.tag == "lb":
            text += " "
        elif child.tag != "del":
            text += "".join(child.itertext())
        text += child.tail or ""
    yield text, set_in
