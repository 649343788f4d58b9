"""The trained pipelines inside the package. spaCy is imported only when one is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

PIPELINES = Path(__file__).parent / "pipelines"
SUMMARIZER = PIPELINES / "en"
LARGE = PIPELINES / "large"
COMPONENTS = ("unitsum_senter", "unitsum_units", "unitsum_extractor")


def load(size: str = "small", encoder: str | Path | None = None, **overrides: Any) -> Language:
    """The English summarizer. This is `spacy.load("spacy_unitsum")`, and takes its keywords.

    The "large" size is the most accurate. Its encoder, that of facebook/bart-large-cnn, is
    downloaded on first use, unless `encoder` is a folder with that model's files.
    """
    import spacy

    if size not in ("small", "large"):
        raise ValueError(f"There is no size {size!r}. Choose small or large.")
    if size == "large":
        return _load_large(encoder, **overrides)
    if encoder is not None:
        raise ValueError("Only the large model takes an encoder. The others hold their own.")
    return spacy.load(SUMMARIZER, **overrides)


def _load_large(
    encoder: str | Path | None, config: Mapping[str, Any] | None = None, **options: Any
) -> Language:
    """Its folder has only a config and a head. The other components are the small pipeline's."""
    from spacy import util

    overrides = util.dict_to_dot(dict(config or {}), for_overrides=True)
    if encoder is not None:
        # As an absolute path, a missing folder is not looked for on the hub.
        folder = Path(encoder).expanduser().absolute()
        overrides["components.unitsum_extractor.model.encoder.name"] = str(folder)
    settings = util.load_config(LARGE / "config.cfg", overrides)
    meta = {**util.get_model_meta(SUMMARIZER), "name": "unitsum_large"}
    nlp = util.load_model_from_config(settings, meta=meta, **options)
    nlp.from_disk(SUMMARIZER, exclude=["config", "meta", "unitsum_extractor"])
    if "unitsum_extractor" in nlp.component_names:
        extractor: Any = nlp.get_pipe("unitsum_extractor")
        extractor.from_disk(LARGE / "unitsum_extractor")
    return nlp


def load_named(name: str, encoder: str | Path | None = None) -> Language:
    """The summarizer that a command's `--model` names."""
    if name == "large":
        return load(name, encoder)
    if name in ("default", "small") or encoder is not None:
        return load(encoder=encoder)
    import spacy

    if not Path(name, "config.cfg").is_file() and not spacy.util.is_package(name):
        raise ValueError(
            f"There is no model {name!r}. Give large, or a pipeline's folder or package."
        )
    nlp = spacy.load(name)
    if "unitsum_extractor" not in nlp.pipe_factories.values():
        raise ValueError(f"{name} has no unitsum_extractor. Give a pipeline that summarizes.")
    return nlp


def load_senter(lang: str, method: str = "default") -> Language:
    """A pipeline that only splits sentences."""
    import spacy

    folders = {tuple(path.name.split("_")): path for path in PIPELINES.glob("??_*")}
    folders["en", "default"] = SUMMARIZER
    if (lang, method) not in folders:
        langs, methods = (", ".join(sorted(set(names))) for names in zip(*folders, strict=True))
        raise ValueError(
            f"There is no {method!r} splitter for the language {lang!r}. Choose a language from "
            f"{langs} and a method from {methods}, or train your own."
        )
    return spacy.load(folders[lang, method], exclude=COMPONENTS[1:])


def add_to(nlp: Language, *, config: Mapping[str, Any] | None = None) -> Language:
    """Add the trained components at the end of `nlp`, except any that it has already.

    Its tokens, sentence boundaries and other annotations stay as they are. `config` holds
    overrides, as for `spacy.load`.
    """
    for name in COMPONENTS:
        if name not in nlp.component_names:
            add_saved(nlp, name, SUMMARIZER, config)
    return nlp


def add_saved(
    nlp: Language, name: str, pipeline: Path, config: Mapping[str, Any] | None = None
) -> None:
    """Add one component of a saved pipeline. Unlike `source=`, this leaves the vocab alone."""
    from spacy.util import dict_to_dot, load_config

    overrides = dict_to_dot(dict(config or {}), for_overrides=True)
    saved = load_config(pipeline / "config.cfg", overrides, interpolate=True)
    settings = dict(saved["components"][name])
    component: Any = nlp.add_pipe(settings.pop("factory"), name, config=settings)
    component.from_disk(pipeline / name, exclude=["vocab"])
