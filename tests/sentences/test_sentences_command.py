import typer
from typer.testing import CliRunner

from spacy_unitsum.cli.sentences import sentences


def run(*arguments, **options):
    app = typer.Typer()
    app.command()(sentences)
    return (
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options).stdout
    )


def test_a_wrapped_windows_file(tmp_path):
    text = "O Sr. Lima não saiu de casa\r\nna região. Às seis choveu.\r\n"
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    lines = run(tmp_path / "a.txt", "--lang", "pt").splitlines()
    assert lines == ["O Sr. Lima não saiu de casa na região.", "Às seis choveu."]


def test_standard_input_with_rules(tmp_path):
    (tmp_path / "rules.txt").write_text("kpt")
    options = ["--method", "regex", "--rules", tmp_path / "rules.txt"]
    assert run("-", *options, input="Kpt. Nemo left. We stayed.") == "Kpt. Nemo left.\nWe stayed.\n"


def test_blank_input():
    assert run("-", input=" \n\n") == ""
