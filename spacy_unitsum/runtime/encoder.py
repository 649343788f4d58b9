"""A Hugging Face encoder's output, computed in int8."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch

from ..pieces import pad
from .anatomy import anatomy, has_anatomy
from .threads import in_background

_JOB_PIECES = 256  # Enough for full speed, and few enough that one story keeps several cores busy.


class FastEncoder:
    def __init__(self, encoder: Any) -> None:
        # Here, since spaCy imports every plugin for any pipeline, and these take most of a second.
        import onnxruntime

        from .graph import build_graph

        self._parts = anatomy(encoder)
        self._weights = list(encoder.parameters())
        self._sample = self._sample_weights()
        onnxruntime.disable_telemetry_events()  # In case it was loaded before this package.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # It would keep a plan for every shape that it meets.
        graph = build_graph(self._parts, encoder.config.num_attention_heads)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def _sample_weights(self) -> torch.Tensor:
        return torch.cat([weight.detach().flatten()[:16] for weight in self._weights])

    def is_current(self) -> bool:
        """False once training or loading has changed the encoder's weights."""
        return torch.equal(self._sample, self._sample_weights())

    def start(self, sequences: Sequence[np.ndarray]) -> Callable[[], list[torch.Tensor]]:
        """Begin on sequences of piece ids, and return a function that waits for their vectors.

        Sequences that run together share their int8 scales, so give one document's at a time.
        """
        groups = list(_groups([len(sequence) for sequence in sequences]))
        jobs = [in_background(partial(self._run, [sequences[i] for i in g])) for g in groups]

        def wait() -> list[torch.Tensor]:
            vectors: dict[int, torch.Tensor] = {}
            for group, job in zip(groups, jobs, strict=True):
                parts = torch.from_numpy(job()).split([len(sequences[i]) for i in group])
                vectors.update(zip(group, parts, strict=True))
            return [vectors[i] for i in range(len(sequences))]

        return wait

    def _run(self, sequences: Sequence[np.ndarray]) -> np.ndarray:
        ids, mask = pad(sequences)
        inputs = {
            "pieces": self._parts.pieces[ids[mask]],
            "places": self._parts.places[mask.nonzero()[1]],
            "grid": mask.cumsum(dtype=np.int64).reshape(mask.shape) - 1,
            "real": np.flatnonzero(mask).astype(np.int64),
            "bias": np.where(mask, 0, -1e9).astype(np.float32)[:, None, None],
        }
        return self._session.run(None, inputs)[0]


def _groups(lengths: Sequence[int]) -> Iterator[list[int]]:
    group: list[int] = []
    for i in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        if group and (len(group) + 1) * lengths[group[0]] > _JOB_PIECES:
            yield group
            group = []
        group.append(i)
    if group:
        yield group


_BUILT: WeakKeyDictionary[Any, FastEncoder] = WeakKeyDictionary()


def fast_encoder(encoder: Any) -> FastEncoder | None:
    """The int8 form of the encoder as it is now. There is none on a GPU, or for other layers."""
    if not has_anatomy(encoder) or encoder.device.type != "cpu" or encoder.dtype != torch.float32:
        return None
    if encoder not in _BUILT or not _BUILT[encoder].is_current():
        _BUILT[encoder] = FastEncoder(encoder)
    return _BUILT[encoder]
