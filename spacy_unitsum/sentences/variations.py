"""Rewrites a passage as other people would have typed it, keeping its sentences.

A passage is a list of sentences, each with the whitespace that follows it.
"""

import re
import string
import textwrap
from collections.abc import Callable
from itertools import islice
from random import Random

from spacy.language import Language

from .abbreviations import Use, load_abbreviations

Passage = list[str]
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý][a-zà-ÿ]+\b(?![-'’])(\.(?!\.))?")
_INNER_SPACE = re.compile(r"(?<=\w) (?=\w)")
_FULL_STOP = re.compile(r"(?<=\w\w)\.(?=\s*$)")


class Variations:
    """Each method is one variation. `RATES` gives the share of passages that get it."""

    def __init__(self, nlp: Language, random: Random) -> None:
        self.nlp = nlp
        self.random = random
        words = load_abbreviations(nlp.lang).words
        self.abbreviations = [word for word, use in words.items() if use == Use.ANYWHERE]

    def __call__(self, passage: Passage) -> Passage:
        for vary, rate in RATES.items():
            if self.random.random() < rate:
                passage = vary(self, passage)
        return passage

    def _some(self, passage: Passage, share: float, change: Callable[[str], str]) -> Passage:
        """Changes a share of the sentences, leaving the whitespace after them."""
        return [
            change(text := sentence.rstrip()) + sentence[len(text) :]
            if self.random.random() < share
            else sentence
            for sentence in passage
        ]

    def _replace_one(self, pattern: re.Pattern[str], new: str, text: str) -> str:
        matches = list(pattern.finditer(text))
        if not matches:
            return text
        match = self.random.choice(matches)
        return text[: match.start()] + new + text[match.end() :]

    def _abbreviation(self) -> str:
        letters = self.random.choices(string.ascii_uppercase, k=self.random.choice([1, 2, 2, 3]))
        word = self.random.choice(
            [".".join(letters), self.random.choice(self.abbreviations or letters).title()]
        )
        return (word.lower() if self.random.random() < 0.2 else word) + "."

    def abbreviated(self, passage: Passage) -> Passage:
        """Abbreviations in place of names, inside a sentence and at its end."""
        return self._some(passage, 0.6, lambda s: self._replace_one(_NAME, self._abbreviation(), s))

    def elided(self, passage: Passage) -> Passage:
        """Three dots for words left out; four at the end of a sentence."""
        inner = self.random.choice([" ... ", " . . . ", " [...] ", " (...) ", "... "])
        final = self.random.choice(["....", " . . . .", "...", "…"])
        passage = self._some(passage, 0.25, lambda s: self._replace_one(_INNER_SPACE, inner, s))
        return self._some(passage, 0.2, lambda s: _FULL_STOP.sub(final, s))

    def exclaimed(self, passage: Passage) -> Passage:
        mark = self.random.choice(["!", "?", "!!", "?!", "!?", "??"])
        return self._some(passage, 0.3, lambda s: _FULL_STOP.sub(mark, s))

    def quoted(self, passage: Passage) -> Passage:
        left, right = self.random.choice(['""', '""', "“”", "''", "()"])
        return self._some(
            passage, 0.35, lambda s: left + s + right if re.fullmatch(r"[^\"“«(]+[.?!]", s) else s
        )

    def datelined(self, passage: Passage) -> Passage:
        agency = "".join(self.random.choices(string.ascii_uppercase, k=3))
        names = [match[0].rstrip(".") + " " for match in _NAME.finditer("".join(passage))]
        place = self.random.choice(["", self.random.choice(names or [""])])
        place = self.random.choice([place, place.upper()])
        dash = self.random.choice(["", " ", " -- ", " - ", " — "])
        return [f"{place}({agency}){dash}{passage[0]}", *passage[1:]]

    def headed(self, passage: Passage) -> Passage:
        """A short sentence, without its full stop, on a line of its own."""
        return [
            _FULL_STOP.sub("", sentence).rstrip() + "\n"
            if len(sentence) < 70 and (index == 0 or passage[index - 1].endswith("\n"))
            else sentence
            for index, sentence in enumerate(passage)
        ]

    def without_blank_lines(self, passage: Passage) -> Passage:
        return [sentence.replace("\n\n", "\n") for sentence in passage]

    def line_by_line(self, passage: Passage) -> Passage:
        return [sentence.rstrip() + "\n" for sentence in passage]

    def run_together(self, passage: Passage) -> Passage:
        return [
            sentence.rstrip()
            if re.search(r"[.?!]\s+$", sentence) and self.random.random() < 0.5
            else sentence
            for sentence in passage
        ]

    def _edited(self, passage: Passage) -> Passage:
        # Without capitals an unpunctuated boundary is a guess, and a wrong split costs more.
        return [s if re.search(r"[.?!…]\W*$|\n$", s) else s.rstrip() + "\n\n" for s in passage]

    def tokenized(self, passage: Passage) -> Passage:
        """Spaces between tokens, most often in lower case, as in many research corpora."""
        lower = self.random.random() < 0.7
        case = str.lower if lower else str
        first, last = self.random.sample([case, str], 2)
        return self._some(
            self._edited(passage),
            1,
            lambda s: last(" ".join(t.text for t in self.nlp.make_doc(first(s)))),
        )

    def recased(self, passage: Passage) -> Passage:
        case = self.random.choice([str.lower, str.lower, str.upper])
        return [case(sentence) for sentence in self._edited(passage)]

    def wrapped(self, passage: Passage) -> Passage:
        width = self.random.randint(25, 100)
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        passage = [*passage[:-1], passage[-1].rstrip()]
        text = "\n".join(wrapper.fill(line) for line in "".join(passage).split("\n"))
        # Wrapping drops doubled spaces, and then the sentences cannot be told by their lengths.
        if len(text) != sum(map(len, passage)):
            return passage
        characters = iter(text)
        return ["".join(islice(characters, len(sentence))) for sentence in passage]

    def broken(self, passage: Passage) -> Passage:
        """A stray line break, as in text copied from a PDF."""
        return self._some(passage, 0.3, lambda s: self._replace_one(_INNER_SPACE, "\n", s))


RATES: dict[Callable[[Variations, Passage], Passage], float] = {
    Variations.abbreviated: 0.2,
    Variations.elided: 0.05,
    Variations.exclaimed: 0.04,
    Variations.quoted: 0.08,
    Variations.datelined: 0.02,
    Variations.without_blank_lines: 0.12,
    Variations.line_by_line: 0.03,
    Variations.headed: 0.06,
    Variations.run_together: 0.05,
    Variations.tokenized: 0.1,
    Variations.recased: 0.07,
    Variations.wrapped: 0.15,
    Variations.broken: 0.02,
}
