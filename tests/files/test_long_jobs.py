"""Real processes, killed on the way. Every server listens on 127.0.0.1 alone."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

BIN = Path(sys.executable).parent
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def archive(nlp, stories, tmp_path_factory):
    texts = [story.text for story in stories]
    summaries = [doc._.summary for doc in nlp.pipe(texts)]
    records = [{"id": i, "text": texts[i % len(texts)]} for i in range(300)]
    path = tmp_path_factory.mktemp("archive") / "in.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path, [(i, summaries[i % len(texts)]) for i in range(len(records))]


@pytest.fixture
def start():
    processes = []

    def run(program, *arguments):
        processes.append(subprocess.Popen([BIN / program, *map(str, arguments)]))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.wait()


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def saved_records(output):
    progress = Path(f"{output}.progress")
    return json.loads(progress.read_text())["records"] if progress.exists() else 0


def results(output):
    return [(r["id"], r["summary"]) for r in map(json.loads, output.read_text().splitlines())]


def test_a_killed_run_resumes(archive, start, unitsum, tmp_path):
    source, expected = archive
    output = tmp_path / "out.jsonl"
    job = start("unitsum", "summarize", source, "-o", output, "--processes", 2)
    wait_for(lambda: saved_records(output))
    assert "Another run" in unitsum(source, "-o", output)[0]
    job.kill()
    job.wait()
    assert 0 < saved_records(output) < len(expected)
    with output.open("a") as file:
        file.write('{"id": "half a rec')
    assert "other inputs or settings" in unitsum(source, "-o", output, "--words", 9)[0]
    status, _, errors = unitsum(source, "-o", output)
    assert (status, results(output)) == (0, expected)
    assert "Resuming" in errors
    assert list(tmp_path.iterdir()) == [output]


def test_a_cluster_outlives_a_worker(archive, start, tmp_path, monkeypatch):
    source, expected = archive
    output, card = tmp_path / "out.jsonl", tmp_path / "scheduler.json"
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    start("dask", "scheduler", *LOCAL, "--port", 0, "--scheduler-file", card)
    wait_for(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]
    options = [*LOCAL, "--no-nanny", "--nthreads", 1, "--memory-limit", 0]
    workers = [start("dask", "worker", address, *options) for _ in range(2)]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
        job = start("unitsum", "summarize", source, "-o", output, "--scheduler", address)
        wait_for(lambda: saved_records(output))
        assert 0 < sum(map(len, client.processing().values())) <= 6
        workers[0].kill()
        assert job.wait(240) == 0
    assert results(output) == expected
