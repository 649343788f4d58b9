"""The threads that run encoders, while the caller's goes on with Python."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

import torch

T = TypeVar("T")


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies a pool but not its threads."""
    return ThreadPoolExecutor(threads, "unitsum")


def in_background(job: Callable[[], T]) -> Callable[[], T]:
    """Start a job, and return a function that waits for its result.

    There are as many threads as PyTorch is set to use. With one, the job runs when it is awaited.
    """
    threads = torch.get_num_threads()
    return job if threads == 1 else _pool(threads, os.getpid()).submit(job).result


@contextmanager
def beside_the_pool() -> Iterator[None]:
    """PyTorch on one thread. Its others would spin between small steps, on the pool's cores.

    It runs without oneDNN, which keeps a kernel for each shape and so fragments the heap.
    """
    threads, onednn = torch.get_num_threads(), torch.backends.mkldnn.enabled
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)
        torch.backends.mkldnn.enabled = onednn  # type: ignore[assignment]
