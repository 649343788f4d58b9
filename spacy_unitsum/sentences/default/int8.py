"""A Thinc model whose matrices are saved as int8, with a scale for each row."""

from typing import Any

import numpy
from thinc.api import Model


def _pack(weights: Any) -> Any:
    if weights is None or weights.ndim != 2:
        return weights
    # Powers of two scale exactly, so saving a loaded model changes nothing.
    _, exponents = numpy.frexp(numpy.abs(weights).max(axis=1, keepdims=True) * (128 / 127.5))
    values = numpy.rint(numpy.ldexp(weights, 7 - exponents)).clip(-127, 127)
    return {"values": values.astype(numpy.int8), "exponents": exponents.astype(numpy.int8)}


def _unpack(saved: Any) -> Any:
    if not isinstance(saved, dict):
        return saved
    return numpy.ldexp(saved["values"].astype(numpy.float32), saved["exponents"] - 7)


def _convert(message: dict, convert: Any) -> dict:
    params = [{name: convert(value) for name, value in node.items()} for node in message["params"]]
    return {**message, "params": params}


class Int8Model(Model):
    """Computes and trains in float32, like any other model."""

    def to_dict(self) -> dict:
        return _convert(super().to_dict(), _pack)

    def from_dict(self, msg: dict) -> Model:
        return super().from_dict(_convert(msg, _unpack))
