"""Save a pipeline's extractor encoder as a Hugging Face folder, to train on with no download."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.extractor.model import export_encoder


def main(pipeline: str, output: Path) -> None:
    nlp = spacy.load(pipeline, exclude=["unitsum_senter", "unitsum_units"])
    export_encoder(nlp.get_pipe("unitsum_extractor").model, output)  # type: ignore[attr-defined]


if __name__ == "__main__":
    typer.run(main)
