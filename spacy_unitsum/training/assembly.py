"""The three trained components as one compact pipeline."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..encoders import load_weights
from ..extractor.component import PARTNER
from ..extractor.corpus import labelled_stories
from ..extractor.model import network
from ..loading import COMPONENTS, add_saved
from ..units.parser import Parser
from ..weights import round_weights
from .length import fit_length


def assemble(
    senter: Path,
    parser: Path,
    extractor: Path,
    selector: dict[str, Any],
    lengths: Path | None = None,
) -> Language:
    """`senter` and `extractor` are saved pipelines, and the first also gives the tokenizer.

    `lengths` holds labelled stories, on which the estimate of a summary's length is fitted again.
    """
    source: Any = spacy.load(senter, exclude=["unitsum_units", "unitsum_extractor"])
    # A blank vocab, since that of a trained pipeline lists the words of its training corpus.
    nlp = spacy.blank(source.lang)
    tokenizer: Any = nlp.tokenizer
    tokenizer.from_bytes(source.tokenizer.to_bytes(exclude=["vocab"]))
    add_saved(nlp, "unitsum_senter", senter)
    segmenter: Any = nlp.add_pipe("unitsum_units")
    segmenter.parser = Parser.from_folder(parser)
    add_saved(
        nlp, "unitsum_extractor", extractor, {"components.unitsum_extractor.selector": selector}
    )
    round_weights(segmenter.parser)
    model = nlp.get_pipe("unitsum_extractor").model  # type: ignore[attr-defined]
    if lengths is not None:
        examples = labelled_stories(lengths)(spacy.blank(source.lang))
        fit_length(model, (example.reference for example in examples))
    round_weights(network(model))
    nlp.meta.update(
        name="unitsum",
        version=version("spacy-unitsum"),
        description="Extractive summaries: the key clauses of a text, in the author's own words",
        license="MIT",
    )
    return nlp


def save_extractor_alone(nlp: Language, folder: Path) -> None:
    """What the package holds of the large pipeline, whose other parts are the small one's."""
    nlp.to_disk(folder, exclude=[*COMPONENTS, "tokenizer", "vocab", "meta"])
    extractor: Any = nlp.get_pipe("unitsum_extractor")
    extractor.to_disk(folder / "unitsum_extractor", exclude=[PARTNER])


def average_parsers(folders: Sequence[Path]) -> Parser:
    """The mean of the weights from several stages of one training, which overfits less than any."""
    parser = Parser.from_folder(folders[0])
    states = [load_weights(folder) for folder in folders]
    parser.load_state_dict({k: sum(s[k] for s in states) / len(states) for k in states[0]})
    return parser
