import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_unitsum.units.schemes import get_scheme

ODD_TEXTS = {
    "one word": "Hello",
    "whitespace": "  The\t\tferry \n\n\n left.   \u00a0 It \r\n came back.\n\n",
    "control characters": "The\x00 ferry, \x07 a boat, left\x1b us.\x0c It \x7f came back.",
    "zero width": "\u200b The fer\u200dry, \u200b \ufeff a boat, left the \u2060 harbour. \u200b",
    "only zero width": "\u200b\u200c",
    "long sentence": "The ferry left, and " + "the tide rose and " * 750 + "it came back.",
    "long token": f"The key, {'x' * 20_000}, was lost in the harbour.",
    "cut off": "Rescuers reached the village, where homes had been buried in mud,",
    "punctuation": "!" * 30_000,
    "mixed punctuation": "It left " + "(\"'[,;-" * 3_000,
    "chinese": "渡轮今天早上离开了港口。它在晚上回来了。" * 60,
    "russian": "Паром, который построили в 1931 году, ушёл утром. Он вернулся вечером.",
    "emoji": "🙂 🚢 🙂",
    "special tokens": "The [SEP] ferry, a [CLS] boat, left the [MASK] harbour.",
}


@pytest.fixture(params=["safe", "paper", "sentence"])
def any_scheme(request, nlp, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("unitsum_units"), "scheme", get_scheme(request.param))
    return nlp


def letters(text):
    return re.findall(r"[^\W_]+", text.lower())


def check(doc):
    """The invariants of the units, and of a summary at any length."""
    covered = [token.i for span in doc.spans["units"] for token in span if not token.is_space]
    assert covered == [token.i for token in doc if not token.is_space]
    assert all(span.label_ and 0 <= span._.salience <= 1 for span in doc.spans["units"])
    assert bool(doc._.summary.strip()) == bool(doc.text.strip())
    assert str(doc._.summarize()) == doc._.summary
    assert "".join(str(doc._.summarize(ratio=1)).split()) == "".join(doc.text.split())


@pytest.mark.parametrize("text", ["", " ", "\n\n\t \r\n"])
def test_blank_text(nlp, text):
    doc = nlp(text)
    assert doc._.summary == str(doc._.summarize(words=5)) == str(doc._.summarize(ratio=1)) == ""
    assert len(doc.spans["units"]) == len(doc.spans["summary"]) == 0


@pytest.mark.parametrize("kind", ODD_TEXTS)
def test_odd_text(any_scheme, kind):
    check(any_scheme(ODD_TEXTS[kind]))


def test_layout_does_not_change_the_summary(nlp, article):
    wrapped = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in article.split("\n\n"))
    forms = [
        wrapped,
        f"\ufeff{article}",
        article.replace("\n", "\r\n"),
        article.replace(" ", "\xa0"),
    ]
    assert {doc._.summary for doc in nlp.pipe(forms)} == {nlp(article)._.summary}


def test_every_word_limit(any_scheme, article):
    doc = any_scheme(article)
    before = doc.to_bytes()
    shortest = len(str(doc._.summarize(words=1)).split())
    for limit in range(1, len(article.split()) + 1, 3):
        summary = doc._.summarize(words=limit)
        assert 0 < len(str(summary).split()) <= max(limit, shortest)
        source = iter(letters(article))
        assert all(word in source for word in letters(str(summary)))
        starts = {span.start for span in summary.spans}
        assert all(link.start in starts for span in summary.spans for link in span._.depends_on)
    assert doc.to_bytes() == before


def test_sentence_counts(any_scheme, article):
    doc = any_scheme(article)
    total = len(list(doc.sents))
    for count in (1, 2, 3, 7, total, total + 5):
        assert len(str(doc._.summarize(sentences=count)).splitlines()) == min(count, total)


def test_ratio_is_nearly_filled(nlp, article):
    doc = nlp(article)
    for ratio in (0.3, 0.5, 0.8):
        assert (
            0.8 * ratio
            < len(str(doc._.summarize(ratio=ratio)).split()) / len(article.split())
            <= ratio
        )


def test_the_last_page_can_be_chosen(nlp, stories):
    filler = "".join(f"Row {i} of the table was left blank. " for i in range(300))
    summary = nlp(f"{filler}\n\n{stories[1].text}")._.summarize(words=60)
    assert "frog" in str(summary)


@pytest.mark.parametrize(
    "length",
    [{"words": 0}, {"words": 2.5}, {"sentences": -1}, {"ratio": 0}, {"ratio": 30}, {"words": "9"}],
)
def test_bad_lengths(nlp, length):
    with pytest.raises(ValueError, match=next(iter(length))):
        nlp("The ferry left.")._.summarize(**length)


def test_one_length_at_a_time(nlp):
    with pytest.raises(ValueError, match="only one"):
        nlp("The ferry left.")._.summarize(words=5, ratio=0.5)


PARTS = [*"\"'“”()[],.;:?—\n ", "--", " and ", " which ", " He ", " the ferry ", " left ", "(CNN)"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=30), st.integers(1, 12))
def test_jumbled_text(nlp, parts, limit):
    doc = nlp("".join(parts))
    check(doc)
    shortest = len(str(doc._.summarize(words=1)).split())
    assert len(str(doc._.summarize(words=limit)).split()) <= max(limit, shortest)
