import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent.parent / "data").glob("meaning*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_meaning_at_every_word_limit(nlp, case):
    doc = nlp(case["text"])
    limits = range(1, len(case["text"].split()) + 1)
    summaries = {str(doc._.summarize(words=limit)).lower() for limit in limits}
    if "if" in case:
        assert case["if"].lower() in case["text"].lower()
        assert not [
            s for s in summaries if case["if"].lower() in s and case["then"].lower() not in s
        ]
    else:
        assert [s for s in summaries if case["keep"].lower() in s and case["drop"].lower() not in s]
