"""Constituency trees over word positions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import nltk


@dataclass(eq=False, slots=True)
class Node:
    """A constituent over words `start` to `end`. A leaf's label is its part-of-speech tag.

    `margin` is how far the parser's score for this label stood above that of the next best, "no
    constituent" included.
    """

    label: str
    start: int
    end: int
    children: list[Node] = field(default_factory=list)
    margin: float = math.inf

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def tags(self) -> list[str]:
        return [node.label for node in self.walk() if not node.children]


def from_nltk(tree: nltk.Tree, start: int = 0) -> Node:
    if isinstance(tree[0], str):
        return Node(tree.label(), start, start + 1)
    node = Node(tree.label(), start, start)
    for child in tree:
        node.children.append(from_nltk(child, node.end))
        node.end = node.children[-1].end
    return node


def from_brackets(brackets: Sequence[tuple[int, int, str, float]], tags: Sequence[str]) -> Node:
    """The tree under a TOP node, from `(start, end, label, margin)` listed parents first.

    A label joins a unary chain with `::`, as benepar's do.
    """
    top = Node("TOP", 0, len(tags))
    stack = [top]
    waiting = list(reversed(brackets))
    for position, tag in enumerate(tags):
        while stack[-1].end <= position:
            stack.pop()
        while waiting and waiting[-1][0] == position:
            start, end, chain, margin = waiting.pop()
            for label in chain.split("::"):
                node = Node(label, start, end, margin=margin)
                stack[-1].children.append(node)
                stack.append(node)
        stack[-1].children.append(Node(tag, position, position + 1))
    return top
