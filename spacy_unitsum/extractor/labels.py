"""A training document's labels: where they are kept on it, and the loss against them."""

import math
from collections.abc import Sequence

import torch
from spacy.tokens import Doc, SpanGroup
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from ..summary.document import SUMMARY, chosen_units
from ..terms import bigrams, find_terms
from ..units.layout import UNITS
from .heads import Logits
from .oracle import oracle
from .reading import Reading

# A story has a dozen times as many terms as units; unweighted, they would drown the units out.
_WEIGHTS = {"salience": 1.0, "unigram": 0.3, "bigram": 0.5}
_LENGTH_WEIGHT = 10.0
_TEACHER_SHARE = 0.7


def label(doc: Doc, reference: str, orders: Sequence[int] = (2,)) -> Doc:
    """Make a Doc with units a training document: its summary spans become the oracle's."""
    spans = [doc.spans[UNITS][i] for i in oracle(Reading.of(doc), reference, orders)]
    doc.spans[SUMMARY] = SpanGroup(doc, name=SUMMARY, spans=spans, attrs={"reference": reference})
    return doc


def add_teacher(doc: Doc, logits: Logits) -> None:
    """Give a training document another model's chances, which are then most of each label."""
    chances = {name: logits[name].sigmoid().tolist() for name in _WEIGHTS if name in logits}
    doc.spans[SUMMARY].attrs["teacher"] = chances


def reference_of(doc: Doc) -> str | None:
    return doc.spans[SUMMARY].attrs.get("reference") if SUMMARY in doc.spans else None


def log_length(doc: Doc) -> float:
    return math.log(max(len(find_terms(reference_of(doc) or "").stems), 1))


def loss(logits: Logits, doc: Doc, reading: Reading) -> torch.Tensor:
    """The paper's cross-entropy over the units (equation 6), and that of any further outputs."""
    wanted = find_terms(reference_of(doc) or "").stems
    chosen, unigram_set, bigram_set = set(chosen_units(doc)), set(wanted), set(bigrams(wanted))
    truths = {
        "salience": [i in chosen for i in range(len(reading.units))],
        "unigram": [stem in unigram_set for stem in reading.terms.stems],
        "bigram": [bigram in bigram_set for bigram in bigrams(reading.terms.stems)],
    }
    taught = doc.spans[SUMMARY].attrs.get("teacher", {})
    total = torch.zeros((), device=logits["salience"].device)
    for name, values in logits.items():
        values = values.float()
        if name == "log_length":
            truth = values.new_tensor([log_length(doc)])
            total = total + _LENGTH_WEIGHT * mse_loss(values, truth)
        else:
            truth = values.new_tensor(truths[name])
            if name in taught:
                truth = truth.lerp(values.new_tensor(taught[name]), _TEACHER_SHARE)
            entropy = binary_cross_entropy_with_logits(values, truth, reduction="sum")
            total = total + _WEIGHTS[name] * entropy
    return total
