"""The oracle's search through rouge-score, to check and time the real one against."""

from collections.abc import Sequence

from rouge_score.rouge_scorer import RougeScorer

from ..extractor.reading import Reading
from ..units.layout import closure


def plain_oracle(reading: Reading, reference: str, orders: Sequence[int] = (2,)) -> list[int]:
    scorer, units = RougeScorer([f"rouge{n}" for n in orders], use_stemmer=True), reading.units

    def score(selection: set[int]) -> float:
        text = " ".join(reading.text[units[i].start : units[i].end] for i in sorted(selection))
        return round(sum(s.fmeasure for s in scorer.score(reference, text).values()), 9)

    chosen: set[int] = set()
    while True:
        options = (chosen | closure(units, i, chosen) for i in range(len(units)) if i not in chosen)
        if (best := max([chosen, *options], key=score)) is chosen:
            return sorted(chosen)
        chosen = best
