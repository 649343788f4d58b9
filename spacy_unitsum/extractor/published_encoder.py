"""An encoder that is used as its makers published it: never trained, and not saved with a pipeline.

It comes from huggingface.co on first use, or from a folder.
"""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from spacy import registry
from thinc.api import Model

from ..pieces import Pieces
from .encoder import Encoding, build_encoder, set_transformer, start_encoding
from .reading import Reading

_FILES = ["*.safetensors", "config.json", "tokenizer*.json", "vocab.*", "merges.txt"]


@registry.architectures("unitsum.PublishedTransformer.v1")
def build_published_encoder(name: str, revision: str = "main", window: int = 512) -> Model:
    """`name` is a model of the Hugging Face hub, or a folder with its files."""
    attrs = {"published": (name, revision), "start": _start, "cache": None}
    windowed = build_encoder(name, window, frozen=".")
    return Model("published_transformer", _forward, init=_init, layers=[windowed], attrs=attrs)


def _init(model: Model, X: object = None, Y: object = None) -> None:
    from transformers import AutoModel, AutoTokenizer

    folder = _fetch(*model.attrs["published"])
    whole = AutoModel.from_pretrained(
        folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
    )
    encoder = whole.get_encoder() if whole.config.is_encoder_decoder else whole
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    set_transformer(model.layers[0], encoder, tokenizer)


def _fetch(name: str, revision: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    folder = Path(name)
    if not folder.is_dir():
        try:
            folder = Path(snapshot_download(name, revision=revision, allow_patterns=_FILES))
        except HFValidationError:
            raise ValueError(f"The encoder {name} is neither a folder nor a hub name.") from None
        except OSError as error:
            raise OSError(
                f"The encoder {name} is not in a folder or the cache, and huggingface.co did not "
                f"give it. Fetch {', '.join(_FILES)} from https://huggingface.co/{name}/tree/"
                f"{revision} into a folder, and name that as the encoder."
            ) from error
    if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
        raise ValueError(f"{folder} holds no encoder. It needs {', '.join(_FILES)}.")
    return folder


def _start(model: Model, reading: Reading) -> Callable[[], Encoding] | None:
    """In training, a text's vectors are computed once and then read from the cache folder."""
    if model.attrs["cache"] is None:
        return start_encoding(model.layers[0], reading)
    starts = reading.sentence_starts()
    identity = (model.attrs["published"], model.layers[0].attrs["window"], reading.text, starts)
    path = Path(model.attrs["cache"], hashlib.sha256(ascii(identity).encode()).hexdigest())

    def wait() -> Encoding:
        if not path.exists():
            _write(path, _encode(model, reading))
        saved = load_file(path)
        device = model.layers[0].layers[0].transformer.device  # type: ignore[attr-defined]
        return Encoding(Pieces(*saved["pieces"].numpy()), saved["vectors"].to(device).float())

    return wait


def _encode(model: Model, reading: Reading) -> Encoding:
    wait = start_encoding(model.layers[0], reading)
    return wait() if wait else model.layers[0].predict([reading])[0]


def _write(path: Path, encoding: Encoding) -> None:
    pieces = torch.stack([torch.tensor(array) for array in vars(encoding.pieces).values()])
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file({"pieces": pieces, "vectors": encoding.vectors.half()}, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)


def _forward(
    model: Model, readings: Sequence[Reading], is_train: bool
) -> tuple[list[Encoding], Callable[[Any], None]]:
    waits = [_start(model, reading) if is_train else None for reading in readings]
    encodings = [
        wait() if wait else model.layers[0].predict([reading])[0]
        for wait, reading in zip(waits, readings, strict=True)
    ]
    return encodings, lambda gradients: None
