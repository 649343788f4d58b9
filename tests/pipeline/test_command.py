import subprocess
import sys
from pathlib import Path

import pytest

from spacy_unitsum import cli
from spacy_unitsum.files import read_text


@pytest.fixture
def unitsum(nlp, monkeypatch, capsys):
    monkeypatch.setattr(sys.modules["spacy_unitsum.cli.summarize"], "load", lambda: nlp)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["unitsum", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, capsys.readouterr().out

    return run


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


@pytest.mark.parametrize(("name", "value"), [("words", 30), ("sentences", 2), ("ratio", 0.4)])
def test_lengths(unitsum, nlp, root, article, name, value):
    result = unitsum("summarize", root / "assets" / "article.txt", f"--{name}", value)
    assert result == (0, f"{nlp(article)._.summarize(**{name: value})}\n")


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
    for arguments, cause in [
        ([tmp_path / "missing.txt"], "missing.txt"),
        ([tmp_path / "long.txt"], "the limit is 1,000,000"),
        ([tmp_path / "picture.png"], "is not text"),
        ([tmp_path / "long.txt", "--ratio", 20], "such as 0.2"),
    ]:
        message, output = unitsum("summarize", *arguments)
        assert cause in message
        assert "\n" not in message
        assert not output
