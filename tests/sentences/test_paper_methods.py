import numpy
import pytest
import spacy

from spacy_unitsum.corpora.sentence_docs import make_docs
from spacy_unitsum.corpora.sentence_files import Document, Sentence
from spacy_unitsum.loading import load_senter
from spacy_unitsum.sentences.paper.descriptors import CATEGORIES, build_lexicon, describe


def test_period_splits_at_every_full_stop_and_nowhere_else(senter, marked):
    text = "Dr. |Hale left. |Why? Nobody knows."
    assert marked(senter("en", "period"), text) == text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "It was 2003. |Dr. Lee paid US$ 50.25 for it."),
        ("en", "He left (that night.) |She stayed."),
        ("en", "He waited . . . |Nothing came... |It rained."),
        ("en", "See www.example.org or write to a.b@example.org. |We reply."),
        ("en", "She said no. |Room no. 5 was free."),
        ("en", '"Why?" she asked.|He knew.'),
        ("pt", "O Sr. Lima leu a pág. 6 (naquela noite). |Às seis saiu."),
    ],
)
def test_regex(senter, marked, lang, text):
    assert marked(senter(lang, "regex"), text) == text


@pytest.mark.parametrize("method", ["mxterminator", "satz"])
@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Mr. Lee paid $3.50 for it. |He left at noon. |Did she stay? |Nobody knows."),
        ("pt", "A região é agrícola. |É o caso de J. Silva, que pagou 1.250 reais. |Ele saiu."),
    ],
)
def test_shipped_learners(senter, marked, method, lang, text):
    assert marked(senter(lang, method), text) == text


@pytest.mark.parametrize("method", ["regex", "default"])
def test_added_rules_apply_and_are_saved(marked, tmp_path, method):
    text = "We thanked the kpt. Nemo and his crew. |They left."
    rules = tmp_path / "rules.txt"
    rules.write_bytes(b"\xef\xbb\xbf# Ranks\r\n\r\n[Before a word]\r\nkpt.\r\n")
    nlp = load_senter("en", method)
    assert marked(nlp, text) != text
    nlp.get_pipe("unitsum_senter").add_rules(rules)
    nlp.to_disk(tmp_path / "saved")
    rules.unlink()
    assert marked(spacy.load(tmp_path / "saved"), text) == text


@pytest.mark.parametrize(
    ("method", "rules", "message"),
    [
        ("regex", "ok\n(bad", "line 2.*not a regular expression"),
        ("regex", "[titles]", "line 1: unknown section"),
        ("satz", "ok", "Only the regex and default"),
    ],
)
def test_bad_rules(senter, tmp_path, method, rules, message):
    (tmp_path / "rules.txt").write_text(rules)
    with pytest.raises(ValueError, match=message):
        senter("en", method).get_pipe("unitsum_senter").add_rules(tmp_path / "rules.txt")


def test_descriptor_arrays():
    sentence = Sentence("A região do sr. Lima.", tags={"região": "N", "do": "PREP+ART"})
    lexicon = build_lexicon(make_docs(spacy.blank("pt"), [Document("", [sentence] * 2)]))

    def shares(word, dotted=False):
        array = describe(word, dotted, lexicon)
        return {CATEGORIES[i]: round(float(array[i]), 2) for i in numpy.flatnonzero(array)}

    assert len(CATEGORIES) == 18
    assert shares("região") == shares("regia\u0303o") == {"noun": 1}
    assert shares("Região") == {"noun": 0.5, "proper noun": 0.5}
    assert shares("do") == {"preposition": 1}
    assert shares("sr", dotted=True) == {"abbreviation": 1}
    assert shares("1.250") == {"number": 1}
    assert shares("Ávila")["proper noun"] == 0.9
