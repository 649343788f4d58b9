"""Summaries of texts of any genre at their references' lengths, beside other summarizers'."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice

from spacy.language import Language
from tqdm import tqdm

from ..corpora.stories import Story
from .summaries import lead, mean_rouge

_MAX_SENTENCES = 40


def compare_at_length(
    nlp: Language, stories: Sequence[Story], peers: Mapping[str, Callable[[str, int], str]]
) -> dict[str, dict[str, float]]:
    """Mean ROUGE and words. A peer is a function from a text and a number of sentences."""
    summaries: dict[str, list[str]] = {name: [] for name in ("pipeline", "first sentences", *peers)}
    docs = tqdm(nlp.pipe(s.text for s in stories), total=len(stories), mininterval=5)
    for doc, story in zip(docs, stories, strict=True):
        words = len(story.summary.split())
        summaries["pipeline"].append(str(doc._.summarize(words=words)))
        summaries["first sentences"].append(fill(partial(lead, doc), words))
        for name, peer in peers.items():
            summaries[name].append(fill(partial(peer, story.text), words))
    return {
        name: {
            **mean_rouge(stories, texts),
            "words": round(sum(len(text.split()) for text in texts) / len(texts), 1),
        }
        for name, texts in summaries.items()
    }


def fill(sentences: Callable[[int], str], words: int) -> str:
    """The fewest sentences that reach `words`, cut off there."""
    for count in range(1, _MAX_SENTENCES):
        if len((text := sentences(count)).split()) >= words:
            break
    return "".join(match[0] for match in islice(re.finditer(r"\s*\S+", text), words))
