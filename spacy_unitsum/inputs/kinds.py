"""What kind of file a path is, and which files a folder holds."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..files import STDIN

DOCUMENTS = {
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".docx": "docx",
    ".pdf": "pdf",
}
COLLECTIONS = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    ".parquet": "parquet",
}


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def kind_of(path: Path) -> str | None:
    return (DOCUMENTS | COLLECTIONS).get(suffix_of(path))


def find_files(paths: Iterable[Path], collections: bool) -> list[Path]:
    """The paths, with each folder replaced by its documents, or its collections, in name order."""
    suffixes = COLLECTIONS if collections else DOCUMENTS
    found = []
    for path in paths:
        if path == STDIN or not path.is_dir():
            if path != STDIN and not path.exists():
                raise ValueError(f"There is no file or folder {path}. Check the name.")
            found.append(path)
            continue
        files = [f for f in path.rglob("*") if suffix_of(f) in suffixes and _is_users(f, path)]
        if not files:
            other = "leave out --field" if collections else "give --field for collections"
            raise ValueError(
                f"{path} holds no {', '.join(suffixes)} files. Name others, or {other}."
            )
        found += sorted(files)
    return found


def _is_users(file: Path, folder: Path) -> bool:
    """Not hidden, nor Word's lock file, nor a part of a saved web page."""
    *parents, name = file.relative_to(folder).parts
    saved_page = any(
        part.endswith("_files")
        and any(folder.joinpath(*parents[:i], part[:-6] + s).exists() for s in (".html", ".htm"))
        for i, part in enumerate(parents)
    )
    hidden = any(re.match(r"\.|~\$", part) for part in (*parents, name))
    return file.is_file() and not hidden and not saved_page
