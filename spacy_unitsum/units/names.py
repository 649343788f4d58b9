"""Parts of a name that a text uses alone once it has given the whole."""

from collections.abc import Iterator, Sequence

from .passages import Passage

_ARTICLES = {"the", "a", "an"}


def introductions(passages: Sequence[Passage]) -> Iterator[tuple[int, int]]:
    """The character offsets of each bare first name or surname, and of the full name before it."""
    common = {word for passage in passages for word in passage.words if word.islower()}
    first: dict[str, int | None] = {}
    for passage in passages:
        words = passage.words
        named = [len(w) > 1 and w[0].isupper() and not w.isupper() for w in words]
        named[0] &= passage.lower[0] not in common and passage.lower[0] not in _ARTICLES
        for i, word in enumerate(words):
            if not named[i]:
                continue
            begins, ends = not (i and named[i - 1]), not any(named[i + 1 : i + 2])
            if word not in first:
                is_part = begins != ends and word.lower() not in common
                first[word] = passage.starts[i] if is_part else None
                continue
            alone = begins and ends and not (i and passage.lower[i - 1] in _ARTICLES)
            if alone and (introduction := first[word]) is not None:
                yield passage.starts[i], introduction
