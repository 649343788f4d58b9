"""The layers that turn a document's piece vectors into logits."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from spacy import registry
from torch import nn
from torch.nn.functional import gelu

from ..pieces import Pieces
from ..terms import bigrams
from .reading import TERM_FEATURES, Reading, bucket

Logits = dict[str, torch.Tensor]
HeadMaker = Callable[[int], nn.Module]

UNREAD = -12.0  # The logit of a unit past the end of what the encoder has read.
LENGTH_STEP = 0.1  # Of the logarithm, for each 1 from the length layer, which so learns slowly.
_UNIT_WINDOW = 256  # Attention is quadratic, so a long document's units get windows too.
_TYPICAL_LENGTH = 50


class PaperHead(nn.Module):
    """Zhou et al., equations 2 to 5: mean pooling, one Transformer layer, a sigmoid."""

    def __init__(self, width: int, heads: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.context = nn.TransformerEncoderLayer(width, heads, hidden_width, dropout)
        self.salience = nn.Linear(width, 1)
        nn.init.constant_(self.salience.bias, -2.0)

    def forward(self, vectors: torch.Tensor, pieces: Pieces, reading: Reading) -> Logits:
        units = self.pool(vectors, pieces, reading)
        read = int(reading.unit_at(pieces.ends - 1).max(initial=0)) + 1
        logits = self.salience(self.relate(units[:read]))[:, 0]
        return {"salience": nn.functional.pad(logits, (0, len(units) - read), value=UNREAD)}

    def pool(self, vectors: torch.Tensor, pieces: Pieces, reading: Reading) -> torch.Tensor:
        return _mean(vectors, reading.unit_at(pieces.ends - 1), len(reading.units))

    def relate(self, units: torch.Tensor) -> torch.Tensor:
        windows = units.tensor_split(math.ceil(len(units) / _UNIT_WINDOW))
        return torch.cat([self.context(window) for window in windows])


class OverlapHead(PaperHead):
    """The paper's head, and beside it what the expected-overlap selector needs: whether each term
    and the bigram that ends in it are in the reference summary, and that summary's length."""

    def __init__(
        self, width: int, heads: int, hidden_width: int, dropout: float, term_width: int
    ) -> None:
        super().__init__(width, heads, hidden_width, dropout)
        # The encoder sees one window and cannot tell where in the document that lies.
        self.place = nn.Embedding(16, width)
        self.features = nn.EmbeddingBag(16 * TERM_FEATURES, term_width, mode="sum")
        self.features_to_unit = nn.Linear(term_width, width)
        self.from_pieces = nn.Linear(width, 3 * term_width)
        self.from_unit = nn.Linear(width, term_width)
        self.from_mentions = nn.Linear(term_width, term_width)
        self.overlap = nn.Sequential(
            nn.GELU(), nn.Linear(term_width, term_width), nn.GELU(), nn.Linear(term_width, 2)
        )
        self.length = nn.Linear(width, 1)
        nn.init.normal_(self.place.weight, std=0.05)
        nn.init.normal_(self.features.weight, std=0.1)
        nn.init.zeros_(self.length.weight)
        self.get_parameter("overlap.3.bias").data = torch.tensor([-0.7, -2.5])

    def forward(self, vectors: torch.Tensor, pieces: Pieces, reading: Reading) -> Logits:
        def tensor(array: np.ndarray) -> torch.Tensor:
            return torch.from_numpy(array).to(vectors.device)

        terms = reading.terms
        count = len(terms.stems)
        unit_of_term = reading.unit_at(terms.starts)
        features = self.features(tensor(reading.term_features() + 16 * np.arange(TERM_FEATURES)))
        units = self.relate(
            self.pool(vectors, pieces, reading)
            + self.place(tensor(bucket(np.array([unit.sentence for unit in reading.units]))))
            + self.features_to_unit(_mean(features, unit_of_term, len(reading.units)))
        )

        by_term = _mean(self.from_pieces(vectors), reading.term_of(pieces) + 1, count + 1)[1:]
        own, previous, shared = by_term.chunk(3, 1)
        local = features + self.from_unit(units)[tensor(unit_of_term)]
        # A term is in the summary or not for all its mentions, so each hears from the others.
        mentions = _from_mentions(self.from_mentions, gelu(shared + local), terms.stems)
        previous = nn.functional.pad(previous, (0, 0, 1, 0))[:-1]
        overlap = self.overlap(self.refine(own + previous + local + mentions, terms.stems))
        length = self.length(units.mean(0)).float()
        return {
            "salience": self.salience(units)[:, 0],
            "unigram": overlap[:, 0],
            "bigram": overlap[:, 1],
            "log_length": LENGTH_STEP * length + math.log(_TYPICAL_LENGTH),
        }

    def refine(self, states: torch.Tensor, stems: list[str]) -> torch.Tensor:
        return states


