"""The head's estimate of a summary's length, fitted again on other stories.

CNN's highlights were a quarter longer in the years of the training split than they are in the
validation split, so the trained estimate runs high for one outlet and no single scale mends it.
"""

from collections.abc import Iterable

import torch
from sklearn.linear_model import Ridge
from spacy.tokens import Doc
from thinc.api import Model

from ..extractor.heads import LENGTH_STEP
from ..extractor.labels import log_length
from ..extractor.model import network, start_model
from ..extractor.reading import Reading

_RIDGE = 10.0


def fit_length(model: Model, docs: Iterable[Doc]) -> None:
    """Move the length layer by ridge regression on its errors. No other weight changes."""
    layers = network(model)["head"].named_modules()
    (layer,) = (layer for name, layer in layers if name.split(".")[-1] == "length")
    rows: list[torch.Tensor] = []
    misses = []
    with layer.register_forward_pre_hook(lambda _, given: rows.append(given[0].detach().clone())):
        for doc in docs:
            (logits,) = start_model(model, [Reading.of(doc)], fast=True)()
            misses.append(log_length(doc) - logits["log_length"].item())
    fit = Ridge(_RIDGE).fit(torch.stack(rows).cpu().numpy(), misses)
    for name, change in (("weight", fit.coef_), ("bias", fit.intercept_)):
        values = layer.get_parameter(name).data
        values += values.new_tensor(change) / LENGTH_STEP
