"""The corpus reader and the schedule for `spacy train`. Both can start in the middle of a run."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example

from ..memory import release_memory
from ..summary.document import SUMMARY

STEPS_DONE = "unitsum_steps_done"
_RELEASE_EVERY = 50


@registry.readers("unitsum.LabelledStories.v1")
def labelled_stories(
    path: Path, repeat: bool = False, skip_batches: int = 0, batch_size: int = 1
) -> Callable[[Language], Iterator[Example]]:
    """Streams the shards under `path` in the order of their names, with their units already set."""
    return partial(_read, Path(path), repeat, skip_batches * batch_size)


def _read(path: Path, repeat: bool, skip: int, nlp: Language) -> Iterator[Example]:
    def shards() -> Iterator[Path]:
        last = None
        while True:
            # Listed anew each time, so that training can run while later shards are being made.
            found = [path] if path.is_file() else sorted(path.rglob("*.spacy"))
            if not found:
                raise ValueError(f"{path} holds no .spacy files. Run `spacy project run label`.")
            last = next((shard for shard in found if last is None or shard > last), None)
            if last is not None:
                yield last
            elif not repeat:
                return

    for shard in shards():
        docs = DocBin().from_disk(shard)
        if skip < len(docs):
            for reference in islice(docs.get_docs(nlp.vocab), skip, None):
                predicted = reference.copy()
                predicted.spans.pop(SUMMARY, None)
                yield Example(predicted, reference)
        skip = max(skip - len(docs), 0)


@registry.schedules("unitsum.resumable_rate.v1")
def resumable_rate(peak: float, warmup_steps: int, steps: int, done: int) -> Iterator[float]:
    """A linear decay to zero at `steps`. The warm-up repeats on resuming, as Adam starts afresh."""
    for step in count():
        yield peak * min((step + 1) / max(warmup_steps, 1), 1) * max(1 - (done + step) / steps, 0)


@registry.callbacks("unitsum.count_steps.v1")
def count_steps(done: int) -> Callable[[Language, dict], None]:
    """Keeps the number of steps in the pipeline's meta, which every checkpoint saves.

    It also gives memory back, since batches of ever new shapes fragment the heap.
    """

    def record(nlp: Language, info: dict) -> None:
        nlp.meta[STEPS_DONE] = done + info["step"] + 1
        if info["step"] % _RELEASE_EVERY == _RELEASE_EVERY - 1:
            release_memory()

    return record
