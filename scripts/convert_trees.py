"""Clean the treebanks in FOLDER and split them as MANIFEST says."""

from pathlib import Path

import typer

from spacy_unitsum.corpora.trees import split_treebanks


def main(folder: Path, manifest: Path, output: Path) -> None:
    for name, count in split_treebanks(folder, manifest, output).items():
        print(f"{name}: {count} trees")


if __name__ == "__main__":
    typer.run(main)
