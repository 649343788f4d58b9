"""PyTorch weights as safetensors, in int8 wherever that loses nothing.

`round_weights` moves a model's matrices onto an int8 grid. From then on every save is a quarter
of the size, until training moves them off the grid again.
"""

from collections.abc import Mapping

import safetensors.torch
import torch

_SCALE = ".int8_scale"
_MIN_ELEMENTS = 4096  # Smaller tensors save too little to be worth the rounding.


def _is_matrix(tensor: torch.Tensor) -> bool:
    return tensor.dtype == torch.float32 and tensor.ndim == 2 and tensor.numel() >= _MIN_ELEMENTS


def _quantize(matrix: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scale = (matrix.abs().amax(1, keepdim=True) / 127).clamp_min(1e-20)
    # With its low bits cleared, the scale times any level is exact in float32, so quantizing a
    # second time finds the same scale and the same levels.
    scale = (scale.view(torch.int32) & ~0xFFF).view(torch.float32)
    return (matrix / scale).round().to(torch.int8), scale


@torch.no_grad()
def round_weights(module: torch.nn.Module) -> None:
    for parameter in module.parameters():
        if _is_matrix(parameter):
            levels, scale = _quantize(parameter)
            parameter.copy_(levels * scale)


def dump_weights(state: Mapping[str, torch.Tensor]) -> bytes:
    tensors = {}
    for name, tensor in state.items():
        # A copy, because safetensors refuses tied weights.
        tensors[name] = tensor = tensor.detach().to("cpu", copy=True).contiguous()
        if _is_matrix(tensor):
            levels, scale = _quantize(tensor)
            if torch.equal(levels * scale, tensor):
                tensors[name], tensors[name + _SCALE] = levels, scale
    return safetensors.torch.save(tensors)


def parse_weights(data: bytes) -> dict[str, torch.Tensor]:
    tensors = safetensors.torch.load(data)
    return {
        name: tensor.float().mul_(tensors[name + _SCALE]) if name + _SCALE in tensors else tensor
        for name, tensor in tensors.items()
        if not name.endswith(_SCALE)
    }
