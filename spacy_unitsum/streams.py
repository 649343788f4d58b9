"""A component's `pipe`, in batches bounded by tokens so that memory does not follow their size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from spacy.tokens import Doc

T = TypeVar("T")
_BATCH_TOKENS = 4000


def annotate(component: Any, docs: Iterable[Doc], batch_size: int) -> Iterator[Doc]:
    """A component with `start` begins on a batch before it finishes the one before, so that its
    encoder runs while the other components do their work in Python."""
    started: list[tuple[list[Doc], Callable[[], Any]]] = []
    for batch in batches(docs, len, batch_size, _BATCH_TOKENS):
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


def batches(
    items: Iterable[T], size: Callable[[T], int], max_items: int, max_size: int
) -> Iterator[list[T]]:
    """A batch ends with the item that brings it to either limit."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) >= max_items or total >= max_size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
