import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from spacy_unitsum.files import read_text


def test_installed_command_reads_standard_input(nlp, article):
    command = [Path(sys.executable).with_name("unitsum"), "summarize", "-"]
    output = subprocess.check_output(command, input=article.encode())
    assert output.decode().splitlines() == nlp(article)._.summary.splitlines()


def test_help_loads_no_model_library():
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("unitsum")]
    result = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    assert "summarize" in result.stdout
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert not imported & {"torch", "spacy", "transformers"}


@pytest.mark.parametrize(
    ("name", "value"), [("words", 30), ("sentences", 2), ("ratio", 0.4), ("query", "ferry")]
)
def test_lengths(unitsum, nlp, root, article, name, value):
    result = unitsum(root / "assets" / "article.txt", f"--{name}", value)
    assert result == (0, f"{nlp(article)._.summarize(**{name: value})}\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["The café’s “£5 menu” is back.\nIt sold out.\n", "Hi\n", ""])
def test_files_as_people_save_them(tmp_path, encoding, text):
    (tmp_path / "text.txt").write_text(text, encoding=encoding, newline="\r\n")
    assert read_text(tmp_path / "text.txt") == text


@pytest.mark.parametrize("text", ["A\x07 b\x1b c\u200b d", "!?#" * 500, "渡轮 ферри ¤¤¤ ferry"])
def test_untidy_utf8_is_still_text(tmp_path, text):
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    assert read_text(tmp_path / "text.txt") == text


def test_a_few_words_in_another_script_do_not_change_the_encoding(tmp_path, article):
    text = article.replace("marsh.", "marsh. 亨韩龄并")
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    assert read_text(tmp_path / "text.txt") == text


def test_errors_are_one_line(unitsum, tmp_path):
    (tmp_path / "long.txt").write_text("word " * 200_001)
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    (tmp_path / "short.txt").write_text("The ferry left.")
    (tmp_path / "letter.rtf").write_text(r"{\rtf1 The ferry left.}")
    for arguments, cause in [
        ([tmp_path / "missing.txt"], "missing.txt"),
        ([tmp_path / "long.txt"], "the limit is 1,000,000"),
        ([tmp_path / "picture.png"], "is not text"),
        ([tmp_path / "long.txt", "--ratio", 20], "such as 0.2"),
        ([tmp_path / "long.txt", "--encoding", "klingon"], "no encoding"),
        ([tmp_path / "long.txt", "--format", "yaml"], "no format"),
        ([tmp_path / "short.txt", "--model", "nowhere"], "no model"),
        ([tmp_path / "letter.rtf"], "Save it as .docx"),
    ]:
        message, output, _ = unitsum(*arguments)
        assert cause in message
        assert "\n" not in message
        assert not output


def test_json_offsets_count_in_the_file_as_saved(unitsum, nlp, article, tmp_path):
    source = article.replace("\n", "\r\n")
    (tmp_path / "a.txt").write_bytes(source.encode())
    result = json.loads(unitsum(tmp_path / "a.txt", "--format", "json")[1])
    doc = nlp(article)
    assert (result["text"], result["summary"]) == (source, doc._.summary)
    assert [(source[u["start"] : u["end"]].split(), u["salience"]) for u in result["units"]] == [
        (span.text.split(), span._.salience) for span in doc.spans["summary"]
    ]


def test_a_folder_goes_on_past_a_bad_file(unitsum, tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("a.txt", "deep/c.MD", ".hidden.txt", "notes.xyz", "~$lock.docx"):
        (tmp_path / name).write_text("The ferry left the harbour.")
    (tmp_path / "b.pdf").write_text("no PDF")
    status, output, errors = unitsum(tmp_path)
    assert re.findall("==> (.*) <==", output) == [str(tmp_path / n) for n in ("a.txt", "deep/c.MD")]
    assert "b.pdf is damaged" in errors
    assert "1 of the texts" in status


def test_no_output_replaces_a_file(unitsum, tmp_path):
    text, link, other = (tmp_path / name for name in ("a.txt", "link.out", "b.out"))
    text.write_text("The ferry left the harbour.")
    link.hardlink_to(text)
    other.write_text("Mine.")
    for source, output in [(text, text), (text, link), (tmp_path, text)]:
        assert "is one of the inputs" in unitsum(source, "-o", output, "--overwrite")[0]
    assert "--overwrite" in unitsum(text, "-o", other)[0]
    assert other.read_text() == "Mine."
    assert unitsum(text, "-o", other, "--overwrite")[0] == 0
    assert other.read_text() == "The ferry left the harbour.\n" == text.read_text() + "\n"
    assert "no model" in unitsum(text, "-o", tmp_path / "c.out", "--model", "nowhere")[0]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("O barco saiu do porto de manhã e não voltou, disse uma das testemunhas.", True),
        ("Паром ушёл утром.", True),
        (
            "Prom wypłynął rano i nie wrócił przed nocą, więc rodziny czekały długo przy brzegu.",
            True,
        ),
        ("Ana de la Cruz took the ferry to Los Angeles.", False),
        ("Prices fell.", False),
    ],
)
def test_other_languages_get_a_warning(unitsum, tmp_path, text, warns):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    status, output, errors = unitsum(tmp_path / "a.txt")
    assert (status, output.strip(), "model is for English" in errors) == (0, text, warns)


def test_a_named_encoding(unitsum, tmp_path):
    (tmp_path / "a.txt").write_text("The ferry left Łódź.", encoding="iso8859-2")
    assert unitsum(tmp_path / "a.txt", "--encoding", "iso8859-2")[1] == "The ferry left Łódź.\n"
    assert "not in ascii" in unitsum(tmp_path / "a.txt", "--encoding", "ascii")[0]


def test_the_module_is_the_command_and_knows_its_version():
    command = [sys.executable, "-m", "spacy_unitsum", "--version"]
    assert subprocess.check_output(command, text=True).strip() == version("spacy-unitsum")
