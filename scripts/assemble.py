"""Join the trained components into one int8 pipeline, with the selector that CONFIG names."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.training.assembly import assemble, save_extractor_alone


def main(
    senter: Path,
    parser: Path,
    extractor: Path,
    config: Path,
    output: Path,
    alone: bool = False,
    lengths: Path | None = None,
) -> None:
    """With --alone, only the config and the extractor are saved, as for the large pipeline.

    --lengths names labelled stories to fit the estimate of a summary's length on.
    """
    components = spacy.util.load_config(config, interpolate=True)["components"]
    nlp = assemble(senter, parser, extractor, components["unitsum_extractor"]["selector"], lengths)
    output.mkdir(parents=True, exist_ok=True)
    if alone:
        save_extractor_alone(nlp, output)
    else:
        nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
