"""The corpus reader that trains the default method on varied text."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import registry

from .starts import set_starts, tokens_at
from .variations import Passage, Variations


class VariedSentences:
    """Each pass cuts the documents into new passages, shuffles them and varies them anew."""

    def __init__(self, path: Path, longest: int, seed: int, rates: dict[str, float]) -> None:
        self.corpus = Corpus(path)
        self.rates = rates
        self.longest = longest
        self.random = Random(seed)
        self.documents: list[Passage] = []

    def _passages(self) -> Iterator[Passage]:
        for sentences in self.documents:
            start = 0
            while start < len(sentences):
                end = start + self.random.randint(2, self.longest)
                yield sentences[start:end]
                start = end

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self.documents:
            self.documents = [
                [sentence.text_with_ws for sentence in example.reference.sents]
                for example in self.corpus(nlp)
            ]
        vary = Variations(nlp, self.random, "\n".join(map("".join, self.documents)), self.rates)
        passages = list(self._passages())
        self.random.shuffle(passages)
        for passage in map(vary, passages):
            doc = nlp.make_doc("".join(passage))
            reference = doc.copy()
            set_starts(reference, tokens_at(doc, accumulate(map(len, passage))))
            yield Example(doc, reference)


@registry.readers("unitsum.VariedSentences.v1")
def read_varied_sentences(
    path: Path | None, longest: int = 32, seed: int = 0, rates: dict[str, float] | None = None
) -> Callable[[Language], Iterator[Example]]:
    """Passages of up to `longest` sentences from `.spacy` files. Train with `max_epochs = -1`.

    `rates` replaces some of `variations.RATES`.
    """
    if path is None:
        raise ValueError("No training corpus is given. Name it with --paths.train.")
    return VariedSentences(path, longest, seed, rates or {})
