"""Stories joined into one text: whether a summary draws on all, and a query finds the right one."""

import random
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from spacy.language import Language
from spacy.tokens import Span

from ..corpora.stories import Story
from ..terms import find_terms, is_content

_GAP = "\n\n"


def coverage(nlp: Language, stories: Sequence[Story], size: int, words: int) -> dict[str, object]:
    """For texts of `size` stories, summarized in `words` a story."""
    groups = _groups(stories, size)
    shares = np.array(
        [
            _shares(doc._.summarize(words=size * words).spans, group)
            for doc, group in zip(nlp.pipe(map(_join, groups)), groups, strict=True)
        ]
    )
    return {
        "texts": len(groups),
        "stories drawn on, %": round(100 * float((shares > 0).mean()), 1),
        "share by position, %": (100 * shares.mean(0)).round(1).tolist(),
    }


def query_focus(
    nlp: Language, stories: Sequence[Story], lengths: Sequence[int]
) -> dict[str, object]:
    """The percentage of a summary that comes from the one of two stories that a query is about.

    A query is so many words, other than stop words, drawn from that story's highlights.
    """
    groups, rng = _groups(stories, 2), random.Random(0)
    shares: dict[int, list[float]] = {length: [] for length in lengths}
    for doc, group in zip(nlp.pipe(map(_join, groups)), groups, strict=True):
        for which, story in enumerate(group):
            terms = find_terms(story.summary)
            places = zip(terms.stems, terms.starts, terms.ends, strict=True)
            words = sorted({story.summary[a:b] for stem, a, b in places if is_content(stem)})
            for length, found in shares.items():
                query = " ".join(rng.sample(words, min(length, len(words))))
                found.append(_shares(doc._.summarize(query=query).spans, group)[which])
    means = {f"{n} words, %": round(100 * float(np.mean(s)), 1) for n, s in shares.items()}
    return {"queries": 2 * len(groups), **means}


def _groups(stories: Sequence[Story], size: int) -> list[Sequence[Story]]:
    return [stories[i : i + size] for i in range(0, len(stories) - size + 1, size)]


def _join(stories: Sequence[Story]) -> str:
    return _GAP.join(story.text for story in stories)


def _shares(spans: Sequence[Span], stories: Sequence[Story]) -> np.ndarray:
    ends = list(accumulate(len(story.text) + len(_GAP) for story in stories))
    owners = np.searchsorted(ends, [span.start_char for span in spans], "right")
    words = np.bincount(owners, [len(span.text.split()) for span in spans], len(stories))
    return words / words.sum()
