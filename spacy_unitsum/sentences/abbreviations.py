"""Rule files: regular expressions for the words whose full stop need not end a sentence."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from itertools import chain, starmap
from pathlib import Path

from thinc.api import Model

from ..files import read_text

_FOLDER = Path(__file__).parent / "rules"
# Rules see no more of a word than this, so that no rule can be slow on a long one.
LONGEST_WORD = 64


class Use(IntEnum):
    """Where a rule applies. Each but the first is a section of a rule file."""

    NONE = 0
    BEFORE_A_WORD = 1
    BEFORE_A_NUMBER = 2
    ANYWHERE = 3
    ADDRESSES = 4


_SECTIONS = {f"[{use.name.lower().replace('_', ' ')}]": use for use in Use if use}
Rule = tuple[Use, re.Pattern[str]]


def parse_rules(text: str, source: str) -> list[Rule]:
    """The rules in a file's text. Those above the first section apply anywhere."""
    rules, use = [], Use.ANYWHERE
    for number, row in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        line = row.strip()
        if re.fullmatch(r"\[[A-Za-z ]{5,}\]", line):
            if line.lower() not in _SECTIONS:
                raise ValueError(
                    f"{source}, line {number}: unknown section {line}. "
                    f"Use one of {', '.join(_SECTIONS)}."
                )
            use = _SECTIONS[line.lower()]
        elif line and not line.startswith("#"):
            try:
                rules.append((use, re.compile(re.sub(r"\\?\.$", "", line), re.IGNORECASE)))
            except re.error as error:
                raise ValueError(
                    f"{source}, line {number}: {line!r} is not a regular expression ({error}). "
                    r"Put \ before a character that stands for itself."
                ) from None
    return rules


class Abbreviations:
    """The rules of one language, and a user's own. Plain words outrank patterns."""

    def __init__(self, lang: str, user_rules: tuple[str, ...] = ()) -> None:
        files = [path for name in (lang, "common") if (path := _FOLDER / f"{name}.txt").exists()]
        texts = [(text, "Added rules") for text in user_rules]
        texts += [(read_text(path), str(path)) for path in files]
        self.words: dict[str, Use] = {}
        self._patterns = []
        self._addresses = []
        self.use = lru_cache(maxsize=20_000)(self._use)
        for use, pattern in chain.from_iterable(starmap(parse_rules, texts)):
            if use == Use.ADDRESSES:
                self._addresses.append(pattern)
            elif pattern.pattern.isalpha():
                self.words.setdefault(pattern.pattern.lower(), use)
            else:
                self._patterns.append((use, pattern))

    def _use(self, word: str) -> Use:
        """How `word`, given without its last full stop, is used as an abbreviation."""
        word = unicodedata.normalize("NFC", word[-LONGEST_WORD:])
        if listed := self.words.get(word.lower()):
            return listed
        for use, rule in self._patterns:
            if rule.fullmatch(word):
                return use
        return Use.NONE

    def is_address(self, word: str) -> bool:
        """Whether `word` is a web or mail address, or the like."""
        return any(rule.search(word, endpos=LONGEST_WORD) for rule in self._addresses)


load_abbreviations = lru_cache(maxsize=16)(Abbreviations)


def abbreviations_of(model: Model) -> Abbreviations:
    """The rules of a method that has the attributes `lang` and `user_rules`."""
    return load_abbreviations(model.attrs["lang"], tuple(model.attrs["user_rules"]))
