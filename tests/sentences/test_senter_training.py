from random import Random

import numpy
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example

from spacy_unitsum.corpora.sentence_docs import convert
from spacy_unitsum.corpora.sentence_files import read_documents
from spacy_unitsum.evaluation.sentences import pipeline_splitter, score
from spacy_unitsum.sentences.starts import gold_starts, score_starts
from spacy_unitsum.sentences.variations import RATES, Variations

SMALL = {"training.max_steps": 80, "training.eval_frequency": 79, "corpora.train.longest": 4}


@pytest.mark.parametrize(
    ("method", "overrides"), [("default", SMALL), ("mxterminator", {}), ("satz", {})]
)
def test_spacy_train_fits_a_file_of_lines(root, tmp_path, method, overrides):
    source, corpus = root / "assets" / "sentences-train.txt", tmp_path / "train.spacy"
    convert("en", [source], corpus)
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    train(root / "configs" / f"senter_{method}.cfg", tmp_path, overrides=paths | overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert score(pipeline_splitter(nlp), read_documents(source)).fscore > 0.93
    assert len(nlp.make_doc("2014.Critics")) == 3


@pytest.mark.parametrize("name", ["MxTerminator", "Satz"])
def test_a_corpus_without_both_classes(name):
    nlp = spacy.blank("en")
    nlp.add_pipe("unitsum_senter", config={"model": {"@architectures": f"unitsum.{name}Senter.v1"}})
    doc = Doc(nlp.vocab, words=["Go.", "Stop."], sent_starts=[True, True])
    with pytest.raises(ValueError, match="Train on more text"):
        nlp.initialize(lambda: [Example(doc, doc)])


def test_gold_from_other_tokens_with_gaps():
    vocab = spacy.blank("en").vocab
    predicted = Doc(vocab, words=["a", ".", "\n", "b", "c"])
    reference = Doc(vocab, words=["a.", "b", "c"], sent_starts=[True, True, None])
    truth = gold_starts(Example(predicted, reference))
    numpy.testing.assert_array_equal(truth, [1, numpy.nan, numpy.nan, 1, numpy.nan])


def test_the_first_start_is_not_scored():
    vocab = spacy.blank("en").vocab
    predicted = Doc(vocab, words=list("abc"), sent_starts=[True, True, True])
    reference = Doc(vocab, words=list("abc"), sent_starts=[True, False, True])
    scores = score_starts([Example(predicted, reference)])
    assert (scores["starts_p"], scores["starts_r"]) == pytest.approx((0.5, 1))


@pytest.mark.parametrize("name", RATES)
def test_each_variation_changes_a_passage_and_keeps_its_sentences(name):
    passage = ["We met Ann in the old town hall. ", '"It is cold," she said.\n\n', "We left Rome."]
    vary = Variations(spacy.blank("en"), Random(0), "".join(passage), {})
    varied = [getattr(vary, name)(passage) for _ in range(30)]
    assert any(other != passage for other in varied)
    assert all(len(other) == 3 and "cold" in other[1].lower() for other in varied)
