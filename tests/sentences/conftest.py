from functools import cache

import pytest

from spacy_unitsum.loading import load_senter


@pytest.fixture(scope="session")
def senter():
    """Loads a shipped splitter once. Tests that change one load their own."""
    return cache(load_senter)


@pytest.fixture(scope="session")
def marked():
    """Splits a text that has `|` at each sentence start, and returns it marked as it was split."""

    def split(nlp, text):
        return "|".join(sentence.text_with_ws for sentence in nlp(text.replace("|", "")).sents)

    return split
