"""Measure the shipped splitters."""

from pathlib import Path

import srsly
import typer

from spacy_unitsum.corpora.sentence_assets import unpack
from spacy_unitsum.evaluation.sentence_paper import reproduce
from spacy_unitsum.evaluation.sentence_peers import benchmark

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(unpack)


def _report(results: dict, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)
    for name, row in results.items():
        print(f"{name}: {row}")


@app.command()
def paper(data: Path, unpacked: Path, output: Path) -> None:
    """The paper's Tables 2 to 4."""
    _report(reproduce(data, unpacked), output)


@app.command()
def peers(data: Path, unpacked: Path, output: Path, spacy_model: str = "en_core_web_sm") -> None:
    """The default method beside its peers."""
    _report(benchmark(data, unpacked, spacy_model), output)


if __name__ == "__main__":
    app()
