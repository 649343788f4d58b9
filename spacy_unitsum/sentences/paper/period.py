"""The baseline: every full stop ends a sentence."""

import re

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..starts import Scores
from .base import text_method


def _find_ends(model: Model, text: str) -> list[int]:
    return [stop.end() for stop in re.finditer(r"\.", text)]


@registry.architectures("unitsum.PeriodSenter.v1")
def build_period() -> Model[list[Doc], Scores]:
    """It has no settings, and nothing to learn."""
    return text_method("period_senter", _find_ends)
