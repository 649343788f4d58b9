"""Parquet output. Such a file cannot be added to, so it is made once all summaries are there."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path


def write_parquet(inputs: Sequence[Path], summaries: Path, column: str, output: Path) -> None:
    """The inputs' rows, with their types, and a column from the JSON strings in `summaries`."""
    import pyarrow as pa
    from pyarrow import parquet

    schema = parquet.read_schema(inputs[0]).append(pa.field(column, pa.string()))
    with summaries.open(encoding="utf-8") as lines, parquet.ParquetWriter(output, schema) as writer:
        for path in inputs:
            for batch in parquet.ParquetFile(
                path, buffer_size=1 << 20, pre_buffer=False
            ).iter_batches(1024):
                added = pa.array(map(json.loads, islice(lines, len(batch))), pa.string())
                writer.write_batch(pa.record_batch([*batch.columns, added], schema=schema))
