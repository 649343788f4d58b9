"""The trained splitters that come with the package."""

from pathlib import Path

import spacy
from spacy.language import Language

_PIPELINES = Path(__file__).parent.parent / "pipelines"


def load_senter(lang: str, method: str = "default") -> Language:
    """A pipeline that only splits sentences."""
    shipped = [path.parent.name for path in sorted(_PIPELINES.glob("??_*/config.cfg"))]
    if f"{lang}_{method}" not in shipped:
        langs, methods = (sorted({name.split("_")[part] for name in shipped}) for part in (0, 1))
        raise ValueError(
            f"There is no {method!r} splitter for the language {lang!r}. Choose a language from "
            f"{', '.join(langs)} and a method from {', '.join(methods)}, or train your own."
        )
    return spacy.load(_PIPELINES / f"{lang}_{method}")
