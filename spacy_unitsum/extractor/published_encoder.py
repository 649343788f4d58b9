"""An encoder that is used as its makers published it: never trained, and not saved with a pipeline.

It comes from huggingface.co on first use, or from a folder.
"""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from spacy import registry
from thinc.api import Model

from ..pieces import Pieces
from .encoder import Encoding, build_encoder, set_transformer, start_encoding
from .reading import Reading

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]
_FETCHED = [*_FILES, "tokenizer_config.json"]


@registry.architectures("unitsum.PublishedTransformer.v1")
def build_published_encoder(name: str, revision: str = "main", window: int = 512) -> Model:
    """`name` is a model of the Hugging Face hub, or a folder with its files."""
    attrs = {"published": (name, revision), "start": _start, "cache": None}
    windowed = build_encoder(name, window, frozen=".")
    return Model("published_transformer", _forward, init=_init, layers=[windowed], attrs=attrs)


def _init(model: Model, X: object = None, Y: object = None) -> None:
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils.logging import set_tqdm_hook

    folder = _fetch(*model.attrs["published"])
    # Reading the weights takes a second, and would draw a bar at every load.
    hook = set_tqdm_hook(lambda bar, args, named: bar(*args, **{**named, "disable": True}))
    try:
        whole = AutoModel.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
        )
    finally:
        set_tqdm_hook(hook)
    encoder = whole.get_encoder() if whole.config.is_encoder_decoder else whole
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    set_transformer(model.layers[0], encoder, tokenizer)


def _fetch(name: str, revision: str) -> Path:
    """The hub is asked only for what neither a folder nor its cache has."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    files = ", ".join(_FILES)
    if Path(name).is_dir():
        if not _is_whole(Path(name)):
            raise ValueError(f"{name} holds no encoder. It needs {files}.")
        return Path(name)
    download = partial(snapshot_download, name, revision=revision, allow_patterns=_FETCHED)
    try:
        with suppress(OSError):
            if _is_whole(cached := Path(download(local_files_only=True))):
                return cached
        return Path(download())
    except HFValidationError:
        raise ValueError(f"The encoder {name} is neither a folder nor a hub name.") from None
    except OSError as error:
        raise OSError(
            f"{name} could not be downloaded. Fetch {files} from https://huggingface.co/{name}/"
            f'tree/{revision} into a folder, and name that with --encoder or encoder="...".'
        ) from error


def _is_whole(folder: Path) -> bool:
    return all((folder / file).is_file() for file in _FILES)


def _start(model: Model, reading: Reading) -> Callable[[], Encoding] | None:
    """In training, a text's vectors are computed once and then read from the cache folder."""
    if model.attrs["cache"] is None:
        return start_encoding(model.layers[0], reading)
    starts = reading.sentence_starts()
    identity = (model.attrs["published"], model.layers[0].attrs["window"], reading.text, starts)
    path = Path(model.attrs["cache"], hashlib.sha256(ascii(identity).encode()).hexdigest())

    def wait() -> Encoding:
        if not path.exists():
            _write(path, _finish(model, reading, start_encoding(model.layers[0], reading)))
        saved = load_file(path)
        device = model.layers[0].layers[0].transformer.device  # type: ignore[attr-defined]
        return Encoding(Pieces(*saved["pieces"].numpy()), saved["vectors"].to(device).float())

    return wait


def _finish(model: Model, reading: Reading, wait: Callable[[], Encoding] | None) -> Encoding:
    """An encoding that has been started, or else one by the plain path."""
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
    return [*map(partial(_finish, model), readings, waits)], lambda gradients: None
