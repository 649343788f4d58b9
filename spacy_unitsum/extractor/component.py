"""The `unitsum_extractor` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..encoders import WEIGHTS, folder_from_bytes, folder_to_bytes
from ..loading import SUMMARIZER
from ..streams import annotate
from ..summary.document import set_summary
from ..summary.scores import Scores
from ..summary.selectors import Selector
from . import (  # noqa: F401  (they register what configs name)
    corpus,
    labels,
    published_encoder,
    rouge,
    sentence_head,
    truncated_encoder,
)
from .heads import Logits
from .model import load_model, save_model, start_model
from .reading import Reading
from .sections import sections

PARTNER = "partner"
_SHIPPED = SUMMARIZER / "unitsum_extractor"
_DEFAULTS = {
    "model": {
        "@architectures": "unitsum.Extractor.v1",
        "encoder": {
            "@architectures": "unitsum.WindowedTransformer.v1",
            "name": "sentence-transformers/all-MiniLM-L6-v2",
        },
        "head": {"@misc": "unitsum.phrase_head.v1"},
    },
    "selector": {"@misc": "unitsum.overlap_selector.v1"},
    "scorer": {"@scorers": "unitsum.rouge_scorer.v1"},
    "fast": True,
    "partner": None,
    "partner_share": 0.5,
}


@Language.factory(
    "unitsum_extractor",
    requires=["doc.spans"],
    assigns=["doc.spans", "doc._.summary", "span._.salience"],
    default_config=_DEFAULTS,
    default_score_weights={"rouge1": 0.34, "rouge2": 0.33, "rougeLsum": 0.33},
)
def make_extractor(
    nlp: Language,
    name: str,
    model: Model,
    selector: Selector,
    scorer: Callable | None,
    fast: bool = True,
    partner: Model | None = None,
    partner_share: float = 0.5,
) -> "Extractor":
    return Extractor(
        nlp.vocab,
        model,
        name,
        selector=selector,
        scorer=scorer,
        fast=fast,
        partner=partner,
        partner_share=partner_share,
    )


class Extractor(TrainablePipe):
    """Scores `doc.spans["units"]`, and sets `doc.spans["summary"]` to the selector's choice.

    With `fast`, the encoder runs in int8 where it can. A `partner` is a second model, which is not
    trained here and gives `partner_share` of each logit. Unless it was saved with weights, it has
    the shipped extractor's.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        selector: Selector,
        scorer: Callable | None,
        fast: bool = True,
        partner: Model | None = None,
        partner_share: float = 0.5,
    ) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}
        self.selector = selector
        self.scorer = scorer
        self.fast = fast
        self.partner = partner
        self.partner_share = partner_share

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate(self, stream, batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[Scores]:
        return self.start(docs)()

    def start(self, docs: Iterable[Doc]) -> Callable[[], list[Scores]]:
        """Set the encoder going, and return a function that waits for the scores."""
        cut = self.model.layers[0].attrs.get("sections", sections)
        parts: list[list[Reading]] = [cut(r) if r.units else [] for r in map(Reading.of, docs)]
        if not self.model.shims:
            raise ValueError(
                f"{self.name} has no weights. Train it, or add the trained components with "
                "spacy_unitsum.add_to(nlp)."
            )
        readings = [part for its in parts for part in its]
        outputs = start_model(self.model, readings, self.fast)
        if self.partner is not None:
            others = start_model(self.partner, readings, self.fast)
            outputs = partial(_blend, outputs, others, self.partner_share)

        def wait() -> list[Scores]:
            logits = iter(outputs())
            return [_scores([next(logits) for _ in its]) for its in parts]

        return wait

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Scores]) -> None:
        for doc, its in zip(docs, scores, strict=True):
            set_summary(doc, its, self.selector)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        weights: Path | None = None,
        cache: Path | None = None,
    ) -> None:
        """Start from the pretrained encoder, or from `weights`, a saved extractor's folder.

        A published encoder keeps the training texts' vectors in the folder `cache`.
        """
        self.model.layers[0].attrs["cache"] = cache
        validate_get_examples(get_examples, "Extractor.initialize")
        if weights is not None:
            load_model(self.model, Path(weights), any_head=True)
        elif not self.model.shims:
            self.model.initialize()
        if self.partner is not None and not self.partner.shims:
            load_model(self.partner, _SHIPPED)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the units and labels of the reference Docs, which need no parser to run.

        `drop` is unused: the encoder and the head have dropout settings of their own.
        """
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, "Extractor.update")
        docs = [example.reference for example in examples if example.reference.text.strip()]
        if any(labels.reference_of(doc) is None for doc in docs):
            raise ValueError(
                "A training document has no reference summary. Make the corpus with "
                "scripts/label_stories.py, or with spacy_unitsum.extractor.labels.label."
            )
        if not docs:
            return losses
        readings = [Reading.of(doc) for doc in docs]
        outputs, backprop = self.model.begin_update(readings)
        gradients = []
        for logits, doc, reading in zip(outputs, docs, readings, strict=True):
            loss = labels.loss(logits, doc, reading) / len(docs)
            d_logits = torch.autograd.grad(loss, list(logits.values()))
            gradients.append(dict(zip(logits, d_logits, strict=True)))
            losses[self.name] += loss.item()
        backprop(gradients)
        if sgd:
            self.finish_update(sgd)
        return losses

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        if self.model.shims:
            save_model(self.model, Path(path))
            if self.partner is not None and PARTNER not in exclude:
                save_model(self.partner, Path(path, PARTNER))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Extractor":
        if (Path(path) / WEIGHTS).exists():
            load_model(self.model, Path(path))
            if self.partner is not None:
                saved = Path(path, PARTNER)
                load_model(self.partner, saved if saved.exists() else _SHIPPED)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return folder_to_bytes(self.to_disk)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Extractor":
        folder_from_bytes(data, self.from_disk)
        return self


def _blend(
    own: Callable[[], list[Logits]], others: Callable[[], list[Logits]], share: float
) -> list[Logits]:
    return [
        {name: values.lerp(theirs[name], share) for name, values in ours.items()}
        for ours, theirs in zip(own(), others(), strict=True)
    ]


def _scores(sections: Sequence[Logits]) -> Scores:
    def joined(name: str) -> torch.Tensor:
        return torch.cat([logits[name] for logits in sections])

    def chances(name: str) -> list[float]:
        return joined(name).sigmoid().double().round(decimals=4).tolist()

    if not sections:
        return Scores([])
    if "unigram" not in sections[0]:
        return Scores(chances("salience"))
    # A text of many sections gets a longer summary, though one that is still read at a glance.
    length = joined("log_length").exp().mean().item() * min(max(len(sections) - 1, 1), 16) ** 0.5
    return Scores(chances("salience"), chances("unigram"), chances("bigram"), round(length, 1))
