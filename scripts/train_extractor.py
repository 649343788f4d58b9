"""Train the extractor, or resume. Further options, such as --run.steps 50, override the config."""

from pathlib import Path

import typer
from spacy.cli._util import parse_config_overrides

from spacy_unitsum.training.extractor import train_extractor

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(context: typer.Context, config: Path, output: Path, gpu_id: int = -1) -> None:
    train_extractor(config, output, gpu_id, parse_config_overrides(context.args))


if __name__ == "__main__":
    app()
