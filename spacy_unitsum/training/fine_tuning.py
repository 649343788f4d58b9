"""The shipped pipeline, trained further on a user's texts and summaries."""

import hashlib
import math
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import spacy
from spacy.language import Language

from ..corpora.labelling import label_stories
from ..corpora.stories import Story
from ..evaluation.summaries import mean_rouge
from ..loading import SUMMARIZER, load
from .assembly import assemble
from .extractor import train_extractor

_MIN_PAIRS = 5
_MAX_HELD_OUT = 500
_WATCHED = 50  # Held-out texts that are scored at each checkpoint.


def fine_tune(
    pairs: Sequence[Story],
    held_out: Sequence[Story] | None,
    config: Path,
    output: Path,
    *,
    epochs: float,
    words: int | None = None,
    gpu_id: int = -1,
) -> dict[str, Any]:
    """Save the new pipeline in `output/pipeline`, and return ROUGE before and after.

    Both are taken at `words`, by default the summaries' mean length. Without `held_out`, a tenth
    of the pairs is held out. A run with the same pairs and settings resumes.
    """
    if len(pairs) < _MIN_PAIRS or held_out == []:
        raise ValueError(f"Give at least {_MIN_PAIRS} texts with summaries, and one to hold out.")
    train = random.Random(0).sample(list(pairs), len(pairs))
    if held_out is None:
        count = min(math.ceil(len(train) / 10), _MAX_HELD_OUT)
        held_out, train = train[:count], train[count:]
    settings = spacy.util.load_config(config, interpolate=True)
    steps = math.ceil(epochs * len(train) / settings["run"]["batch_size"])
    stamp = hashlib.sha256(ascii((train, held_out, steps, settings.to_str())).encode()).hexdigest()
    work = output / f"run-{stamp[:8]}"
    for name, stories in (("train", train), ("dev", held_out[:_WATCHED])):
        label_stories(
            stories,
            work / name,
            senter=str(SUMMARIZER),
            parser=None,
            schemes=["safe"],
            orders=[1, 2],
        )
    overrides = {
        "paths.train": str(work / "train"),
        "paths.dev": str(work / "dev"),
        "paths.weights": str(SUMMARIZER / "unitsum_extractor"),
        "run.steps": steps,
        "training.optimizer.learn_rate.warmup_steps": min(60, math.ceil(steps / 10)),
    }
    train_extractor(config, work, gpu_id, overrides)
    selector = settings["components"]["unitsum_extractor"]["selector"]
    tuned = assemble(SUMMARIZER, SUMMARIZER / "unitsum_units", work / "model-last", selector)
    tuned.to_disk(output / "pipeline")
    words = words or round(mean(len(story.summary.split()) for story in train))
    scores = {"before": _score(load(), held_out, words), "after": _score(tuned, held_out, words)}
    return {"held_out": len(held_out), "words": words, **scores}


def _score(nlp: Language, stories: Sequence[Story], words: int) -> dict[str, float]:
    docs = nlp.pipe(story.text for story in stories)
    return mean_rouge(stories, [str(doc._.summarize(words=words)) for doc in docs])
