"""The encoder of Zhou et al. (2020), which reads one window and nothing after it."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from spacy import registry
from thinc.api import Model

from ..pieces import Pieces
from .encoder import Planner, build_encoder
from .reading import Reading
from .windows import Window


@registry.architectures("unitsum.TruncatedTransformer.v1")
def build_truncated_encoder(
    name: str,
    length: int = 512,
    sentence_vectors: bool = False,
    frozen: str | None = None,
    transformer_config: dict[str, Any] | None = None,
    mixed_precision: bool = False,
) -> Model:
    """[CLS] and [SEP] go around each sentence, and the input is cut at `length` pieces.

    With `sentence_vectors`, the output is the vector of each [CLS] and not those of the pieces.
    """
    model = build_encoder(
        name,
        length,
        frozen=frozen,
        transformer_config=transformer_config,
        mixed_precision=mixed_precision,
    )
    plan: Planner = partial(first_window, sentence_vectors=sentence_vectors)
    model.attrs.update(plan=plan, sections=_whole)
    return model


def _whole(reading: Reading) -> list[Reading]:
    return [reading]


def first_window(
    pieces: Pieces,
    starts: list[int],
    size: int,
    specials: tuple[list[int], list[int]],
    sentence_vectors: bool,
) -> tuple[Pieces, list[Window]]:
    prefix, suffix = specials
    ids: list[int] = []
    rows: list[int] = []  # The window's rows that are kept, and the piece that each stands for.
    kept: list[int] = []
    for start, end in pairwise(sorted({0, *starts, len(pieces.ids)})):
        end = min(end, start + size - len(ids) - len(prefix) - len(suffix))
        if end <= start:
            break
        first = len(ids) + len(prefix)
        rows += [len(ids)] if sentence_vectors else range(first, first + end - start)
        kept += [start] if sentence_vectors else range(start, end)
        ids += [*prefix, *pieces.ids[start:end], *suffix]
    window = Window(np.array(ids, np.int64), np.isin(np.arange(len(ids)), rows))
    return pieces.take(np.array(kept, np.int64)), [window] if ids else []
