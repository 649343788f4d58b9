"""A component's `pipe`, in batches bounded by tokens so that memory does not follow their size."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from spacy.tokens import Doc

_BATCH_TOKENS = 4000


def annotate(component: Any, docs: Iterable[Doc], batch_size: int) -> Iterator[Doc]:
    """A component with `start` begins on a batch before it finishes the one before, so that its
    encoder runs while the other components do their work in Python."""
    started: list[tuple[list[Doc], Callable[[], Any]]] = []
    for batch in _batches(docs, batch_size):
        started.append((batch, _start(component, batch)))
        if len(started) > hasattr(component, "start"):
            yield from _finish(component, *started.pop(0))
    for batch, wait in started:
        yield from _finish(component, batch, wait)


def _start(component: Any, batch: list[Doc]) -> Callable[[], Any]:
    if hasattr(component, "start"):
        with suppress(Exception):  # It comes again from `predict`, in its turn.
            return component.start(batch)
    return partial(component.predict, batch)


def _finish(component: Any, batch: list[Doc], wait: Callable[[], Any]) -> Iterator[Doc]:
    try:
        component.set_annotations(batch, wait())
    except Exception as error:
        component.get_error_handler()(component.name, component, batch, error)
    else:
        yield from batch


def _batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
