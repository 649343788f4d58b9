"""A Doc's sentences as the schemes see them."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property

from spacy.attrs import IDX, IS_SPACE, LENGTH
from spacy.tokens import Doc

from .enclosures import BRACKETS, Enclosure, find_enclosures

_PLAIN = str.maketrans("’–", "'—")


@dataclass
class Passage:
    """One sentence: its tokens other than whitespace, and the enclosures that reach into it."""

    source: str = field(repr=False)
    starts: list[int]
    ends: list[int]
    enclosures: list[Enclosure] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.source[self.starts[0] : self.ends[-1]]

    @cached_property
    def words(self) -> list[str]:
        return [self.source[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    @cached_property
    def lower(self) -> list[str]:
        return [word.lower().translate(_PLAIN) for word in self.words]

    @cached_property
    def spaces(self) -> list[bool]:
        return [*(a < b for a, b in zip(self.ends, self.starts[1:], strict=False)), True]

    @cached_property
    def quoted(self) -> list[bool]:
        """For each word, whether it is part of a quotation, its marks included."""
        quoted = [False] * len(self.starts)
        for enclosure in self.enclosures:
            if enclosure.mark not in BRACKETS:
                start, end = self.word_range(enclosure)
                quoted[start:end] = [True] * (end - start)
        return quoted

    @cached_property
    def narration(self) -> str:
        """The author's own words, less the punctuation before them."""
        words = [w for w, quoted in zip(self.lower, self.quoted, strict=True) if not quoted]
        first = next((i for i, word in enumerate(words) if any(map(str.isalnum, word))), len(words))
        return " ".join(words[first : first + 60])

    def word_range(self, enclosure: Enclosure) -> tuple[int, int]:
        return bisect_left(self.ends, enclosure.start + 1), bisect_left(self.starts, enclosure.end)

    def tail(self, first: int) -> "Passage":
        """The sentence from its word `first` on."""
        if first == 0:
            return self
        enclosures = [e for e in self.enclosures if e.end > self.starts[first]]
        return Passage(self.source, self.starts[first:], self.ends[first:], enclosures)


def find_passages(doc: Doc) -> list[Passage]:
    if not doc.has_annotation("SENT_START"):
        raise ValueError(
            "This Doc has no sentence boundaries. Put unitsum_senter before unitsum_units in the "
            "pipeline, or let spacy_unitsum.add_to(nlp) add the components in order."
        )
    text = doc.text
    columns = doc.to_array([IDX, LENGTH, IS_SPACE])
    passages = []
    for sentence in doc.sents:
        rows = columns[sentence.start : sentence.end]
        starts, lengths, _ = rows[rows[:, 2] == 0].T
        if len(starts):
            passages.append(Passage(text, starts.tolist(), (starts + lengths).tolist()))
    starts, ends = [p.starts[0] for p in passages], [p.ends[-1] for p in passages]
    for enclosure in find_enclosures(text, list(zip(starts, ends, strict=True))):
        for i in range(bisect_left(ends, enclosure.start + 1), bisect_left(starts, enclosure.end)):
            passages[i].enclosures.append(enclosure)
    return passages
