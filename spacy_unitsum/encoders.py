"""A Hugging Face encoder, its tokenizer and the weights of the model around it, as one folder."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
import torch
from transformers import AutoConfig, AutoTokenizer

from .saved_encoder import SavedEncoder, empty_encoder
from .weights import dump_weights, parse_weights

WEIGHTS = "weights.safetensors"


def save_encoder(
    folder: Path, encoder: Any, tokenizer: Any, state: Mapping[str, torch.Tensor]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    encoder.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    save_weights(folder, state)


def save_weights(folder: Path, state: Mapping[str, torch.Tensor]) -> None:
    # A run that is killed while it saves keeps its last checkpoint.
    partial = folder / f"{WEIGHTS}.partial"
    partial.write_bytes(dump_weights(state))
    partial.replace(folder / WEIGHTS)


def load_encoder(folder: Path, state: Mapping[str, torch.Tensor], prefix: str) -> tuple[Any, Any]:
    """The encoder, ready for the weights of `state` that begin with `prefix`, and the tokenizer."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if config.model_type != "bert" or not (folder / WEIGHTS).is_file():
        return empty_encoder(config), tokenizer
    own = {name.removeprefix(prefix): t for name, t in state.items() if name.startswith(prefix)}
    return SavedEncoder(config, own), tokenizer


def load_weights(folder: Path) -> dict[str, torch.Tensor]:
    return parse_weights((folder / WEIGHTS).read_bytes())


def folder_to_bytes(save: Callable[[Path], object]) -> bytes:
    """The files that `save` writes into a folder and its subfolders, as one message."""
    with TemporaryDirectory() as name:
        save(Path(name))
        return srsly.msgpack_dumps(_read_tree(Path(name)))


def folder_from_bytes(data: bytes, load: Callable[[Path], object]) -> None:
    with TemporaryDirectory() as name:
        _write_tree(Path(name), srsly.msgpack_loads(data))
        load(Path(name))


def _read_tree(folder: Path) -> dict[str, Any]:
    paths = sorted(folder.iterdir())
    return {path.name: _read_tree(path) if path.is_dir() else path.read_bytes() for path in paths}


def _write_tree(folder: Path, tree: Mapping[str, Any]) -> None:
    for name, content in tree.items():
        path = folder / Path(name).name
        if isinstance(content, dict):
            path.mkdir()
            _write_tree(path, content)
        else:
            path.write_bytes(content)
