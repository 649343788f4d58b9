"""What the extractor predicts for a document."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scores:
    """Each unit's salience. The overlap head adds, for each term, the chances that it and the
    bigram that ends in it are in a good summary, and that summary's length in terms."""

    salience: list[float]
    unigram: list[float] | None = None
    bigram: list[float] | None = None
    length: float | None = None
