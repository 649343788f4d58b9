"""What the parser learns from: its chart and tags, and beside them the edges of clauses."""

from collections.abc import Sequence

import nltk
import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..pieces import pad
from ..units.paper import CLAUSES, paper_chunks
from ..units.parser import Encoded, Parser
from ..units.tree import from_nltk

_IGNORED = -100


class ParserLoss(nn.Module):
    """Cross-entropy, summed over the cells of the charts and over the tags.

    Units depend on the few brackets that are clauses, so two more terms count `clause_weight`
    times each: whether a cell is a clause, and whether a word starts one of the paper's units.
    The layer for the second is used in training only.
    """

    def __init__(self, width: int, dropout: float, clause_weight: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.clause_weight = clause_weight
        self.unit_start = nn.Sequential(nn.Linear(2 * width, 64), nn.GELU(), nn.Linear(64, 1))
        self.get_parameter("unit_start.2.bias").data.fill_(-3.0)

    def forward(
        self, parser: Parser, encoded: Sequence[Encoded], trees: Sequence[nltk.Tree]
    ) -> torch.Tensor:
        def padded(rows: list[list[int]]) -> torch.Tensor:
            matrix, _ = pad([np.array(row) for row in rows], _IGNORED)
            return torch.from_numpy(matrix).flatten().to(parser.device)

        chart = parser.chart(encoded, self.dropout)
        assert chart.tag_scores is not None
        labels = parser.gold_labels(chart, trees)
        tags = padded([[parser.tag_vocab.get(t, _IGNORED) for _, t in x.pos()] for x in trees])
        loss = cross_entropy(chart.scores, labels, reduction="sum")
        loss += cross_entropy(chart.tag_scores.flatten(0, 1), tags, reduction="sum")

        names = sorted(parser.label_vocab, key=parser.label_vocab.get)
        is_clause = labels.new_tensor([not CLAUSES.isdisjoint(n.split("::")) for n in names]) > 0
        odds = chart.scores[:, is_clause].logsumexp(1) - chart.scores[:, ~is_clause].logsumexp(1)
        clauses = torch.where(labels < 0, _IGNORED, is_clause[labels.clamp_min(0)])
        starts = self.unit_start(torch.cat([chart.words[:, :-2], chart.words[:, 1:-1]], -1))
        edges = _binary(odds, clauses) + _binary(starts.flatten(), padded([*map(_starts, trees)]))
        return loss + self.clause_weight * edges


def _binary(logits: torch.Tensor, truths: torch.Tensor) -> torch.Tensor:
    known = truths >= 0
    return binary_cross_entropy_with_logits(logits[known], truths[known].float(), reduction="sum")


def _starts(tree: nltk.Tree) -> list[int]:
    words = tree.leaves()
    starts = {start for start, _, _ in paper_chunks(from_nltk(tree), words)[1:]}
    return [int(i in starts) for i in range(len(words))]
