import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

import spacy_unitsum
from spacy_unitsum.extractor.labels import label
from spacy_unitsum.loading import COMPONENTS, SUMMARIZER


def state(doc):
    units = [(s.start_char, s.end_char, s.label_, s._.salience) for s in doc.spans["units"]]
    return doc._.summary, str(doc._.summarize(words=25)), units


def test_pipe_equals_one_call_at_a_time(nlp, stories, article):
    texts = [article, "", *(story.text for story in stories), "Hello"]
    assert [doc._.summary for doc in nlp.pipe(texts)] == [nlp(text)._.summary for text in texts]


def test_two_processes_after_the_parent_has_run(root):
    script = """
import sys, spacy, torch
torch.set_num_threads(2)
nlp = spacy.load("spacy_unitsum")
texts = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")
expected = [nlp(text)._.summary for text in texts]
assert [doc._.summary for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == expected
"""
    command = [sys.executable, "-c", script, root / "assets" / "article.txt"]
    assert subprocess.run(command, timeout=240).returncode == 0


def test_pipeline_pickles_for_spawned_processes(nlp, article):
    assert state(pickle.loads(pickle.dumps(nlp))(article)) == state(nlp(article))


def test_to_disk_keeps_results_and_size(nlp, article, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    assert state(spacy.load(tmp_path / "saved")(article)) == state(nlp(article))
    for name in COMPONENTS[1:]:
        saved, shipped = (
            p / name / "weights.safetensors" for p in (tmp_path / "saved", SUMMARIZER)
        )
        assert saved.stat().st_size == shipped.stat().st_size < 30e6


def test_to_bytes(nlp, article):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert state(copy(article)) == state(nlp(article))


def test_docs_survive_docbin_and_bytes(nlp, article):
    doc = nlp(article)
    (from_bin,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    assert state(from_bin) == state(doc)
    assert state(Doc(Vocab()).from_bytes(doc.to_bytes())) == state(doc)
    assert state(doc.copy()) == state(doc)


def test_saved_docs_need_only_the_import(nlp, article, tmp_path):
    doc = nlp(article)
    DocBin(docs=[doc]).to_disk(tmp_path / "docs.spacy")
    script = """
import sys, spacy_unitsum
from spacy.tokens import DocBin
from spacy.vocab import Vocab
(doc,) = DocBin().from_disk(sys.argv[1]).get_docs(Vocab())
print(ascii(str(doc._.summarize(sentences=2))))
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "docs.spacy"])
    assert output.decode().strip() == ascii(str(doc._.summarize(sentences=2)))


def test_no_tensors_stay(nlp, article):
    doc = nlp(article)
    assert doc.tensor.size == 0
    assert not doc.user_data


def test_source(nlp, article):
    other = spacy.blank("en")
    for name in COMPONENTS:
        other.add_pipe(name, source=nlp)
    assert other(article)._.summary == nlp(article)._.summary


def test_load_time_overrides_last_through_a_save(article, tmp_path):
    selector = {"@misc": "unitsum.paper_selector.v1", "words": 30}
    config = {
        "components.unitsum_units.scheme": "paper",
        "components.unitsum_extractor.selector": selector,
    }
    spacy.load("spacy_unitsum", config=config).to_disk(tmp_path / "paper")
    doc = spacy.load(tmp_path / "paper")(article)
    assert "SBAR" in {span.label_ for span in doc.spans["units"]}
    ranked = sorted(doc.spans["units"], key=lambda span: -span._.salience)
    chosen = list(doc.spans["summary"])
    assert {span.start for span in chosen} == {span.start for span in ranked[: len(chosen)]}
    assert len(doc._.summary.split()) >= 30


def test_add_to_leaves_a_parser_and_a_transformer_alone(article, tiny_encoder):
    own = spacy.blank("en")
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 16, "stride": 16}
    own.add_pipe("transformer", config={"model": {"name": tiny_encoder, "get_spans": spans}})
    own.add_pipe("parser")
    annotation = {"heads": [1, 1], "deps": ["nsubj", "ROOT"]}
    own.initialize(lambda: [Example.from_dict(own.make_doc("She left"), annotation)])

    def annotations(doc):
        tokens = [(t.text, t.head.i, t.dep_, t.tag_, t.is_sent_start) for t in doc]
        return tokens, doc._.trf_data.tensors[0].tolist()

    before = annotations(own(article))
    doc = spacy_unitsum.add_to(own)(article)
    assert own.pipe_names == ["transformer", "parser", *COMPONENTS]
    assert annotations(doc) == before
    assert doc._.summary


def test_add_to_skips_what_is_there_and_takes_overrides(article):
    own = spacy_unitsum.load_senter("en", "regex")
    spacy_unitsum.add_to(own, config={"components.unitsum_units.scheme": "sentence"})
    assert own.pipe_names == list(COMPONENTS)
    doc = own(article)
    assert len(doc.spans["units"]) == len(list(doc.sents))


def test_spacy_evaluate(nlp, stories, tmp_path):
    from spacy.cli.evaluate import evaluate

    docs = [label(nlp(story.text), story.summary) for story in stories]
    DocBin(docs=docs).to_disk(tmp_path / "dev.spacy")
    scores = evaluate("spacy_unitsum", tmp_path / "dev.spacy", per_component=True)
    assert 0.3 < scores["unitsum_extractor"]["rouge1"] < 1


@pytest.mark.parametrize(
    ("names", "mend"),
    [
        (["unitsum_units"], "Put unitsum_senter before unitsum_units"),
        (["unitsum_senter", "unitsum_extractor"], "Put unitsum_units before unitsum_extractor"),
    ],
)
def test_components_out_of_order(nlp, names, mend):
    with nlp.select_pipes(enable=names), pytest.raises(ValueError, match=mend):
        nlp("The ferry left. It came back.")


def test_other_mistakes_say_what_to_do(nlp):
    with pytest.raises(ValueError, match=r"nlp\.max_length"):
        nlp("a" * (nlp.max_length + 1))
    with pytest.raises(ValueError, match="add_to"):
        _ = spacy.blank("en")("Hello there.")._.summary
    with pytest.raises(ValueError, match='"safe", "paper" or "sentence"'):
        spacy.blank("en").add_pipe("unitsum_units", config={"scheme": "clauses"})
    untrained = spacy.blank("en")
    untrained.add_pipe("sentencizer")
    untrained.add_pipe("unitsum_units", config={"scheme": "sentence"})
    untrained.add_pipe("unitsum_extractor")
    with pytest.raises(ValueError, match="has no weights"):
        untrained("Hello there.")


def test_a_doc_saved_in_format_1_opens(root):
    (doc,) = DocBin().from_disk(root / "tests" / "data" / "format-1.spacy").get_docs(Vocab())
    assert str(doc._.summarize(words=6)) == "The bridge will close in May."
    assert [(span.label_, span._.optional) for span in doc.spans["units"]] == [
        ("NEEDED", False),
        ("RELATIVE", True),
        ("NEEDED", False),
    ]
    assert doc._.summary == str(doc._.summarize())
