"""A trainer for benepar's chart parser, whose wheel has none."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import nltk
import numpy as np
import srsly
import torch
from thinc.api import get_torch_default_device
from tqdm import tqdm

from ..corpora.tree_styles import raise_punctuation, split_hyphens
from ..corpora.trees import read_trees
from ..evaluation.parsing import score_parser
from ..pieces import batch_by_length
from ..units.parser import Encoded, Parser, Sentence
from .parser_loss import ParserLoss


@dataclass(frozen=True)
class Settings:
    """The `[training]` section of `configs/parser.cfg`, which explains each value."""

    encoder: str
    width: int
    label_width: int
    epochs: int
    batch_trees: int
    encoder_rate: float
    head_rate: float
    masking: float
    dropout: float
    seed: int
    clause_weight: float = 0.0
    layers: int | None = None
    start: str | None = None


def train_parser(settings: Settings, shares: Mapping[Path, float], dev: Path, output: Path) -> None:
    """Train on a share of each treebank an epoch, and keep the best parser in `output/model-best`.

    A run that finds a checkpoint in `output` goes on from it.
    """
    torch.manual_seed(settings.seed)
    banks = [(read_trees(path), share) for path, share in shares.items()]
    dev_trees = read_trees(dev)
    every_tree = [tree for trees, _ in banks for tree in trees]
    if settings.start:
        parser = Parser.from_folder(Path(settings.start))
    else:
        shape = (settings.width, settings.label_width)
        parser = Parser.untrained(settings.encoder, settings.layers, every_tree, *shape)
    criterion = ParserLoss(parser.d_model, settings.dropout, settings.clause_weight)
    modules = torch.nn.ModuleList([parser, criterion]).to(get_torch_default_device())
    optimizer = _optimizer(parser, modules, settings)
    peak_rates = [group["lr"] for group in optimizer.param_groups]

    checkpoint = output / "checkpoint.pt"
    output.mkdir(parents=True, exist_ok=True)
    run = {**asdict(settings), "trees": [[len(trees), share] for trees, share in banks]}
    done, history = 0, []
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=parser.device, weights_only=True)
        if state["run"] != run:
            raise ValueError(
                f"{output} holds a run with other settings or trees: name a new folder."
            )
        modules.load_state_dict(state["modules"])
        optimizer.load_state_dict(state["optimizer"])
        done, history = state["step"], state["history"]

    epochs = [_epoch(banks, settings, number) for number in range(settings.epochs)]
    batches = [batch for epoch in epochs for batch in epoch]
    total = len(batches)
    progress = tqdm(range(done + 1, total + 1), "parser", total, initial=done, mininterval=5)
    for step in progress:
        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * min(step / (0.04 * total), (total - step + 1) / (0.96 * total))
        rng = np.random.default_rng(step)
        loss = _backward(parser, criterion, batches[step - 1], settings.masking, rng)
        torch.nn.utils.clip_grad_norm_(modules.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        progress.set_postfix(loss=f"{loss:.3f}", refresh=False)
        epoch_ends = step % len(epochs[0]) == 0
        if epoch_ends:
            scores = score_parser(parser, dev_trees)
            if all(scores["bracket_f1"] > earlier["bracket_f1"] for earlier in history):
                parser.to_folder(output / "model-best")
            history.append({"epoch": len(history) + 1, **scores})
            srsly.write_json(output / "history.json", history)
            progress.write(str(history[-1]))
        if epoch_ends or step % 300 == 0:
            state = {"modules": modules.state_dict(), "optimizer": optimizer.state_dict()}
            partial = checkpoint.with_suffix(".partial")
            torch.save({**state, "run": run, "step": step, "history": history}, partial)
            partial.replace(checkpoint)


def _optimizer(
    parser: Parser, modules: torch.nn.Module, settings: Settings
) -> torch.optim.Optimizer:
    # Half of a small encoder's weights are its vocabulary, which a treebank hardly covers.
    parser.pretrained_model.get_input_embeddings().requires_grad_(False)
    encoder = set(parser.pretrained_model.parameters())
    trained = [p for p in modules.parameters() if p.requires_grad]
    groups = [
        {"params": [p for p in trained if p in encoder], "lr": settings.encoder_rate},
        {"params": [p for p in trained if p not in encoder], "lr": settings.head_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _epoch(
    banks: Sequence[tuple[list[nltk.Tree], float]], settings: Settings, number: int
) -> list[list[nltk.Tree]]:
    rng = random.Random(f"{settings.seed} {number}")
    trees = [t for bank, share in banks for t in rng.sample(bank, round(len(bank) * share))]
    rng.shuffle(trees)
    return [trees[i : i + settings.batch_trees] for i in range(0, len(trees), settings.batch_trees)]


def _backward(
    parser: Parser,
    criterion: ParserLoss,
    trees: Sequence[nltk.Tree],
    masking: float,
    rng: np.random.Generator,
) -> float:
    """Accumulate the gradient of the loss a word, and return that loss.

    The encoder stays in evaluation mode: on a CPU its own dropout nearly doubles the cost of a
    step, and masking its input costs nothing.
    """
    trees = [raise_punctuation(split_hyphens(t) if rng.random() < 0.6 else t) for t in trees]
    encoded = parser.encode_sentences([Sentence.spaced(tree.leaves()) for tree in trees])
    usable = [(e, tree) for e, tree in zip(encoded, trees, strict=True) if e is not None]
    words = sum(len(e.positions) - 2 for e, _ in usable)
    total = 0.0
    for batch in batch_by_length([len(e.ids) for e, _ in usable], parser.device):
        masked = [_mask(parser, usable[i][0], masking, rng) for i in batch]
        loss = criterion(parser, masked, [usable[i][1] for i in batch]) / words
        loss.backward()
        total += loss.item()
    return total


def _mask(parser: Parser, encoded: Encoded, rate: float, rng: np.random.Generator) -> Encoded:
    hidden = rng.random(len(encoded.ids)) < rate
    hidden[[0, -1]] = False
    mask_id = parser.tokenizer.mask_token_id or parser.tokenizer.unk_token_id
    return replace(encoded, ids=np.where(hidden, mask_id, encoded.ids))
