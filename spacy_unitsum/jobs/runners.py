"""Where the pipelines run: in this process, in several, or on a Dask cluster."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any

from ..extras import require
from ..streams import batches
from .worker import Request, Result, summarize_batch, summarize_texts

Texts = Iterable[tuple[str, str]]

# One process keeps about so many cores busy before its own work in Python holds it back.
CORES_A_PROCESS = 4
_BATCH_TEXTS = 16
_BATCH_CHARACTERS = 100_000
_WAIT_FOR_WORKERS = 60


def count_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def in_processes(texts: Texts, request: Request, processes: int) -> Iterator[Result]:
    if processes == 1:
        yield from summarize_texts(texts, request)
        return
    threads = -(-count_cores() // processes)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin, (threads,))
    try:
        submit: Any = pool.submit
        yield from _in_order(texts, partial(submit, summarize_batch), request, lambda: processes)
    except BrokenExecutor:
        raise ValueError("A process was killed. Run this again, with fewer --processes.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(threads: int) -> None:
    import torch

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    torch.set_num_threads(threads)
    # A pool's processes would otherwise wait for ever when the job is killed.
    threading.Thread(target=follow_parent, daemon=True).start()


def on_cluster(texts: Texts, request: Request, address: str) -> Iterator[Result]:
    """Dask runs the batches of a lost worker again on the others."""
    distributed = require("distributed", "dask", "--scheduler")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except OSError:
        raise ValueError(f"No Dask scheduler answers at {address}. Check the address.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS)
        except TimeoutError:
            raise ValueError(f"{address} has no workers. Run: dask worker {address}") from None
        submit = partial(client.submit, summarize_batch, pure=False)
        try:
            yield from _in_order(texts, submit, request, lambda: len(client.nthreads()))
        except ImportError as error:
            raise ValueError(f"A worker failed ({error}). Install spacy-unitsum there.") from None
        except (distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
            cause = type(error).__name__
            raise ValueError(f"The cluster failed ({cause}). Run this again to go on.") from None


def _in_order(
    texts: Texts, submit: Callable[..., Any], request: Request, workers: Callable[[], int]
) -> Iterator[Result]:
    """At most three batches for each worker are in flight."""
    flying: deque[Any] = deque()
    for batch in batches(texts, lambda pair: len(pair[0]), _BATCH_TEXTS, _BATCH_CHARACTERS):
        while len(flying) >= 3 * max(workers(), 1):
            yield from flying.popleft().result()
        flying.append(submit(batch, request))
    while flying:
        yield from flying.popleft().result()
