"""Training in bfloat16 on a CPU. Thinc's mixed precision is for CUDA alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from thinc.api import get_torch_default_device
from torch.backends.cuda import allow_fp16_bf16_reduction_math_sdp as allow_half_attention
from torch.backends.cuda import fp16_bf16_reduction_math_sdp_allowed as half_attention_allowed
from torch.nn.attention import SDPBackend, sdpa_kernel


def has_bfloat16() -> bool:
    """Other processors emulate the format, more slowly than they run float32."""
    return get_torch_default_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def in_bfloat16() -> Iterator[None]:
    """For a forward pass. Attention runs as plain products: its fused kernel is slow backwards."""
    allowed = half_attention_allowed()
    allow_half_attention(True)
    try:
        with torch.autocast("cpu"), sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        allow_half_attention(allowed)
