"""Files in, summaries out. `unitsum summarize` is this function."""

import codecs
import hashlib
import json
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..files import STDIN
from ..inputs.kinds import find_files
from ..inputs.records import Collection, Record
from ..summary.limits import check_length
from .journal import Journal, progress_file
from .outputs import FORMATS, Output
from .parquet import write_parquet
from .runners import CORES_A_PROCESS, Texts, count_cores, in_processes, on_cluster
from .sources import open_source
from .worker import Request, Result

Runner = Callable[[Texts], Iterator[Result]]

_MANY_BYTES = 2_000_000  # Less is done before more processes would have started.
_MAX_WARNINGS = 5


def summarize_files(
    inputs: Sequence[str | Path],
    output: str | Path | None = None,
    request: Request | None = None,
    *,
    field: str | None = None,
    format: str | None = None,
    kind: str | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
    processes: int | None = None,
    scheduler: str | None = None,
) -> int:
    """Write to `output`, or standard output, and return the number of records that failed.

    Those are reported on standard error. `docs/command.md` explains the arguments.
    """
    request = request or Request()
    check_length(request.words, request.sentences, request.ratio)
    _check_encoding(encoding)
    paths = [Path(path) for path in inputs]
    target = None if output is None or Path(output) == STDIN else Path(output)
    files = find_files(paths, collections=field is not None)
    if target:
        files = _without_output(files, paths, target)
    source = open_source(files, field, kind, encoding)
    several = source.kind != "documents" or files != paths[:1]
    writer = Output(_choose_format(format, target, source), source, several)
    if target and target.suffix.lower() == ".tsv":
        source.delimiter = "\t"
    request = replace(request, view=writer.form == "html")
    if not several:  # Its error ends the job, before anything is loaded or written.
        record = next(source.records)
        source.records = iter([replace(record, text=partial(str, record.text()))])
    runner = _choose_runner(files, request, processes, scheduler)

    if target is None:
        return _run(source.records, runner, writer, _print, 0, several)
    written = Path(f"{target}.partial") if writer.form == "parquet" else target
    job = _describe(files, [asdict(request), field, writer.form, kind, encoding])
    with Journal(target, written, job, overwrite) as journal:
        if journal.records:
            _report(f"Resuming after {journal.records:,} records.")
        _run(source.records, runner, writer, journal.add, journal.records, several)
        if writer.form == "parquet":
            journal.commit()
            write_parquet(files, written, writer.summary_name, target)
    return journal.failures


def _run(
    records: Iterable[Record],
    runner: Runner,
    writer: Output,
    write: Callable[[bytes, int, int], None],
    skip: int,
    show_progress: bool,
) -> int:
    head = "" if skip else writer.head()
    failures = foreign = 0
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(
        total=1.0, bar_format=layout, disable=None if show_progress else True, leave=False
    ) as bar:
        results = _results(islice(records, skip, None), runner, writer.source.kind)
        for number, (record, text, result) in enumerate(results, skip + 1):
            failures += result is None
            foreign += bool(result and result.is_foreign)
            if result and result.is_foreign and foreign <= _MAX_WARNINGS:
                more = " Further such texts are not listed." * (foreign == _MAX_WARNINGS)
                _report(
                    f"warning: {record.place} is not in English. The model is for English.{more}"
                )
            entry = head + writer.entry(record, text, result)
            write(entry.encode("utf-8", "backslashreplace"), 1, result is None)
            head = ""
            bar.set_postfix_str(f"{number:,} done", refresh=False)
            bar.update(min(record.done, 1.0) - bar.n)
    write(head.encode(), 0, 0)
    return failures


def _results(
    records: Iterable[Record], runner: Runner, kind: str
) -> Iterator[tuple[Record, str, Result | None]]:
    """A record that cannot be read goes through as a blank text, which keeps its place."""
    waiting: deque[tuple[Record, str, ValueError | None]] = deque()

    def texts() -> Texts:
        for record in records:
            try:
                waiting.append((record, record.text(), None))
            except ValueError as error:
                waiting.append((record, "", error))
            is_stdin = kind == "documents" and record.fields["file"] == str(STDIN)
            yield waiting[-1][1], "" if is_stdin else record.place.rstrip(",")

    for result in runner(texts()):
        record, text, error = waiting.popleft()
        if error:
            _report(str(error))
        yield record, text, None if error else result


def _print(data: bytes, records: int, failures: int) -> None:
    with tqdm.external_write_mode():
        if buffer := getattr(sys.stdout, "buffer", None):
            buffer.write(data)
            buffer.flush()
        else:
            sys.stdout.write(data.decode())


def _report(message: str) -> None:
    tqdm.write(f"unitsum: {message}", sys.stderr)


def _check_encoding(encoding: str | None) -> None:
    try:
        "".encode(codecs.lookup(encoding or "utf-8").name)
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. Give one such as latin-1.") from None


def _without_output(files: list[Path], named: list[Path], output: Path) -> list[Path]:
    """A stopped run's output may lie in an input folder. No other input may be the output."""
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        raise ValueError(f"{output} cannot be written. Name a file in a folder that exists.")
    same = [f for f in files if output.exists() and os.path.samestat(_status(f), output.stat())]
    if same and (any(f in named for f in same) or not progress_file(output).exists()):
        raise ValueError(f"{output} is one of the inputs. Name another output.")
    return [file for file in files if file not in same]


def _status(file: Path) -> os.stat_result:
    return os.fstat(0) if file == STDIN else file.stat()


def _choose_format(format: str | None, output: Path | None, source: Collection) -> str:
    by_name = FORMATS.get(output.suffix.lower()) if output else None
    by_input = {"documents": "text", "csv": "csv"}.get(source.kind, "json")
    chosen = {"jsonl": "json"}.get(format or "", format) or by_name or by_input
    if chosen not in FORMATS.values():
        raise ValueError(f"There is no format {chosen!r}. Choose text, json, html, csv or parquet.")
    if output and output.suffix.lower() == ".gz":
        raise ValueError(
            "A compressed output cannot be resumed. Leave .gz off, and compress it after."
        )
    if chosen == "csv" and source.kind == "jsonl":
        raise ValueError("JSON records need not share their fields, as rows must. Write .jsonl.")
    if chosen == "parquet" and (source.kind != "parquet" or output is None):
        raise ValueError("Parquet is written from Parquet only, with --output. Write .jsonl.")
    return chosen


def _choose_runner(
    files: Sequence[Path], request: Request, processes: int | None, scheduler: str | None
) -> Runner:
    if scheduler:
        return partial(on_cluster, request=request, address=scheduler)
    if processes is None:
        many = sum(file.stat().st_size for file in files if file != STDIN) > _MANY_BYTES
        processes = -(-count_cores() // CORES_A_PROCESS) if many and not request.gpu else 1
    if processes < 1:
        raise ValueError(f"processes is {processes}. Give at least 1.")
    return partial(in_processes, request=request, processes=processes)


def _describe(files: Sequence[Path], settings: list[Any]) -> str | None:
    if not all(file != STDIN and file.is_file() for file in files):
        return None
    stamps = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files]
    return hashlib.sha256(json.dumps([stamps, settings]).encode()).hexdigest()
