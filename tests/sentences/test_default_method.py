import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in LINES], ids=lambda case: case["kind"]
)
def test_cases(senter, case):
    doc = senter(case["lang"])(case["text"])
    assert [sentence.text.strip() for sentence in doc.sents] == case["sentences"]


@pytest.mark.parametrize(
    "text",
    [
        "Annual report\n|The firm grew last year. |Profits doubled.",
        "He said that he would meet\nPresident Obama in Washington on\nTuesday. |No date\nwas set.",
        "The vote was postponed until the spring of\n2003. |Nobody minded the delay\n- he said.",
        "# Setup\n|Install the tool\n|## Use\n|run it daily",
        "Title\n=====\n|Some text follows here.",
        "Shopping list:\n|* eggs\n|* milk and\n  honey\n|* bread",
        "Options:\n|(a) stay home\n|(b) go out",
        "Options:\n|i. stay home\n|ii. go out",
        "1. Preheat the oven |2. Grease the tin",
        "• Red wine |• White wine",
        "One\r\n\r\n|two\n \t\n|three\f|four",
        "\n\n  It began. \n\n|It ended.\n",
    ],
)
def test_layout(senter, marked, text):
    assert marked(senter("en"), text) == text


@pytest.mark.parametrize(
    "text",
    [
        'he said . |" next one , " she said . |" it is over . " |then they left .',
        "he said : ' it is fine . |' we will win . ' |the club declined to comment .",
        '" is it safe ? " he asked . |mr . smith said no .',
        "the players ' union met . |' we are done , ' it said .",
        "(CNN)Never before has it rained so much. |People fled.",
        "LONDON, England (CNN) -- Police arrested a man. |He is 30.",
        '"Where are you?" Tom asked. |"Here!" she shouted.',
        "The U.S. Army and the U.N. Security Council met. |It rained.",
        "The judge wrote that the law . . . does not apply. |We agree.",
        "It was founded in 1900.[1] |It closed.",
    ],
)
def test_news(senter, marked, text):
    assert marked(senter("en"), text) == text


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("(CNN)Never", ["(", "CNN", ")", "Never"]),
        ("2014.Critics", ["2014", ".", "Critics"]),
        ("it?Yes", ["it", "?", "Yes"]),
        ("U.S.They", ["U.S.", "They"]),
        ("www.example.org/A.Html", ["www.example.org/A.Html"]),
        ("don't", ["do", "n't"]),
    ],
)
def test_tokens(senter, text, tokens):
    assert [token.text for token in senter("en").make_doc(text)] == tokens


@pytest.mark.parametrize("unit", ["!", "a", "1.", "'s", ":.@(?"])
def test_a_long_run_is_cut_before_the_quadratic_rules_see_it(senter, unit):
    text = unit * (100_000 // len(unit))
    doc = senter("en")(text)
    assert doc.text == text
    assert max(map(len, doc)) <= 256
    assert len(doc) < 1000
