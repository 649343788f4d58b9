"""benepar's chart parser on transformers 5. All that touches benepar is in this module.

The layers, the weights' names and the folder layout are benepar's. Its `Retokenizer` cannot be
built on transformers 5, so `Parser` attaches the encoder itself and finds the same positions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nltk
import numpy as np
import torch
from benepar import decode_chart, nkutil, parse_chart
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from ..encoders import WEIGHTS, load_encoder, load_weights, save_encoder
from ..pieces import batch_by_length, max_pieces, pad, special_ids, split_pieces
from ..runtime.encoder import fast_encoder
from ..runtime.threads import beside_the_pool
from .cky import best_spans, best_splits
from .tree import Node, from_brackets

MAX_WORDS = 150  # The chart is quadratic in this, and CKY cubic.
_CELLS = 1024
RELEASE_WEIGHTS = "benepar_model.bin"


@dataclass(frozen=True)
class Sentence:
    words: Sequence[str]
    spaces: Sequence[bool]

    @classmethod
    def spaced(cls, words: Sequence[str]) -> Sentence:
        return cls(words, [True] * len(words))


@dataclass(frozen=True)
class Encoded:
    """A sentence's piece ids, and the output positions of its start, each word and its stop."""

    ids: np.ndarray
    positions: np.ndarray


@dataclass(frozen=True)
class Chart:
    """Label scores for the spans of a batch, one row a cell; label 0 is "no constituent"."""

    sentence: torch.Tensor
    start: torch.Tensor
    end: torch.Tensor
    score: Callable[[slice | torch.Tensor], torch.Tensor]  # Computes the given rows.
    tag_scores: torch.Tensor | None
    words: torch.Tensor  # A vector for the start, each word and the stop.

    @cached_property
    def scores(self) -> torch.Tensor:
        return self.score(slice(None))

    def best_scores(self) -> torch.Tensor:
        """A few rows at a time, since all of a long text's would take tens of megabytes."""
        starts = range(0, len(self.start), _CELLS)
        return torch.cat([self.score(slice(i, i + _CELLS)).amax(-1) for i in starts])


