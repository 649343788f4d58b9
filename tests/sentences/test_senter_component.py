import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_unitsum.loading import load_senter

METHODS = ["default", "period", "regex", "mxterminator", "satz"]
TEXTS = ['He said . " go', "", 'It rained. " We left.\n\n- one\n- two', " \n", "Hi", "1. A. 2"]
PIECES = [
    *"\"'.!?()-•#:,“”=",
    " ",
    " ",
    "\n",
    "\n\n",
    "\u200b",
    "\x00",
    "Mr.",
    "The",
    "a",
    "1",
    "é",
]


def starts(doc):
    return [token.is_sent_start for token in doc]


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), max_size=4))
def test_any_text_alone_or_in_a_batch(senter, method, texts):
    nlp = senter("en", method)
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert "".join(sentence.text_with_ws for sentence in doc.sents) == text
        assert not any(token.is_space and token.is_sent_start for token in doc[1:])
        assert starts(doc) == starts(nlp(text))
        assert doc.tensor.size == 0


@pytest.mark.parametrize("method", METHODS)
def test_round_trips(senter, method, tmp_path):
    nlp = senter("en", method)
    nlp.to_disk(tmp_path)
    blank = spacy.blank("en").from_config(nlp.config)
    copies = [
        spacy.load(tmp_path),
        blank.from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ]
    for copy in copies:
        assert copy.pipeline[0][1].model.to_bytes() == nlp.pipeline[0][1].model.to_bytes()
        assert list(map(starts, copy.pipe(TEXTS))) == list(map(starts, nlp.pipe(TEXTS)))


def test_two_processes(senter):
    nlp = senter("en")
    assert list(map(starts, nlp.pipe(TEXTS, n_process=2))) == list(map(starts, nlp.pipe(TEXTS)))


def test_boundaries_that_are_set_stay(senter):
    nlp = senter("en")
    doc = nlp.make_doc("It rained. We left home. They stayed.")
    doc[3].is_sent_start, doc[5].is_sent_start = False, True
    assert [s.text for s in nlp(doc).sents] == ["It rained. We left", "home.", "They stayed."]


def test_a_start_set_on_whitespace_is_not_doubled(senter):
    nlp = senter("en")
    doc = nlp.make_doc("It rained.\n\nWe left.")
    doc[3].is_sent_start = True
    assert [s.text for s in nlp(doc).sents] == ["It rained.", "\n\nWe left."]


def test_a_parsed_doc_is_unchanged(senter):
    nlp = senter("en")
    words = ["It", "rained", ".", "We", "left"]
    doc = Doc(nlp.vocab, words=words, heads=[1, 1, 1, 4, 1], deps=["a", "ROOT", "b", "a", "c"])
    before = doc.to_bytes()
    assert nlp(doc).to_bytes() == before


def test_sourced_onto_a_users_tokens(senter):
    nlp = spacy.blank("en")
    nlp.add_pipe("unitsum_senter", source=senter("en"))
    doc = nlp(Doc(nlp.vocab, words=["Mr.", "Lee", "left", "early.", "We", "stayed."]))
    assert [s.text for s in doc.sents] == ["Mr. Lee left early.", "We stayed."]


@pytest.mark.parametrize("name", ["Default", "MxTerminator", "Satz"])
def test_untrained(name):
    nlp = spacy.blank("en")
    nlp.add_pipe("unitsum_senter", config={"model": {"@architectures": f"unitsum.{name}Senter.v1"}})
    with pytest.raises(ValueError, match=r"not trained.*load_senter"):
        nlp("It rained. We left.")


@pytest.mark.parametrize(("lang", "method"), [("de", "default"), ("en", "punkt")])
def test_unknown_splitter(lang, method):
    with pytest.raises(ValueError, match=r"en, pt and a method from default, mxterminator"):
        load_senter(lang, method)
