"""Changes that bring trees of different treebanks into one style, and that style near spaCy's."""

import re

import nltk

# EVALB's COLLINS.prm deletes these tags; MASC tags straight quotation marks with themselves.
PUNCTUATION_TAGS = frozenset({",", ":", ".", "``", "''", '"'})

_HYPHENATED = re.compile(r"[^\W\d_]+(-[^\W\d_]+)+")


def split_hyphens(tree: nltk.Tree) -> nltk.Tree:
    """The tree with `well-known` as three words, which is how spaCy gives it."""
    children = []
    for child in tree:
        if not isinstance(child[0], str):
            children.append(split_hyphens(child))
        elif _HYPHENATED.fullmatch(child[0]):
            children += [
                nltk.Tree("HYPH" if part == "-" else child.label(), [part])
                for part in re.split("(-)", child[0])
            ]
        else:
            children.append(child)
    return nltk.Tree(tree.label(), children)


def raise_punctuation(top: nltk.Tree) -> nltk.Tree:
    """The tree with punctuation moved out from the edges of phrases, as MASC has it.

    GUM often has a closing comma inside the phrase. A parser that learns both is sure of neither.
    """

    def inside(tree: nltk.Tree) -> list[nltk.Tree]:
        return [part for child in tree for part in raised(child)]

    def raised(tree: nltk.Tree) -> list[nltk.Tree]:
        if isinstance(tree[0], str):
            return [tree]
        children = inside(tree)
        words = [i for i, child in enumerate(children) if child.label() not in PUNCTUATION_TAGS]
        # To leave one phrase alone under another would make a label that the treebank lacks.
        if not words or (len(words) == 1 and len(tree) > 1 and children[words[0]].height() > 2):
            return [nltk.Tree(tree.label(), children)]
        start, end = words[0], words[-1] + 1
        return [*children[:start], nltk.Tree(tree.label(), children[start:end]), *children[end:]]

    return nltk.Tree(
        top.label(),
        [
            tree if isinstance(tree[0], str) else nltk.Tree(tree.label(), inside(tree))
            for tree in top
        ],
    )