class PhraseHead(OverlapHead):
    """Summaries copy phrases, so each term also hears from its neighbours and from the other
    mentions of its bigram. The added layers start at zero, and can join a trained overlap head."""

    def __init__(
        self, width: int, heads: int, hidden_width: int, dropout: float, term_width: int
    ) -> None:
        super().__init__(width, heads, hidden_width, dropout, term_width)
        self.phrase_norm = nn.LayerNorm(term_width)
        self.from_neighbours = nn.Linear(5 * term_width, term_width)
        self.from_phrase = nn.Linear(term_width, term_width)
        self.from_phrase_mentions = nn.Linear(term_width, term_width)
        for layer in (self.from_phrase, self.from_phrase_mentions):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def refine(self, states: torch.Tensor, stems: list[str]) -> torch.Tensor:
        padded = nn.functional.pad(self.phrase_norm(states), (0, 0, 2, 2))
        neighbours = torch.cat([padded[i : i + len(states)] for i in range(5)], 1)
        phrase = gelu(self.from_neighbours(neighbours))
        mentions = _from_mentions(self.from_phrase_mentions, phrase, bigrams(stems))
        return states + self.from_phrase(phrase) + mentions


class NarrowedHead(nn.Module):
    """Another head, behind a projection that keeps it small on a wide encoder."""

    def __init__(self, encoder_width: int, head: HeadMaker, width: int, dropout: float) -> None:
        super().__init__()
        self.narrow = nn.Sequential(
            nn.LayerNorm(encoder_width, elementwise_affine=False),
            nn.Dropout(dropout),
            nn.Linear(encoder_width, width),
        )
        self.inner = head(width)

    def forward(self, vectors: torch.Tensor, pieces: Pieces, reading: Reading) -> Logits:
        return self.inner(self.narrow(vectors), pieces, reading)


def _from_mentions(layer: nn.Module, rows: torch.Tensor, keys: list[str]) -> torch.Tensor:
    """For each row, what the layer makes of the mean of the rows with the same key."""
    ids: dict[str, int] = {}
    groups = np.array([ids.setdefault(key, len(ids)) for key in keys], dtype=np.int64)
    return layer(_mean(rows, groups, len(ids)))[torch.from_numpy(groups).to(rows.device)]


def _mean(rows: torch.Tensor, groups: np.ndarray, size: int) -> torch.Tensor:
    """The mean of each group's rows; zeros for a group with none."""
    index = torch.from_numpy(groups).to(rows.device)
    sums = torch.zeros(size, rows.shape[1], device=rows.device).index_add(0, index, rows.float())
    return sums / index.bincount(minlength=size).clamp_min(1)[:, None]


@registry.misc("unitsum.paper_head.v1")
def paper_head(heads: int = 8, hidden_width: int = 2048, dropout: float = 0.1) -> HeadMaker:
    return partial(PaperHead, heads=heads, hidden_width=hidden_width, dropout=dropout)


@registry.misc("unitsum.overlap_head.v1")
def overlap_head(
    heads: int = 8, hidden_width: int = 512, dropout: float = 0.1, term_width: int = 128
) -> HeadMaker:
    return partial(
        OverlapHead, heads=heads, hidden_width=hidden_width, dropout=dropout, term_width=term_width
    )


@registry.misc("unitsum.phrase_head.v1")
def phrase_head(
    heads: int = 8, hidden_width: int = 512, dropout: float = 0.1, term_width: int = 128
) -> HeadMaker:
    return partial(
        PhraseHead, heads=heads, hidden_width=hidden_width, dropout=dropout, term_width=term_width
    )


@registry.misc("unitsum.narrowed_head.v1")
def narrowed_head(head: HeadMaker, width: int, dropout: float = 0.1) -> HeadMaker:
    return partial(NarrowedHead, head=head, width=width, dropout=dropout)
