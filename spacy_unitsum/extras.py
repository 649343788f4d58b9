"""Libraries that only some uses need."""

import importlib
from typing import Any


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise ValueError(
            f'{purpose} needs the {extra} extra: pip install "spacy-unitsum[{extra}]"'
        ) from None
