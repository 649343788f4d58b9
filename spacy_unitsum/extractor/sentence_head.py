"""BERT-SENT's head: the inter-sentence Transformer of Liu (2019)."""

from functools import partial

import numpy as np
import torch
from spacy import registry
from torch import nn

from ..pieces import Pieces
from .heads import UNREAD, HeadMaker, Logits
from .reading import Reading


class SentenceHead(nn.Module):
    """Takes a vector for each sentence. A unit gets the score of its sentence."""

    def __init__(
        self, width: int, layers: int, heads: int, hidden_width: int, dropout: float
    ) -> None:
        super().__init__()
        self.context = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(width, heads, hidden_width, dropout)
                for _ in range(layers)
            )
        )
        self.salience = nn.Linear(width, 1)
        nn.init.constant_(self.salience.bias, -2.0)

    def forward(self, vectors: torch.Tensor, pieces: Pieces, reading: Reading) -> Logits:
        sentence = np.array([unit.sentence for unit in reading.units])
        logits = self.salience(self.context(vectors + _positions(*vectors.shape).to(vectors)))
        by_sentence = vectors.new_full((sentence[-1] + 1,), UNREAD)
        by_sentence[sentence[reading.unit_at(pieces.ends - 1)]] = logits[:, 0].to(vectors)
        return {"salience": by_sentence[sentence]}


def _positions(count: int, width: int) -> torch.Tensor:
    """The sines and cosines of Vaswani et al. (2017)."""
    angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], 2).flatten(1)


@registry.misc("unitsum.sentence_head.v1")
def sentence_head(
    layers: int = 2, heads: int = 8, hidden_width: int = 2048, dropout: float = 0.1
) -> HeadMaker:
    return partial(
        SentenceHead, layers=layers, heads=heads, hidden_width=hidden_width, dropout=dropout
    )
