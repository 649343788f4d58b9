"""Train a benepar model, or resume. Further options, such as --training.epochs 2, override the
config. Each --train is a treebank file or folder; PATH=0.1 draws a tenth of it each epoch."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.cli._util import parse_config_overrides

from spacy_unitsum.training.parser import Settings, train_parser

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(
    context: typer.Context,
    config: Path,
    output: Path,
    train: Annotated[list[str], typer.Option()],
    dev: Annotated[Path, typer.Option()],
    gpu_id: int = -1,
) -> None:
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    values = spacy.util.load_config(config, parse_config_overrides(context.args))
    shares = {Path(path): float(share or 1) for path, _, share in (t.partition("=") for t in train)}
    train_parser(Settings(**values["training"]), shares, dev, output)


if __name__ == "__main__":
    app()
