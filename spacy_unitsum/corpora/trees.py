"""Penn-style treebanks: files as published, to trees of plain labels over the text's own words."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import nltk

from ..files import read_text

_SUFFIXES = {".mrg", ".ptb", ".tree"}
_NAME = r"[^\s()]+"
_ROOTS = {"", "TOP", "ROOT"}
# Traces, and MASC's markup and ends of spoken turns, are not words of the text.
_NOT_WORDS = {"-NONE-", "CODE", "SU"}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES = {**_BRACKETS, "RSQUO": "'", "n?t": "n't", "``": '"', "''": '"', "\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))


def read_trees(path: Path) -> list[nltk.Tree]:
    """The trees of a file, or of a folder's treebank files, on one line or several each."""
    return [tree for _, trees in read_documents(path) for tree in trees]


def read_documents(path: Path) -> Iterator[tuple[str, list[nltk.Tree]]]:
    """Named documents: a folder's files, or the parts of a file that its `.index.tsv` lists."""
    if path.is_dir():
        files = sorted(f for f in path.rglob("*") if _is_treebank(f))
        if not files:
            raise ValueError(f"{path} holds no treebank files ({', '.join(sorted(_SUFFIXES))}).")
        for file in files:
            yield from read_documents(file)
        return
    name = Path(path.name.removesuffix(".gz")).stem
    trees = _parse(read_text(path), path)
    index = next(path.parent.glob(f"{name}.index.tsv*"), None)
    if index is None:
        yield name, _cleaned(trees)
        return
    for row in csv.DictReader(read_text(index).splitlines(), delimiter="\t"):
        first = int(row["first_line"]) - 1
        yield row["doc"], _cleaned(trees[first : first + int(row["n_trees"])])


def split_treebanks(folder: Path, manifest: Path, output: Path) -> dict[str, int]:
    """Write `TREEBANK-SPLIT.ptb` for the documents that the manifest lists, and count the trees.

    A treebank is a subfolder of `folder`, or files there whose names begin with `TREEBANK-`.
    """
    rows = list(csv.DictReader(read_text(manifest).splitlines(), delimiter="\t"))
    counts = {}
    for treebank in dict.fromkeys(row["treebank"] for row in rows):
        files = [f for f in sorted(folder.glob(f"{treebank}-*")) if _is_treebank(f)]
        sources = [folder / treebank] if (folder / treebank).is_dir() else files
        documents = dict(document for source in sources for document in read_documents(source))
        splits: dict[str, list[nltk.Tree]] = {}
        for row in (row for row in rows if row["treebank"] == treebank):
            if row["document"] not in documents:
                raise ValueError(
                    f"{folder} lacks the document {row['document']} of {treebank}. Run `spacy "
                    "project assets`, or set the variable `data` to the folder with the corpora."
                )
            splits.setdefault(f"{treebank}-{row['split']}", []).extend(documents[row["document"]])
        for name, trees in splits.items():
            write_trees(trees, output / f"{name}.ptb")
            counts[name] = len(trees)
    return counts


def write_trees(trees: Iterable[nltk.Tree], path: Path) -> None:
    def line(tree: nltk.Tree | str) -> str:
        if isinstance(tree, str):
            return tree.replace("(", "-LRB-").replace(")", "-RRB-")
        return f"({tree.label()} {' '.join(map(line, tree))})"

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(line(tree) + "\n" for tree in trees), encoding="utf-8")


def _is_treebank(file: Path) -> bool:
    return Path(file.name.lower().removesuffix(".gz")).suffix in _SUFFIXES


def _parse(text: str, path: Path) -> list[nltk.Tree]:
    trees = []
    depth = start = 0
    for bracket in re.finditer(r"[()]", text):
        if depth == 0:
            start = bracket.start()
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            break
        if depth == 0:
            # nltk's own pattern takes a word's final backslash to escape the bracket after it.
            source = text[start : bracket.end()]
            trees.append(nltk.Tree.fromstring(source, node_pattern=_NAME, leaf_pattern=_NAME))
    if depth:
        line = text.count("\n", 0, start) + 1
        raise ValueError(f"{path}, line {line}: the brackets of this tree do not balance.")
    if not trees:
        raise ValueError(f"{path} holds no bracketed trees such as (S (NP (PRP It)) (VP ...)).")
    return trees


def _cleaned(trees: Iterable[nltk.Tree]) -> list[nltk.Tree]:
    tops = (_clean_all(tree if tree.label() in _ROOTS else [tree]) for tree in trees)
    return [nltk.Tree("TOP", children) for children in tops if children]


def _clean_all(trees: Iterable[nltk.Tree | str]) -> list[nltk.Tree]:
    cleaned = []
    for tree in trees:
        if isinstance(tree, str) or not tree or tree.label() in _NOT_WORDS:
            continue
        if isinstance(tree[0], str):
            cleaned.append(
                nltk.Tree(tree.label(), [_ESCAPE.sub(lambda m: _ESCAPES[m[0]], tree[0])])
            )
        elif children := _clean_all(tree):
            label = re.split(r"(?<=.)[-=]", tree.label())[0]
            # Removing a trace can leave a phrase directly over another of its kind.
            same = len(children) == 1 and children[0].label() == label
            cleaned.append(children[0] if same else nltk.Tree(label, children))
    return cleaned
