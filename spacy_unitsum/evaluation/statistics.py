"""The rows of Tables 1 and 6 of Zhou et al. (2020): a summary's length, precision and repeats."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ..extractor.rouge import rouge


def repeated_ngrams(text: str, order: int) -> float:
    """The paper's equation 1 in percent, over lower-cased words without punctuation."""
    words = re.findall(r"[^\W_]+", text.lower())
    grams = [tuple(words[i : i + order]) for i in range(len(words) - order + 1)]
    return 100 * (1 - len(set(grams)) / len(grams)) if grams else 0.0


def measures(reference: str, summary: str) -> dict[str, float]:
    scores = rouge(reference, summary, ("rouge1", "rouge2"))
    return {
        "sentences": len(summary.splitlines()),
        "words": len(summary.split()),
        "ROUGE-1 precision": 100 * scores["rouge1"].precision,
        "ROUGE-2 precision": 100 * scores["rouge2"].precision,
        **{f"{n}-gram overlap": repeated_ngrams(summary, n) for n in (1, 2, 3)},
    }


def describe(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """Means over pairs of a reference and a summary."""
    rows = [measures(*pair) for pair in pairs]
    return {name: round(float(np.mean([row[name] for row in rows])), 2) for name in rows[0]}


def bootstrap(values: np.ndarray, samples: int = 1000) -> str:
    """The mean, and the interval that holds 95% of the means of resampled values."""
    draws = np.random.default_rng(0).choice(values, (samples, len(values)))
    low, high = np.percentile(draws.mean(1), [2.5, 97.5])
    return f"{values.mean():.2f} ({low:.2f} to {high:.2f})"


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def side_by_side(columns: Mapping[str, Mapping[str, object]]) -> str:
    """A table with a column for each system and a row for each measure."""
    measures = dict.fromkeys(name for column in columns.values() for name in column)
    rows = ([name, *(column.get(name, "") for column in columns.values())] for name in measures)
    return markdown(["", *columns], rows)
