"""Word pieces and their batches, for the parser and the extractor alike."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

# OpenMP's threads do not survive a fork: a child that waited for them, as the workers of
# `nlp.pipe(n_process=2)` would, hangs. One thread needs no pool.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))

_MORE_SPACE = re.compile(r"^\s+|(?<=\s)\s+")
_PLAIN_MARKS = str.maketrans("‘’‚‹›`´“”„«»–—", "'''''''\"\"\"\"\"--")


@dataclass(frozen=True)
class Pieces:
    """The pieces of one text, without special tokens, and the characters that each covers."""

    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def take(self, index: np.ndarray) -> "Pieces":
        return Pieces(self.ids[index], self.starts[index], self.ends[index])


def split_pieces(tokenizer: Any, texts: Sequence[str]) -> list[Pieces]:
    """Split whole texts with a Hugging Face tokenizer. Nothing is truncated."""
    encodings = _backend(tokenizer).encode_batch(
        [text.translate(_PLAIN_MARKS) for text in texts], add_special_tokens=False
    )
    return [
        Pieces(np.array(e.ids, dtype=np.int64), *np.array(e.offsets, np.int64).reshape(-1, 2).T)
        for e in encodings
    ]


def split_evenly_spaced(tokenizer: Any, text: str) -> Pieces:
    """With one space between words, since some tokenizers have pieces for line ends."""
    kept = np.ones(len(text) + 1, dtype=bool)
    for match in _MORE_SPACE.finditer(text):
        kept[match.start() : match.end()] = False
    (pieces,), places = split_pieces(tokenizer, [" ".join(text.split())]), np.flatnonzero(kept)
    return Pieces(pieces.ids, places[pieces.starts], places[(pieces.ends - 1).clip(0)] + 1)


def special_ids(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that the tokenizer puts before and after a sequence."""
    probe = _backend(tokenizer).encode("a")
    text = [i for i, sequence in enumerate(probe.sequence_ids) if sequence is not None]
    return probe.ids[: text[0]], probe.ids[text[-1] + 1 :]


def max_pieces(tokenizer: Any, config: Any) -> int:
    """The longest sequence that the encoder accepts, special tokens included."""
    return int(min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 512)))


def _backend(tokenizer: Any) -> Any:
    backend = tokenizer.backend_tokenizer
    # A tokenizer.json may ask for both, and a call through transformers leaves its own set.
    backend.no_truncation()
    backend.no_padding()
    backend.encode_special_tokens = True  # "[SEP]" in a user's text is text.
    return backend


def batch_by_length(lengths: Sequence[int], device: torch.device) -> Iterator[list[int]]:
    """Indices in batches of like length."""
    # A batch ends where its padding would cost more than another call to the encoder does.
    max_padded, max_padding = (1024, 64) if device.type == "cpu" else (16384, 4096)
    batch: list[int] = []
    filled = 0
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        padding = len(batch) * lengths[i] - filled
        if batch and ((len(batch) + 1) * lengths[i] > max_padded or padding > max_padding):
            yield batch
            batch, filled = [], 0
        batch.append(i)
        filled += lengths[i]
    if batch:
        yield batch


def pad(rows: Sequence[np.ndarray], value: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Rows as one matrix, and the mask of its real entries."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    padded = np.full(mask.shape, value, dtype=np.int64)
    padded[mask] = np.concatenate(rows)
    return padded, mask
