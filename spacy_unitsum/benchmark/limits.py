"""How time and memory grow: long documents, long streams, loading and labelling."""

import statistics
from collections.abc import Sequence
from typing import Any

from ..corpora.stories import Story
from ..loading import load
from .measuring import in_fresh_process, memory, run_command, timed


def long_documents(stories: Sequence[Story]) -> dict[str, Any]:
    text = "\n\n".join(story.text for story in stories[:2000])
    parts = {
        "100,000 characters": text[-100_000:],
        "100,000 words": " ".join(text.split(" ", 100_000)[:-1]),
        "1,000,000 characters": text[:1_000_000],
    }
    return {name: in_fresh_process(_long_document, part) for name, part in parts.items()}


def _long_document(text: str) -> dict[str, float]:
    nlp = load()
    nlp(text[:3000])
    doc, seconds = timed(nlp, text)
    return {
        "seconds": round(seconds, 2),
        "microseconds a character": round(1e6 * seconds / len(text), 1),
        "seconds for ratio=0.3": round(timed(doc._.summarize, ratio=0.3)[1], 2),
        "peak MB": memory(),
    }


def long_stream(stories: Sequence[Story]) -> dict[str, Any]:
    """Stories are cut into short documents, which gives many and all of them different."""
    texts = [s.text[at : at + 300] for s in stories for at in range(0, len(s.text), 1200)]
    return {"MB after so many documents": in_fresh_process(_stream, texts[:10_000])}


def _stream(texts: Sequence[str]) -> dict[int, int]:
    return {n: memory("VmRSS") for n, _ in enumerate(load().pipe(texts), 1) if n % 1000 == 0}


def command(stories: Sequence[Story]) -> dict[str, Any]:
    texts = [story.text for story in stories[:2000]]
    (_, seconds, peak), (_, _, small_peak) = run_command(texts), run_command(texts[:200])
    return {
        "stories": len(texts),
        "stories a second, command": round(len(texts) / seconds, 2),
        "stories a second, nlp.pipe": round(len(texts) / in_fresh_process(_pipe, texts), 2),
        "peak MB": peak,
        "peak MB on 200": small_peak,
    }


def large_model(stories: Sequence[Story]) -> dict[str, Any]:
    texts = [story.text for story in stories[:20]]
    _, seconds, peak = run_command(texts, "--model", "large")
    return {
        "seconds a story, nlp(text)": round(in_fresh_process(_calls, texts) / len(texts), 2),
        "seconds a story, nlp.pipe": round(in_fresh_process(_pipe, texts, "large") / len(texts), 2),
        "seconds a story, command": round(seconds / len(texts), 2),
        "peak MB": peak,
    }


def _calls(texts: Sequence[str]) -> float:
    nlp = load("large")
    nlp(texts[0])
    return timed(lambda: [nlp(text)._.summary for text in texts])[1]


def _pipe(texts: Sequence[str], size: str = "small") -> float:
    nlp = load(size)
    nlp(texts[0])
    return timed(lambda: [doc._.summary for doc in nlp.pipe(texts)])[1]


def small_steps(stories: Sequence[Story]) -> dict[str, Any]:
    texts = [story.text for story in stories[:30]]
    return in_fresh_process(_small_steps, texts, [story.summary for story in stories[:30]])


def _small_steps(texts: Sequence[str], references: Sequence[str]) -> dict[str, Any]:
    import spacy

    _, plugins = timed(spacy.blank, "xx")  # It imports every plugin's libraries.

    from ..evaluation.plain_oracle import plain_oracle
    from ..extractor.oracle import oracle
    from ..extractor.reading import Reading

    nlp, loading = timed(load)
    _, first_call = timed(nlp, "The ferry, which is old, left.")
    docs, reading = zip(*(timed(nlp, text) for text in texts), strict=True)
    selecting = [timed(doc._.summarize, words=40)[1] for doc in docs]
    pairs = list(zip(docs, references, strict=True))
    ours, our_time = timed(lambda: [oracle(Reading.of(d), r) for d, r in pairs])
    theirs, their_time = timed(lambda: [plain_oracle(Reading.of(d), r) for d, r in pairs])
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    return {
        "seconds to import the plugins": round(plugins, 2),
        "seconds for spacy.load": round(loading, 2),
        "seconds for the first call": round(first_call, 2),
        "ms for nlp(text)": round(1000 * statistics.mean(reading), 1),
        "ms for summarize(words=40)": round(1000 * statistics.mean(selecting), 1),
        "oracle, times as fast as through rouge-score": round(their_time / our_time),
        "oracle, same labels": f"{same} of {len(ours)}",
    }


PARTS = {
    "small": small_steps,
    "long": long_documents,
    "stream": long_stream,
    "command": command,
    "large": large_model,
}
