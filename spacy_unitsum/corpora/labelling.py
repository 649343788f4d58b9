"""Stories to training documents: split, cut into units and labelled, once, in shards on disk."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from tqdm import tqdm

from ..extractor.labels import label, reference_of
from ..units.component import Segmenter
from ..units.schemes import get_scheme
from .stories import Story

SHARD_SIZE = 100


def label_stories(
    stories: Sequence[Story],
    output: Path,
    *,
    senter: str,
    parser: str | None,
    schemes: Sequence[str],
    orders: Sequence[int],
    first_words: int | None = None,
) -> None:
    """Shards take `schemes` in turn. Those already in `output` are kept, so a run can resume.

    With `first_words`, a story ends with the sentence in which it reaches that many words.
    """
    nlp = spacy.load(senter, exclude=["unitsum_units", "unitsum_extractor"])
    segmenter = Segmenter("unitsum_units", schemes[0], parser)
    starts = range(0, len(stories), SHARD_SIZE)
    for start, scheme in zip(tqdm(starts, str(output), unit="shard"), cycle(schemes)):
        path = output / f"{start:07}.spacy"
        if path.exists():
            continue
        shard = stories[start : start + SHARD_SIZE]
        segmenter.scheme = get_scheme(scheme)
        split = nlp.pipe(story.text for story in shard)
        docs = segmenter.pipe(_opening(doc, first_words) if first_words else doc for doc in split)
        labelled = (label(d, story.summary, orders) for d, story in zip(docs, shard, strict=True))
        write_shard(path, labelled)


def write_shard(path: Path, docs: Iterable[Doc]) -> None:
    """A shard appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    DocBin(["ORTH", "SENT_START"], docs=docs).to_disk(partial)
    partial.replace(path)


def labelled_summaries(folder: Path) -> set[str]:
    """The reference summaries of the stories in the shards under `folder`."""
    vocab = Vocab()
    shards = (DocBin().from_disk(path) for path in folder.rglob("*.spacy"))
    return {reference_of(doc) or "" for shard in shards for doc in shard.get_docs(vocab)}


def _opening(doc: Doc, words: int) -> Doc:
    for sentence in doc.sents:
        if (words := words - len(sentence.text.split())) <= 0:
            return doc[: sentence.end].as_doc()
    return doc
