"""Save the mean of parsers that were trained one from another."""

from pathlib import Path

import typer

from spacy_unitsum.training.assembly import average_parsers


def main(parsers: list[Path], output: Path) -> None:
    average_parsers(parsers).to_folder(output)


if __name__ == "__main__":
    typer.run(main)
