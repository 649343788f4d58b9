import re

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md"])
def test_python_examples_run(root, page, monkeypatch, capsys):
    monkeypatch.chdir(root)
    examples = re.findall(r"```python\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.S)
    exec("\n".join(examples), {})
    assert "bridge" in capsys.readouterr().out
