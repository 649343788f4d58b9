"""The ways to choose units from their scores."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Protocol

from spacy import registry

from .draft import Draft, Limit
from .overlap import OverlapSelector
from .scores import Scores


class Method(Protocol):
    def select(self, draft: Draft, scores: Scores) -> set[int]: ...


class Selector:
    """A method, as a dataclass of the arguments of the registered function `name` that made it.

    Docs keep its `config`, so that they can select again without the pipeline.
    """

    def __init__(self, name: str, method: Any) -> None:
        self.method: Method = method
        self.config = {"name": name, "settings": asdict(method)}

    @staticmethod
    def from_config(config: dict[str, Any]) -> "Selector":
        return registry.misc.get(config["name"])(**config["settings"])

    def __call__(self, draft: Draft, scores: Scores) -> set[int]:
        if not draft.units:
            return set()
        chosen = self.method.select(draft, scores)
        if chosen:
            return chosen
        # Nothing fits, and a text that is not blank gets its shortest complete statement.
        statements = [draft.move(i) for i in draft.candidates()]
        return min(statements, key=draft.new_words)


@dataclass(frozen=True)
class PaperSelector:
    """Zhou et al., section 5.2: the most salient units, until the summary has reached `words`."""

    words: int

    def select(self, draft: Draft, scores: Scores) -> set[int]:
        draft = draft.blank()
        for i in sorted(draft.candidates(), key=lambda i: -scores.salience[i]):
            if draft.limit == Limit() and draft.words >= self.words:
                break
            if draft.fits(move := draft.move(i)):
                draft.add(move)
            elif len(draft.lines) == draft.limit.sentences:
                break
        return draft.chosen


@dataclass(frozen=True)
class TopSelector:
    """BERT-SENT's choice: so many of the most salient sentences."""

    sentences: int

    def select(self, draft: Draft, scores: Scores) -> set[int]:
        limit = Limit(sentences=self.sentences) if draft.limit == Limit() else draft.limit
        return PaperSelector(0).select(replace(draft, limit=limit), scores)


@registry.misc("unitsum.top_selector.v1")
def top_selector(sentences: int = 3) -> Selector:
    return Selector("unitsum.top_selector.v1", TopSelector(sentences))


@registry.misc("unitsum.paper_selector.v1")
def paper_selector(words: int = 60) -> Selector:
    return Selector("unitsum.paper_selector.v1", PaperSelector(words))


@registry.misc("unitsum.overlap_selector.v1")
def overlap_selector(
    bigram_weight: float = 3.0,
    repeat: float = 0.2,
    length_scale: float = 0.9,
    line_cost: float = 3.0,
    starts: int = 4,
) -> Selector:
    method = OverlapSelector(bigram_weight, repeat, length_scale, line_cost, starts)
    return Selector("unitsum.overlap_selector.v1", method)
