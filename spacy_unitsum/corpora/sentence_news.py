"""Rule-labelled sentences from edited news, which the treebanks have little of.

In such text the regex method is nearly always right. The sentences it may have wrong are left out.
"""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Span

from ..loading import load_senter
from .stories import present_splits, read_split

_WHOLE = re.compile(r"""["'(]*[A-Z\d].*\S[.?!]["')]*""")
_DOUBTFUL = re.compile(r"""\.\.| \.|…|^\d+\.""")
_QUOTED_CRY = re.compile(r"""[?!]["')]+$""")


def _hides_a_boundary(sentence: Span) -> bool:
    """Whether a word such as "The" follows an abbreviation."""
    doc = sentence.doc
    return any(
        token.is_stop and token.is_title and doc[token.i - 1].text.endswith(".")
        for token in sentence[1:]
    )


def _sure_sentences(nlp: Language, text: str) -> Iterator[str]:
    after_cry = False
    for sentence in nlp(" ".join(text.split())).sents:
        # What follows `?"` may be a new sentence, or say who asked.
        cry = bool(_QUOTED_CRY.search(sentence.text))
        doubtful = cry or after_cry or _DOUBTFUL.search(sentence.text)
        if _WHOLE.fullmatch(sentence.text) and not doubtful and not _hides_a_boundary(sentence):
            yield sentence.text
        after_cry = cry


def label_news(folder: Path, stories: int, output: Path) -> None:
    """Write the first training stories of CNN/Daily Mail, in their own case, a sentence a line."""
    nlp = load_senter("en", "regex")
    split = present_splits(folder, ["cased-train", "train"])[0]
    texts = (story.text for story in islice(read_split(folder, split), stories))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text("\n\n".join("\n".join(_sure_sentences(nlp, text)) for text in texts), "utf-8")
