import csv
import datetime
import gzip
import io
import json

import pyarrow as pa
import pytest
from pyarrow import parquet

from spacy_unitsum.jobs import worker

TEXTS = ["The café’s ferry, which is old, left; it came back.", 'Ana said "no".\nShe left.']


def as_csv(rows, delimiter=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


ROWS = [["id", "Body"], ["007", TEXTS[0]], ["008", TEXTS[1]]]
JSON = "".join(json.dumps({"id": i, "Body": t}, ensure_ascii=False) + "\n" for i, t in ROWS[1:])
FORMS = {
    "plain.csv": as_csv(ROWS).encode(),
    "mark.CSV": as_csv(ROWS, ";").encode("utf-8-sig"),
    "windows.csv": ("sep=;\r\n" + as_csv(ROWS, ";")).encode("cp1252"),
    "excel.tsv": as_csv(ROWS, "\t").encode("utf-16"),
    "title.csv": as_csv([["My export", ""], [], ROWS[0], ["", ""], ROWS[1], [], ROWS[2]]).encode(),
    "plain.jsonl": JSON.encode(),
    "gaps.jsonl": ("\n" + JSON.replace("\n", "\r\n\r\n")).encode("utf-8-sig"),
    "wide.ndjson": JSON.encode("utf-16"),
    "packed.jsonl.gz": gzip.compress(JSON.encode()),
}


@pytest.mark.parametrize("name", FORMS)
def test_collections_as_people_save_them(unitsum, nlp, tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    status, output, errors = unitsum(tmp_path / name, "--field", "body", "--format", "json")
    assert (status, errors) == (0, "")
    assert [(r["id"], r["Body"], r["summary"]) for r in lines(output)] == [
        (key, text, nlp(text)._.summary) for key, text in ROWS[1:]
    ]


@pytest.mark.parametrize("name", ["plain.csv", "title.csv", "plain.jsonl"])
def test_a_missing_column_lists_those_there_are(unitsum, tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    message, output, _ = unitsum(tmp_path / name, "-o", tmp_path / "out.jsonl")
    assert message.endswith("has no field 'text'. Choose one with --field from: 'id', 'Body'.")
    assert (output, len(list(tmp_path.iterdir()))) == ("", 1)


def test_bad_json_records_are_reported_and_fields_are_kept(unitsum, tmp_path):
    first = '{"text": "It left.", "summary": "mine", "n": 0.10000000000000000001}'
    others = ['{"text": "cut', '{"text": null, "id": 3}', "[1]", '{"text": "Half \\ud83d left."}']
    (tmp_path / "a.jsonl").write_text("\n".join([first, "", *others]))
    status, output, errors = unitsum(tmp_path / "a.jsonl")
    assert output.startswith(first[:-1])
    assert [r["unitsum_summary"] for r in lines(output)] == ["It left.", None, "Half \ufffd left."]
    assert [error.split(", ")[1] for error in errors.splitlines()] == ["line 3", "line 4", "line 5"]
    assert "3 of the texts" in status


def test_bad_rows_are_reported_with_their_lines(unitsum, tmp_path):
    rows = 'id,text\n1,"It left.\nIt sank."\n2,Rain, wind\n3,"Yes" he said\n4\n5,It came.\n'
    (tmp_path / "a.csv").write_text(rows)
    _, output, errors = unitsum(tmp_path / "a.csv")
    assert list(csv.reader(io.StringIO(output)))[2:] == [
        ["2", "Rain", "", " wind"],
        ["4", "", ""],
        ["5", "It came.", "It came."],
    ]
    assert [error.split(", ")[1] for error in errors.splitlines()] == ["line 4", "line 5", "line 6"]


def test_one_column_may_hold_bare_commas(unitsum, tmp_path):
    (tmp_path / "a.csv").write_text("text\nIt left, but it sank.\n")
    assert unitsum(tmp_path / "a.csv", "--format", "json")[1].count("It left, but it sank.") == 2


def test_cells_stay_text(unitsum, tmp_path):
    (tmp_path / "a.csv").write_text("n;@note;text\n-1,5;+cmd|x;=SUM(A1) is the total.\n")
    assert unitsum(tmp_path / "a.csv", "-o", tmp_path / "b.csv")[0] == 0
    assert list(csv.reader((tmp_path / "b.csv").read_text().splitlines(), delimiter=";")) == [
        ["n", "'@note", "text", "summary"],
        ["-1,5", "'+cmd|x", "'=SUM(A1) is the total.", "'=SUM(A1) is the total."],
    ]


def test_parquet_keeps_its_types(unitsum, nlp, tmp_path):
    day = datetime.date(2020, 1, 2)
    table = pa.table({"day": [day] * 3, "tags": [[1], [], None], "text": [*TEXTS, None]})
    (tmp_path / "in").mkdir()
    parquet.write_table(table[:1], tmp_path / "in" / "0.parquet")
    parquet.write_table(table[1:], tmp_path / "in" / "1.parquet")
    _, _, errors = unitsum(tmp_path / "in", "--field", "text", "-o", tmp_path / "out.parquet")
    result = parquet.read_table(tmp_path / "out.parquet")
    assert result.drop_columns("summary").equals(table)
    assert result["summary"].to_pylist() == [*(nlp(text)._.summary for text in TEXTS), None]
    assert "1.parquet, row 2" in errors
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out.parquet"]
    assert lines(unitsum(tmp_path / "in" / "0.parquet")[1])[0]["day"] == "2020-01-02"


def test_a_long_job_keeps_no_words_and_gives_the_same_summaries(nlp, monkeypatch):
    monkeypatch.setattr(worker, "pipeline", lambda request: nlp)
    monkeypatch.setattr(worker, "_KEPT_STRINGS", 0)
    monkeypatch.setattr(worker, "_STRETCH", 2)
    texts = [f"The ferry Zorblat{i}, which is old, left the harbour." for i in range(5)]
    results = list(worker.summarize_texts([(text, "") for text in texts], worker.Request()))
    assert "Zorblat4" not in nlp.vocab.strings
    assert [result.summary for result in results] == [nlp(text)._.summary for text in texts]
