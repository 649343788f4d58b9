"""Join the trained components into one int8 pipeline, with the selector that CONFIG names."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.training.assembly import assemble


def main(senter: Path, parser: Path, extractor: Path, config: Path, output: Path) -> None:
    components = spacy.util.load_config(config, interpolate=True)["components"]
    nlp = assemble(senter, parser, extractor, components["unitsum_extractor"]["selector"])
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
