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
_UNVARIED = 0.3
_QUOTATION_MARKS = [('"', '"'), ('"', '"'), ("“", "”"), ("'", "'")]
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý][a-zà-ÿ]+\b(?![-'’])(\.(?!\.))?")
_ATTRIBUTION = re.compile(r"""(?:,["”»]|["”»],) (\w+ [\w ]{2,40}\.)\s""")
_INNER_SPACE = re.compile(r"(?<=\w) (?=\w)")
_STOPPED = re.compile(r"""[.?!…]["'”’»)]*\s*$""")
_FULL_STOP = re.compile(r"(?<=\w\w)\.(?=\s*$)")

# The share of varied passages that get each variation, in the order of application.
RATES = {
    "without_paragraphs": 0.1,
    "renamed": 0.15,
    "unstopped": 0.08,
    "abbreviated": 0.2,
    "attributed": 0.12,
    "spoken": 0.01,
    "elided": 0.05,
    "exclaimed": 0.04,
    "quoted": 0.08,
    "datelined": 0.02,
    "without_blank_lines": 0.12,
    "line_by_line": 0.03,
    "headed": 0.06,
    "run_together": 0.08,
    "tokenized": 0.18,
    "recased": 0.07,
    "wrapped": 0.2,
    "broken": 0.02,
}


class Variations:
    """Each public method is one variation. `corpus` supplies names and attributions."""

    def __init__(self, nlp: Language, random: Random, corpus: str, rates: dict[str, float]) -> None:
        if unknown := sorted(rates.keys() - RATES.keys()):
            raise ValueError(
                f"There is no variation {unknown[0]!r}. Choose from {', '.join(RATES)}."
            )
        self.rates = RATES | rates
        self.nlp = nlp
        self.random = random
        self.names = sorted({match[0].rstrip(".") for match in _NAME.finditer(corpus)}) or ["Lee"]
        self.attributions = _ATTRIBUTION.findall(corpus)
        words = load_abbreviations(nlp.lang).words
        self.abbreviations = [word for word, use in words.items() if use == Use.ANYWHERE]

    def __call__(self, passage: Passage) -> Passage:
        if self.random.random() < _UNVARIED:
            return passage
        for name, rate in self.rates.items():
            if self.random.random() < rate:
                passage = getattr(self, name)(passage)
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

    def renamed(self, passage: Passage) -> Passage:
        """Longer names than the corpus has: a run of capitals is no sign of a heading."""

        def name(match: re.Match[str]) -> str:
            words = self.random.choices(self.names, k=self.random.choice([1, 2, 2, 3, 4]))
            return " ".join(words) + (match[1] or "")

        return self._some(passage, 0.5, lambda s: _NAME.sub(name, s) if s.endswith(".") else s)

    def attributed(self, passage: Passage) -> Passage:
        """A quoted question or cry, and then who said it."""

        def attribute(sentence: str) -> str:
            if not (self.attributions and re.fullmatch(r"[\w ,'’]{2,90}[.?!]", sentence)):
                return sentence
            left, right = self.random.choice([*_QUOTATION_MARKS, ("«", "»"), ("— ", " —")])
            mark = self.random.choice("?!") if sentence[-1] == "." else sentence[-1]
            return f"{left}{sentence[:-1]}{mark}{right} {self.random.choice(self.attributions)}"

        return self._some(passage, 0.3, attribute)

    def spoken(self, passage: Passage) -> Passage:
        """Dialogue, opened by a dash."""
        return self._some(passage, 0.4, lambda s: f"— {s}" if s[:1].isupper() else s)

    def without_paragraphs(self, passage: Passage) -> Passage:
        """Running text alone, as in news that has lost its layout."""
        return [s.rstrip() + " " for s in passage if _STOPPED.search(s)] or passage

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
        left, right = self.random.choice([*_QUOTATION_MARKS, ("(", ")")])
        return self._some(
            passage, 0.35, lambda s: left + s + right if re.fullmatch(r"[^\"“«(]+[.?!]", s) else s
        )

    def datelined(self, passage: Passage) -> Passage:
        agency = "".join(self.random.choices(string.ascii_uppercase, k=3))
        place = self.random.choice(["", self.random.choice(self.names) + " "])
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

    def unstopped(self, passage: Passage) -> Passage:
        """Short sentences without their full stops, like headings that have lost their lines."""
        return self._some(passage, 0.5, lambda s: _FULL_STOP.sub("", s) if len(s) < 90 else s)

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
        return [
            s if _STOPPED.search(s) or s.endswith("\n") else s.rstrip() + "\n\n" for s in passage
        ]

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
