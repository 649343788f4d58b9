"""A component's `pipe`, in batches bounded by tokens so that memory does not follow their size."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc

_BATCH_TOKENS = 12_000


def annotate(component: Any, docs: Iterable[Doc], batch_size: int) -> Iterator[Doc]:
    for batch in _batches(docs, batch_size):
        try:
            component.set_annotations(batch, component.predict(batch))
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
