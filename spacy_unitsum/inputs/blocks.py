"""The plain text that every format with markup is brought to."""

from collections.abc import Iterable


def join_blocks(blocks: Iterable[tuple[str, bool]]) -> str:
    """Paragraphs, each with whether it is set in, as a list item or a block quotation is.

    Those start with a tab, which ties them to a line such as "These claims are false:".
    """
    lines = ((" ".join(text.split()), set_in) for text, set_in in blocks)
    return "\n\n".join("\t" * set_in + text for text, set_in in lines if text)
