"""The units of Zhou et al. (2020), section 4.1."""

from collections.abc import Iterator, Sequence

from .tree import Node

CLAUSES = frozenset({"S", "SBAR", "SINV", "SQ", "SBARQ"})
_CLOSING = frozenset({*",.;:!?)]”’»—", "--"})


def _highest_clauses(node: Node, sentence: Node) -> Iterator[Node]:
    for child in node.children:
        whole = (child.start, child.end) == (sentence.start, sentence.end)
        if child.label in CLAUSES and child.children and not whole:
            yield child
        else:
            yield from _highest_clauses(child, sentence)


def paper_chunks(tree: Node, words: Sequence[str]) -> list[tuple[int, int, str]]:
    """`(start, end, label)` of the highest clauses below the top node and of what lies between.

    Punctuation joins the chunk before it, unless it opens a quotation, a bracket or the sentence.
    """
    labels = {0: "REST"}
    for clause in _highest_clauses(tree, tree):
        labels[clause.start] = clause.label
        labels[clause.end] = "REST"
    labels.pop(len(words), None)
    starts = [
        start
        for start, end in zip(labels, [*list(labels)[1:], len(words)], strict=True)
        if any(character.isalnum() for word in words[start:end] for character in word)
    ]
    if len(starts) < 2:
        return [(0, len(words), "SENTENCE")]
    cuts = [0, *(_past_closing_marks(words, start) for start in starts[1:]), len(words)]
    return [(cuts[i], cuts[i + 1], labels[start]) for i, start in enumerate(starts)]


def _past_closing_marks(words: Sequence[str], cut: int) -> int:
    while words[cut] in _CLOSING or (words[cut] in "\"'" and words[cut - 1] in ",.!?"):
        cut += 1
    return cut
