"""Copy trained splitters into the package."""

from pathlib import Path

import spacy
import typer


def main(training: Path, pipelines: Path, names: list[str]) -> None:
    """Save each TRAINING/NAME/model-last as PIPELINES/NAME, without the corpus's strings."""
    pipelines.mkdir(parents=True, exist_ok=True)
    for name in names:
        nlp = spacy.load(training / name / "model-last", exclude=["vocab"])
        nlp.meta.update(name=f"unitsum_senter_{name.partition('_')[2]}", version="1.0.0")
        nlp.meta.pop("performance", None)
        nlp.to_disk(pipelines / name)


if __name__ == "__main__":
    typer.run(main)
