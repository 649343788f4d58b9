"""Unpacks the evaluation data that is not published as CoNLL-U."""

import ast
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from ..files import read_text


def _find(folder: Path, *patterns: str) -> Path:
    for pattern in patterns:
        if found := sorted(folder.glob(pattern)):
            return found[0]
    raise ValueError(
        f"{folder} has no {' or '.join(patterns)}. Run `spacy project assets --extra`, or set the "
        "variable `data` to the folder with the corpora."
    )


def _macmorpho(path: Path) -> str:
    if path.suffix != ".tgz":
        return read_text(path)
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(path, folder, filter="data")
        return read_text(_find(Path(folder), "**/macmorpho-test.txt"))


def _golden_rules(path: Path) -> list[tuple[str, list[str]]]:
    text = read_text(path)
    if path.suffix == ".py":  # pySBD's list, which is parsed and not run.
        return next(
            ast.literal_eval(n.value) for n in ast.parse(text).body if isinstance(n, ast.Assign)
        )
    cases = (json.loads(line) for line in text.split("\n") if line.strip())
    return [(case["text"], case["sentences"]) for case in cases]


def unpack(folder: Path, output: Path) -> None:
    """Write `macmorpho.txt`, `golden-rules.json` and Punkt's models under `punkt`."""
    output.mkdir(parents=True, exist_ok=True)
    macmorpho = _macmorpho(_find(folder, "macmorpho*-test.txt*", "macmorpho-v3.tgz"))
    (output / "macmorpho.txt").write_text(macmorpho, "utf-8")
    golden_rules = _golden_rules(_find(folder, "golden-rules-en.*"))
    (output / "golden-rules.json").write_text(json.dumps(golden_rules), "utf-8")
    punkt = _find(folder, "punkt_tab*")
    options: dict[str, Any] = {} if punkt.suffix == ".zip" else {"filter": "data"}
    shutil.unpack_archive(punkt, output / "punkt", **options)
