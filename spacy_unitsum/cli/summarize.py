"""`unitsum summarize`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer


def _option(panel: str, text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, show_default=False)


def summarize(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Files or folders, or - for standard input.", show_default=False),
    ] = None,
    words: Annotated[int | None, _option("Summary", "At most so many words.")] = None,
    sentences: Annotated[int | None, _option("Summary", "So many sentences.")] = None,
    ratio: Annotated[float | None, _option("Summary", "At most this share of the words.")] = None,
    query: Annotated[str | None, _option("Summary", "What the summary should be about.")] = None,
    model: Annotated[
        str, _option("Summary", "large, or a pipeline's folder or package.")
    ] = "default",
    encoder: Annotated[
        str | None, _option("Summary", "A folder with large's encoder, in place of a download.")
    ] = None,
    field: Annotated[
        str | None, _option("Input", "A collection's text column, if not 'text'.")
    ] = None,
    kind: Annotated[
        str | None,
        _option("Input", "text, markdown, html, docx, pdf, jsonl, csv or parquet.", "--type"),
    ] = None,
    encoding: Annotated[
        str | None, _option("Input", "If not UTF-8, UTF-16 or Windows-1252.")
    ] = None,
    output: Annotated[
        Path | None, _option("Output", "A file to write. A stopped run resumes.", "--output", "-o")
    ] = None,
    format: Annotated[str | None, _option("Output", "text, json, html, csv or parquet.")] = None,
    overwrite: Annotated[
        bool, _option("Output", "Replace the output file.", "--overwrite")
    ] = False,
    processes: Annotated[
        int | None, _option("Hardware", "By default, enough for all cores.")
    ] = None,
    scheduler: Annotated[str | None, _option("Hardware", "A Dask scheduler's address.")] = None,
    gpu: Annotated[bool, _option("Hardware", "Run on the GPU.", "--gpu")] = False,
) -> None:
    """Summarize English text, Markdown, HTML, Word, PDF, JSON Lines, CSV or Parquet files."""
    from ..jobs.run import summarize_files
    from ..jobs.worker import Request

    if not inputs and sys.stdin.isatty():
        raise ValueError("Name a file or a folder to summarize, or pipe text in.")
    failures = summarize_files(
        inputs or ["-"],
        output,
        Request(model, words, sentences, ratio, query, gpu, encoder=encoder),
        field=field,
        format=format,
        kind=kind,
        encoding=encoding,
        overwrite=overwrite,
        processes=processes,
        scheduler=scheduler,
    )
    if failures:
        raise ValueError(f"{failures:,} of the texts could not be read. The others are done.")
