"""Texts to results that are plain data, the same in any process or on any machine."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from ..loading import load_named
from ..memory import release_memory

_SURROGATE = re.compile("[\ud800-\udfff]")
# A vocab keeps every word that it meets. The first texts' words stay, which keeps the tokenizer
# fast, and those of each later stretch are dropped at its end.
_STRETCH = 150
_KEPT_STRINGS = 20_000
_LOCK = threading.Lock()
_LOADED: dict[tuple[object, ...], Any] = {}


@dataclass(frozen=True)
class Request:
    """What is asked of each text. With `view`, results have the highlighted view."""

    model: str = "default"
    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    query: str | None = None
    gpu: bool = False
    view: bool = False
    encoder: str | None = None


@dataclass
class Result:
    summary: str
    units: list[dict[str, Any]] = field(default_factory=list)
    view: str = ""
    is_foreign: bool = False


def pipeline(request: Request) -> Any:
    """This process's one pipeline."""
    key = (request.model, request.encoder, request.gpu)
    if key not in _LOADED:
        _LOADED.clear()
        if request.gpu:
            import spacy

            spacy.require_gpu()
        _LOADED[key] = load_named(request.model, request.encoder)
    return _LOADED[key]


def summarize_texts(texts: Iterable[tuple[str, str]], request: Request) -> Iterator[Result]:
    """A result for each pair of a text and its title, in order."""
    # JSON can hold half of a character, which spaCy cannot.
    pairs = ((_SURROGATE.sub("\ufffd", text), title) for text, title in texts)
    for first in pairs:
        nlp, done = pipeline(request), 0
        with nlp.memory_zone() if len(nlp.vocab.strings) > _KEPT_STRINGS else nullcontext():
            for doc, title in nlp.pipe(chain([first], islice(pairs, _STRETCH - 1)), as_tuples=True):
                yield _result(doc, title, request)
                done += 1
        if done == _STRETCH:
            release_memory()


def summarize_batch(texts: Sequence[tuple[str, str]], request: Request) -> list[Result]:
    with _LOCK:  # A worker with several threads still has one pipeline.
        return list(summarize_texts(texts, request))


def _result(doc: Any, title: str, request: Request) -> Result:
    from ..summary.document import default_summary
    from ..units.language import is_foreign

    asked = {name: getattr(request, name) for name in ("words", "sentences", "ratio", "query")}
    summary = doc._.summarize(**asked) if any(asked.values()) else default_summary(doc)
    units = [
        {"start": s.start_char, "end": s.end_char, "label": s.label_, "salience": s._.salience}
        for s in summary.spans
    ]
    view = summary.view(title) if request.view else ""
    return Result(summary.text, units, view, is_foreign(doc[:500].text))
