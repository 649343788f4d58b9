import re
import shlex
import shutil
import sys

import pytest

from spacy_unitsum import cli


@pytest.fixture
def examples(root, tmp_path, monkeypatch):
    shutil.copytree(
        root / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("downloads")
    )
    monkeypatch.chdir(tmp_path)
    return lambda page, kind: re.findall(
        rf"```{kind}\n(.*?)```", (root / page).read_text("utf-8"), re.S
    )


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md", "docs/command.md"])
def test_python_examples_run(examples, page, capsys):
    exec("\n".join(examples(page, "python")), {})
    assert "bridge" in capsys.readouterr().out


@pytest.mark.parametrize("page", ["README.md", "docs/command.md"])
def test_commands_run(examples, page, monkeypatch, capsys):
    for line in re.findall("^unitsum .*", "".join(examples(page, "sh")), re.M):
        monkeypatch.setattr(sys, "argv", shlex.split(line, comments=True))
        with pytest.raises(SystemExit, match=r"^0$"):
            cli.main()
    assert "bridge" in capsys.readouterr().out


def test_links_lead_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page.name, link)
