"""The `unitsum_senter` component. Importing it registers all that its configs can name."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model

from ..files import read_text
from ..streams import annotate
from . import tokenizer, training  # noqa: F401
from .abbreviations import parse_rules
from .default import network  # noqa: F401
from .paper import mxterminator, period, regex, satz  # noqa: F401
from .starts import Scores, gold_starts, set_starts


class Senter(TrainablePipe):
    """Sets the sentence starts that are not set yet. Its model is the method that finds them."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, threshold: float, scorer: Callable | None
    ) -> None:
        if not 0 < threshold < 1:
            raise ValueError(f"threshold is {threshold}. Give a probability between 0 and 1.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}
        self.threshold = threshold
        self.scorer = scorer

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate(self, stream, batch_size)

    def predict(self, docs: Iterable[Doc]) -> Scores:
        """For each token of the batch, the probability that it starts a sentence."""
        docs = list(docs)
        if not any(len(doc) for doc in docs):
            return numpy.zeros(0, numpy.float32)
        if any(
            node.has_param(name) is None for node in self.model.walk() for name in node.param_names
        ):
            raise ValueError(
                f"{self.name} is not trained. Train it, or take a trained one: "
                f'nlp.add_pipe("unitsum_senter", source=spacy_unitsum.load_senter("en")).'
            )
        return self.model.predict(docs)

    def set_annotations(self, docs: Iterable[Doc], scores: Scores) -> None:
        wanted, offset = scores > self.threshold, 0
        for doc in docs:
            set_starts(doc, wanted[offset : offset + len(doc)])
            offset += len(doc)

    def get_loss(self, examples: Iterable[Example], scores: Scores) -> tuple[float, Scores]:
        """The squared error, and the gradient of the cross-entropy with respect to the logits."""
        error = numpy.nan_to_num(scores - numpy.concatenate([gold_starts(eg) for eg in examples]))
        return float((error**2).sum()), error

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """Learn what a method takes from one pass over the data, and reset its weights.

        Of a streamed corpus spaCy passes only the first examples, so a config gives all of it
        as `corpus`.
        """
        validate_get_examples(get_examples, "Senter.initialize")
        examples = corpus(nlp) if corpus and nlp else get_examples()
        self.model.initialize(X=[example.reference for example in examples])

    def add_rules(self, path: str | Path) -> None:
        """Add a file of abbreviations. Its rules are saved with the component."""
        if "user_rules" not in self.model.attrs:
            raise ValueError("Only the regex and default methods take rules. Use one of them.")
        text = read_text(Path(path))
        parse_rules(text, str(path))
        self.model.attrs["user_rules"] = [text, *self.model.attrs["user_rules"]]


@Language.factory(
    "unitsum_senter",
    assigns=["token.is_sent_start", "doc.sents"],
    default_config={
        "model": {"@architectures": "unitsum.DefaultSenter.v1"},
        "threshold": 0.5,
        "scorer": {"@scorers": "unitsum.senter_scorer.v1"},
    },
    default_score_weights={"starts_f": 1.0, "starts_p": 0.0, "starts_r": 0.0},
)
def make_senter(
    nlp: Language, name: str, model: Model, threshold: float, scorer: Callable | None
) -> Senter:
    """A sentence splitter. A higher `threshold` gives fewer splits."""
    return Senter(nlp.vocab, model, name, threshold=threshold, scorer=scorer)
