"""Clocks, memory, and a fresh process for each measurement."""

import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

T = TypeVar("T")


def timed(job: Callable[..., T], *arguments: Any, **named: Any) -> tuple[T, float]:
    start = time.perf_counter()
    return job(*arguments, **named), time.perf_counter() - start


def memory(kind: str = "VmHWM") -> int:
    """This process's peak, or with "VmRSS" its present, megabytes. Linux only."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(kind)).split()[1]) // 1024


def in_fresh_process(job: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def run_command(texts: Sequence[str], *options: str) -> tuple[list[str], float, int]:
    """The summaries, seconds with the start, and peak megabytes of `unitsum summarize`."""
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        command = [Path(sys.executable).with_name("unitsum"), "summarize", source, "-o", output]
        process = subprocess.Popen([*map(str, command), *options])
        (_, status, usage), seconds = timed(os.wait4, process.pid, 0)
        if status:
            raise OSError(f"unitsum summarize ended with status {status}.")
        summaries = [json.loads(line)["summary"] for line in output.read_bytes().splitlines()]
    return summaries, seconds, usage.ru_maxrss // 1024