class Parser(parse_chart.ChartParser):
    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        """`encoder.config.benepar` holds the vocabularies and hyperparameters, as in a release."""
        settings = encoder.config.benepar
        hparams = {"force_root_constituent": True, **settings["hparams"], "use_pretrained": False}
        super().__init__(
            settings["tag_vocab"], settings["label_vocab"], None, nkutil.HParams(**hparams)
        )
        self.config = settings
        self.tokenizer = tokenizer
        self.pretrained_model = encoder
        width = self.d_model // 2 if hparams["use_encoder"] else self.d_model
        self.project_pretrained = torch.nn.Linear(encoder.config.hidden_size, width, bias=False)
        self.prefix, self.suffix = special_ids(tokenizer)
        if not self.prefix and not self.suffix:  # GPT-2
            self.suffix = [tokenizer.eos_token_id]
        self.eval()

    @classmethod
    def untrained(
        cls,
        encoder_name: str,
        layers: int | None,
        trees: Sequence[nltk.Tree],
        width: int,
        label_width: int,
    ) -> Parser:
        """A new parser on the lowest layers of an encoder, for the labels and tags of `trees`."""
        counts = Counter(span[2] for tree in trees for span in decode_chart.get_labeled_spans(tree))
        # Unary chains seen once in 10,000 trees would double the label layer and never be right.
        labels = sorted(label for label, n in counts.items() if label and n > len(trees) / 10_000)
        tags = sorted({"HYPH"} | {tag for tree in trees for _, tag in tree.pos()})
        depth: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        encoder = AutoModel.from_pretrained(encoder_name, **depth)
        encoder.config.benepar = {
            "label_vocab": {label: i for i, label in enumerate(["", *labels])},
            "tag_vocab": {tag: i for i, tag in enumerate(tags)},
            "char_vocab": None,
            "hparams": {
                "use_chars_lstm": False,
                "use_pretrained": True,
                "pretrained_model": encoder_name,
                "use_encoder": False,
                "d_model": width,
                "d_label_hidden": label_width,
                "predict_tags": True,
                "d_tag_hidden": label_width // 2,
                "tag_loss_scale": 1.0,
                "force_root_constituent": counts[""] < len(trees) / 20,
                # Raw and tokenized text then give the same pieces.
                "space_all_words": True,
            },
        }
        parser = cls(encoder, AutoTokenizer.from_pretrained(encoder_name))
        parser.f_label[-1].bias.data.fill_(-7.0)  # Nearly every span is no constituent.
        return parser

    @classmethod
    def from_folder(cls, folder: Path) -> Parser:
        """Load a parser saved by `to_folder`, or one of benepar's releases."""
        if (folder / WEIGHTS).is_file():
            state = load_weights(folder)
        elif (folder / RELEASE_WEIGHTS).is_file():
            state = torch.load(folder / RELEASE_WEIGHTS, map_location="cpu", weights_only=True)
        else:
            raise OSError(
                f"{folder} is no benepar model: it has no {WEIGHTS} or {RELEASE_WEIGHTS}."
            )
        parser = cls(*load_encoder(folder, state, "pretrained_model."))
        # Weights saved under transformers 4 hold buffers and layers that it has since dropped.
        missing, _ = parser.load_state_dict(state, strict=False)
        if missing:
            raise ValueError(f"The weights in {folder} lack {missing[0]}: they are incomplete.")
        return parser

    def to_folder(self, folder: Path) -> None:
        save_encoder(folder, self.pretrained_model, self.tokenizer, self.state_dict())

    def encode_sentences(self, sentences: Sequence[Sentence]) -> list[Encoded | None]:
        """`None` stands for a sentence that is too long to parse, or has no pieces."""
        space_all = self.config["hparams"].get("space_all_words", False)
        texts, word_ends = [], []
        for sentence in sentences:
            words = sentence.words if len(sentence.words) <= MAX_WORDS else []
            spaces = [space_all or space for space in sentence.spaces[: len(words)]]
            text = "".join(word + " " * space for word, space in zip(words, spaces, strict=True))
            texts.append(text.rstrip(" "))
            word_ends.append(np.cumsum(np.add([len(word) for word in words], spaces)) - spaces)
        config = self.pretrained_model.config
        # An encoder-decoder is read at its decoder, whose input has one more token in front.
        first = len(self.prefix) + config.is_encoder_decoder
        room = max_pieces(self.tokenizer, config) - first - len(self.suffix)
        encoded: list[Encoded | None] = []
        for pieces, ends in zip(split_pieces(self.tokenizer, texts), word_ends, strict=True):
            if not 0 < len(pieces.ids) <= room:
                encoded.append(None)
                continue
            last_pieces = (np.searchsorted(pieces.starts, ends) - 1).clip(0) + first
            after = first + len(pieces.ids)
            start = first - 1 if first else after + len(self.suffix) - 1
            stop = after if self.suffix else 0
            ids = np.concatenate([self.prefix, pieces.ids, self.suffix]).astype(np.int64)
            encoded.append(Encoded(ids, np.concatenate([[start], last_pieces, [stop]])))
        return encoded

    def collate(self, encoded: Sequence[Encoded]) -> dict[str, torch.Tensor]:
        """A batch in the form that benepar's own `forward` takes."""
        pad_id = self.tokenizer.pad_token_id or 0
        batch = {}
        batch["input_ids"], batch["attention_mask"] = pad([e.ids for e in encoded], pad_id)
        batch["words_from_tokens"], batch["valid_token_mask"] = pad([e.positions for e in encoded])
        if self.pretrained_model.config.is_encoder_decoder:
            shifted = [np.concatenate([[pad_id], e.ids]) for e in encoded]
            batch["decoder_input_ids"], batch["decoder_attention_mask"] = pad(shifted, pad_id)
        return {name: torch.from_numpy(array).to(self.device) for name, array in batch.items()}

    def chart(
        self, encoded: Sequence[Encoded], dropout: float = 0.0, hidden: torch.Tensor | None = None
    ) -> Chart:
        """The scores of benepar's `forward`, computed for real spans only. `hidden` is the
        encoder's output, if that has run already."""
        batch = self.collate(encoded)
        positions, valid = batch.pop("words_from_tokens"), batch.pop("valid_token_mask")
        if hidden is None:
            hidden = self.pretrained_model(**batch).last_hidden_state
        rows = torch.arange(len(encoded), device=self.device)[:, None]
        features = torch.nn.functional.dropout(hidden[rows, positions] * valid[..., None], dropout)
        words = self.project_pretrained(features)
        if self.encoder is not None:
            words = self.encoder(self.add_timing(words), valid)
            words = torch.cat([words[..., 0::2], words[..., 1::2]], -1)
        half = self.d_model // 2
        fenceposts = torch.cat([words[:, :-1, :half], words[:, 1:, half:]], -1)
        # A span is the difference of two fenceposts, so the first layer is applied to those.
        posts = torch.nn.functional.linear(fenceposts, self.f_label[0].weight)
        size = posts.shape[1]
        sentence, start, end = valid[:, None, 1:].expand(-1, size, -1).triu(1).nonzero().T
        posts = posts.flatten(0, 1)
        opening = posts - self.f_label[0].bias
        first, last, layers = sentence * size + start, sentence * size + end, self.f_label[1:]

        def score(rows: slice | torch.Tensor) -> torch.Tensor:
            spans = posts.index_select(0, last[rows]) - opening.index_select(0, first[rows])
            return torch.nn.functional.pad(layers(spans), (1, 0))

        tag_scores = None if self.f_tag is None else self.f_tag(words[:, 1:-1])
        return Chart(sentence, start, end, score, tag_scores, words)

    def gold_labels(self, chart: Chart, trees: Sequence[nltk.Tree]) -> torch.Tensor:
        """The label that `trees` give each cell of their chart."""
        charts = [torch.from_numpy(self.decoder.chart_from_tree(tree)) for tree in trees]
        labels = decode_chart.pad_charts(charts).to(self.device)
        return labels[chart.sentence, chart.start, chart.end - 1]

    def trees(self, sentences: Sequence[Sentence], fast: bool = True) -> list[Node | None]:
        """Each sentence's best tree, or `None` where it cannot be parsed."""
        return self.start([sentences], fast)()

    def start(
        self, documents: Sequence[Sequence[Sentence]], fast: bool
    ) -> Callable[[], list[Node | None]]:
        """Begin on documents, and return a function that waits for all their sentences' trees."""
        runner = fast_encoder(self.pretrained_model) if fast else None
        if runner is None:
            encoded = self.encode_sentences([s for sentences in documents for s in sentences])
            return lambda: self._trees(encoded, None)
        own = [self.encode_sentences(sentences) for sentences in documents]
        waits = [runner.start([e.ids for e in its if e is not None]) for its in own]

        def wait() -> list[Node | None]:
            with beside_the_pool():
                return [t for its, w in zip(own, waits, strict=True) for t in self._trees(its, w())]

        return wait

    @torch.inference_mode()
    def _trees(
        self, encoded: Sequence[Encoded | None], vectors: Sequence[torch.Tensor] | None
    ) -> list[Node | None]:
        usable = [(i, e) for i, e in enumerate(encoded) if e is not None]
        trees: list[Node | None] = [None] * len(encoded)
        for batch in batch_by_length([len(e.ids) for _, e in usable], self.device):
            hidden = pad_sequence([vectors[k] for k in batch], True) if vectors else None
            decoded = self._decode([usable[k][1] for k in batch], hidden)
            for k, tree in zip(batch, decoded, strict=True):
                trees[usable[k][0]] = tree
        return trees

    def _decode(self, encoded: Sequence[Encoded], hidden: torch.Tensor | None) -> list[Node]:
        chart = self.chart(encoded, hidden=hidden)
        sizes = [len(e.positions) - 2 for e in encoded]
        cells = tuple(
            torch.stack([chart.sentence, chart.start, chart.end - chart.start]).cpu().numpy()
        )
        shape = (len(encoded), max(sizes), max(sizes) + 1)
        row_of = np.zeros(shape, dtype=np.int64)
        row_of[cells] = np.arange(len(chart.start))
        splits = best_splits(chart.best_scores().cpu().numpy()[row_of])
        tag_ids = None if chart.tag_scores is None else chart.tag_scores.argmax(-1).tolist()
        trees = []
        chosen = [best_spans(splits[i], size) for i, size in enumerate(sizes)]
        rows = [row_of[i][tuple(np.transpose(spans))] for i, spans in enumerate(chosen)]
        by_tree = chart.score(torch.from_numpy(np.concatenate(rows))).split([*map(len, rows)])
        for i, (size, spans, scores) in enumerate(zip(sizes, chosen, by_tree, strict=True)):
            if self.decoder.force_root_constituent:
                scores[0, 0] = -torch.inf
            top, labels = scores.topk(2)
            brackets = [
                (start, start + length, self.decoder.label_from_index[label], margin)
                for (start, length), label, margin in zip(
                    spans, labels[:, 0].tolist(), (top[:, 0] - top[:, 1]).tolist(), strict=True
                )
                if label
            ]
            tags = [self.tag_from_index[t] for t in tag_ids[i][:size]] if tag_ids else ["X"] * size
            trees.append(from_brackets(brackets, tags))
        return trees
