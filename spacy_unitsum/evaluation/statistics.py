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


def describe(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """Means over pairs of a reference and a summary."""
    rows = []
    for reference, summary in pairs:
        scores = rouge(reference, summary, ("rouge1", "rouge2"))
        rows.append(
            {
                "sentences": len(summary.splitlines()),
                "words": len(summary.split()),
                "ROUGE-1 precision": 100 * scores["rouge1"].precision,
                "ROUGE-2 precision": 100 * scores["rouge2"].precision,
                **{f"{n}-gram overlap": repeated_ngrams(summary, n) for n in (1, 2, 3)},
            }
        )
    return {name: round(float(np.mean([row[name] for row in rows])), 2) for name in rows[0]}


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def side_by_side(columns: Mapping[str, Mapping[str, object]]) -> str:
    """A table with a column for each system and a row for each measure."""
    measures = dict.fromkeys(name for column in columns.values() for name in column)
    rows = ([name, *(column.get(name, "") for column in columns.values())] for name in measures)
    return markdown(["", *columns], rows)
