"""SSE and BERT-SENT of Zhou et al. (2020), trained on equal budgets."""

from pathlib import Path
from typing import Any

from ..corpora.labelling import label_stories
from ..corpora.stories import sample_stories
from .extractor import train_extractor

# Each config's name, and its units.
SCHEMES = {"sse": "paper", "bert_sent": "paper_sentence"}

_CPU_STORIES = {"train": 6000, "validation": 50}
_GPU_STORIES = {"train": 1_000_000, "validation": 1_000_000}
_ENCODER = "components.unitsum_extractor.model.encoder"
# What a CPU can afford: one pass of a small encoder, in steps that are small enough to be many.
_CPU_SETTINGS: dict[str, Any] = {
    f"{_ENCODER}.name": "sentence-transformers/all-MiniLM-L6-v2",
    f"{_ENCODER}.frozen": "embeddings",
    f"{_ENCODER}.transformer_config": {
        # From the third layer on, its [CLS] vectors are all but equal, and BERT-SENT cannot learn.
        "num_hidden_layers": 2,
        "hidden_dropout_prob": 0.0,
        "attention_probs_dropout_prob": 0.0,
    },
    "system.mixed_precision": False,
    "components.unitsum_extractor.model.bfloat16": True,
    "run.batch_size": 4,
    "run.steps": 1501,
    # At the end alone: so few stories would choose among checkpoints by chance.
    "training.eval_frequency": 1500,
    "training.optimizer.learn_rate": 0.0001,
}


def label_paper(folder: Path, corpus: Path, gpu_id: int) -> None:
    counts = _CPU_STORIES if gpu_id < 0 else _GPU_STORIES
    for split, name in (("train", "train"), ("validation", "dev")):
        stories = sample_stories(folder, [split], 0, counts[split], 100_000)
        for system, scheme in SCHEMES.items():
            output = corpus / system / name
            label_stories(
                stories, output, senter="spacy_unitsum", parser=None, schemes=[scheme], orders=[2]
            )


def train_paper(
    configs: Path, corpus: Path, output: Path, gpu_id: int, overrides: dict[str, Any] | None = None
) -> None:
    for system in SCHEMES:
        paths = {f"paths.{name}": str(corpus / system / name) for name in ("train", "dev")}
        settings = {**(_CPU_SETTINGS if gpu_id < 0 else {}), **paths, **(overrides or {})}
        train_extractor(configs / f"{system}.cfg", output / system, gpu_id, settings)
