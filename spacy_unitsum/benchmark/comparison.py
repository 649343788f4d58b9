"""The pipeline beside its peers, on the same stories, one after another."""

import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..corpora.stories import Story
from ..extras import require
from ..loading import load, load_senter
from .measuring import in_fresh_process, memory, run_command, timed
from .peers import BERT_BASE, PEERS

PIPE, CALLS, COMMAND = "nlp.pipe", "nlp(text)", "unitsum summarize"
_WARM_UP = "The ferry, which was built in 1931, left the harbour on Monday. " * 9


def compare(stories: Sequence[Story]) -> dict[str, Any]:
    from ..evaluation.summaries import lead, mean_rouge

    texts = [story.text for story in stories]
    summaries, seconds, peak = run_command(texts)
    rows = {name: in_fresh_process(_measure, name, texts) for name in (PIPE, *PEERS, CALLS)}
    rows[COMMAND] = {"summaries": summaries, "seconds": seconds, "peak_mb": peak}
    same = sum(
        len({rows[n]["summaries"][i] for n in (PIPE, CALLS, COMMAND)}) == 1
        for i in range(len(texts))
    )
    for row in rows.values():
        row["per_second"] = round(len(texts) / row.pop("seconds"), 2)
        if None not in (summaries := row.pop("summaries")):
            row["rouge"] = mean_rouge(stories, summaries)
    return {
        "stories": len(texts),
        "same_through_every_interface": same,
        "lead3": mean_rouge(stories, [*map(lead, load_senter("en").pipe(texts))]),
        "systems": {name: rows[name] for name in (PIPE, CALLS, COMMAND, *PEERS)},
        "stage_ms": rows[CALLS].pop("stage_ms"),
    }


def _measure(name: str, texts: Sequence[str]) -> dict[str, Any]:
    stages: dict[str, float] = {}
    summarize = PEERS[name]() if name in PEERS else _by_stages(nlp := load(), stages)
    summarize(_WARM_UP)
    stages.clear()
    if name == PIPE:
        summaries, seconds = timed(lambda: [doc._.summary for doc in nlp.pipe(texts)])
        return {"summaries": summaries, "seconds": seconds, "peak_mb": memory()}
    results = [timed(summarize, text) for text in texts]
    row = {
        "summaries": [summary for summary, _ in results],
        "seconds": sum(seconds for _, seconds in results),
        "latency_ms": round(1000 * statistics.median(seconds for _, seconds in results)),
        "peak_mb": memory(),
    }
    stage_ms = {stage: round(1000 * total / len(texts), 1) for stage, total in stages.items()}
    return {**row, "stage_ms": stage_ms} if stages else row


def _by_stages(nlp: Any, totals: dict[str, float]) -> Any:
    """What `nlp(text)._.summary` does, with a clock on each step."""
    steps = [("tokenizer", nlp.make_doc), *nlp.pipeline, ("doc._.summary", lambda d: d._.summary)]

    def summarize(value: Any) -> str:
        for name, step in steps:
            value, seconds = timed(step, value)
            totals[name] = totals.get(name, 0.0) + seconds
        return value

    return summarize


def as_table(results: dict[str, Any]) -> str:
    from ..evaluation.statistics import markdown
    from ..evaluation.summaries import as_cell

    base = results["systems"][BERT_BASE]["per_second"]
    rows = [
        [
            name,
            row["per_second"],
            f"{row['per_second'] / base:.1f}",
            row.get("latency_ms", ""),
            row["peak_mb"],
            as_cell(row["rouge"]) if "rouge" in row else "",
        ]
        for name, row in results["systems"].items()
    ]
    header = ["system", "stories a second", "times bert-base", "latency, ms", "peak MB", "ROUGE"]
    return markdown(header, [*rows, ["LEAD-3", "", "", "", "", as_cell(results["lead3"])]])


def plot(results: dict[str, Any], path: Path) -> None:
    figure = require("matplotlib.figure", "benchmark", "The plot").Figure(
        (7, 3.6), 110, layout="tight"
    )
    axes = figure.subplots()
    faint = {"color": "#77808c", "linewidth": 1}
    axes.axhline(results["lead3"]["rouge1"], **faint)
    beside = {"xytext": (4, 4), "textcoords": "offset points", "color": faint["color"]}
    axes.annotate(
        "first three sentences",
        (0.8, results["lead3"]["rouge1"]),
        xycoords=axes.get_yaxis_transform(),
        size=8,
        **beside,
    )
    for name in (*PEERS, PIPE):
        row = results["systems"][name]
        if "rouge" not in row:
            axes.axvline(row["per_second"], linestyle=":", **faint)
            axes.annotate(
                name,
                (row["per_second"], 0.52),
                xycoords=axes.get_xaxis_transform(),
                rotation=90,
                size=8,
                **beside,
            )
            continue
        point, ours = (row["per_second"], row["rouge"]["rouge1"]), name == PIPE
        axes.scatter(*point, 70, "#c0392b" if ours else "#2b5d9b", zorder=3)
        label = "spacy-unitsum" if ours else name
        axes.annotate(label, point, (0, 8), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="stories a second", ylabel="ROUGE-1")
    ticks = [1, 2, 5, 10, 20, 50, 100]
    axes.set_xticks(ticks, [*map(str, ticks)])
    axes.margins(y=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)
