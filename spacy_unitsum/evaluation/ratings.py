"""Table 4 of Zhou et al. (2020): summaries to be rated blind, and the means of the ratings."""

import random
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import numpy as np

from ..corpora.stories import Story

MEASURES = ("unnecessary", "redundant", "readability rank", "overall rank")


def order(systems: Sequence[str], story_id: str) -> list[str]:
    """The systems behind a story's letters."""
    return random.Random(story_id).sample(sorted(systems), len(systems))


def sheet(stories: Sequence[Story], summaries: Mapping[str, Sequence[str]]) -> str:
    parts = []
    for i, story in enumerate(stories):
        parts.append(f"# {story.id}\nReference:\n{story.summary}")
        for letter, name in zip(ascii_uppercase, order([*summaries], story.id), strict=False):
            parts.append(f"{letter}:\n{summaries[name][i]}")
    return "\n\n".join(parts) + "\n"


def tally(ratings: str, systems: Sequence[str]) -> dict[str, dict[str, float]]:
    """A line has a story's id and, for each letter, a digit for each of the four measures."""
    rows: dict[str, list[list[int]]] = {name: [] for name in systems}
    for number, line in enumerate(ratings.splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        story_id, *cells = line.split()
        if len(cells) != len(systems) or not all(c.isdecimal() and len(c) == 4 for c in cells):
            raise ValueError(f"Line {number} needs an id and {len(systems)} groups of four digits.")
        for name, cell in zip(order(systems, story_id), cells, strict=True):
            rows[name].append([*map(int, cell)])
    return {
        name: dict(zip(MEASURES, np.mean(its, 0).round(2).tolist(), strict=True))
        for name, its in rows.items()
    }
