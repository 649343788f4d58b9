"""`spacy train` for the extractor, going on from the last checkpoint if there is one."""

import shutil
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train

from ..extractor.corpus import STEPS_DONE


def train_extractor(config: Path, output: Path, gpu_id: int, overrides: dict[str, Any]) -> None:
    steps = spacy.util.load_config(config, overrides, interpolate=True)["run"]["steps"]
    last, kept = output / "model-last", output / "resumed-from"
    saved = last if (last / "meta.json").exists() else kept
    done = srsly.read_json(saved / "meta.json").get(STEPS_DONE, 0) if saved.exists() else 0
    if done >= steps:
        print(f"{last} has had its {steps} steps. To train again, name a new folder or more steps.")
        return
    if done:
        print(f"Resuming at step {done} of {steps}.")
        if saved == last:  # `spacy train` deletes model-last before it has saved a new one.
            shutil.rmtree(kept, ignore_errors=True)
            last.rename(kept)
        overrides = {**overrides, "paths.weights": str(kept / "unitsum_extractor")}
    # spaCy counts from step 0 and runs max_steps too, and 0 would mean no end.
    resume = {"run.done": done, "training.max_steps": max(steps - done - 1, 1)}
    # The logger overwrites its file, so each resumption has its own.
    overrides = {"paths.curve": str(output / f"curve-from-{done}.jsonl"), **overrides}
    output.mkdir(parents=True, exist_ok=True)
    train(config, output, use_gpu=gpu_id, overrides={**overrides, **resume})
    shutil.rmtree(kept, ignore_errors=True)
