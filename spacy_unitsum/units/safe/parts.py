"""A parsed sentence, and the optional parts that the rules find in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..passages import Passage
from ..tree import Node

DASHES = frozenset({"--", "—", "-", "---"})
STOPS = frozenset({".", "!", ";"})
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})

# A label counts as sure when its score is this far above the next best: odds of two to one.
MIN_MARGIN = 0.7


@dataclass(frozen=True)
class Part:
    """Words `start` to `end`, without the punctuation around them."""

    start: int
    end: int
    label: str


@dataclass
class Parse:
    passage: Passage
    tree: Node

    @cached_property
    def tags(self) -> list[str]:
        return self.tree.tags()

    def word(self, position: int) -> str:
        """The lower-cased word, or "" outside the sentence."""
        words = self.passage.lower
        return words[position] if 0 <= position < len(words) else ""

    def words(self, start: int, end: int) -> list[str]:
        return self.passage.lower[start:end]

    def inner(self, node: Node) -> tuple[int, int]:
        """The node's bounds without commas, dashes and stops, which treebanks attach anywhere."""
        start, end = node.start, node.end
        while start < end and self.is_separator(start):
            start += 1
        while start < end and self.is_separator(end - 1):
            end -= 1
        return start, end

    def phrases(self, node: Node) -> list[Node]:
        """The node's children other than punctuation."""
        return [c for c in node.children if any(map(str.isalnum, "".join(self.text_of(c))))]

    def text_of(self, node: Node) -> list[str]:
        return self.words(node.start, node.end)

    def is_separator(self, position: int) -> bool:
        word = self.word(position)
        return word == "," or word in STOPS or self.is_dash(position)

    def is_dash(self, position: int) -> bool:
        word = self.word(position)
        if word == "-":  # Spaced, and then still a hyphen in tokenized text.
            return self.passage.spaces[position] and self.tags[position] != "HYPH"
        return word in DASHES

    def ends_sentence(self, position: int) -> bool:
        """Whether nothing but a final stop is left from this position on."""
        return set(self.words(position, len(self.tags))) <= STOPS

    def siblings(self) -> Iterator[tuple[Node, list[Node], int]]:
        """For each phrase after the first of its parent: the parent, its phrases, the index."""
        for parent in self.tree.walk():
            phrases = self.phrases(parent) if len(parent.children) > 1 else []
            for index in range(1, len(phrases)):
                yield parent, phrases, index


def sure(*nodes: Node) -> bool:
    """A phrase of one word has no bounds to be wrong about."""
    return all(node.margin >= MIN_MARGIN or node.end - node.start == 1 for node in nodes)
