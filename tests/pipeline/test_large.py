"""The large pipeline's way of loading, with a tiny BART in the place of the real one."""

import os
import shutil
import subprocess
import sys

import pytest
import spacy
import torch
from transformers import AutoTokenizer, BartConfig, BartModel

import spacy_unitsum
from spacy_unitsum import loading
from spacy_unitsum.corpora.labelling import label_stories
from spacy_unitsum.encoders import load_weights
from spacy_unitsum.extractor import component
from spacy_unitsum.extractor.corpus import labelled_stories
from spacy_unitsum.extractor.labels import loss
from spacy_unitsum.extractor.reading import Reading
from spacy_unitsum.training.assembly import assemble, save_extractor_alone
from spacy_unitsum.training.extractor import train_extractor
from spacy_unitsum.training.teaching import teach


def tiny_bart(folder, tokenizer_folder, seed):
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder)
    sizes = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32}
    config = BartConfig(vocab_size=len(tokenizer), d_model=32, max_position_embeddings=64, **sizes)
    BartModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def work(root, stories, tiny_encoder, tmp_path_factory):
    work = tmp_path_factory.mktemp("large")
    corpus = str(work / "corpus")
    label_stories(
        stories, work / "corpus", senter="spacy_unitsum", parser=None, schemes=["safe"], orders=[1]
    )
    overrides = {
        "components.unitsum_extractor.model.encoder.name": str(
            tiny_bart(work / "bart", tiny_encoder, 0)
        ),
        **{"paths.train": corpus, "paths.dev": corpus, "paths.cache": str(work / "cache")},
        **{"run.steps": 3, "training.eval_frequency": 2},
    }
    train_extractor(root / "configs" / "extractor_large.cfg", work, -1, overrides)
    small = loading.SUMMARIZER
    selector = {"@misc": "unitsum.overlap_selector.v1"}
    nlp = assemble(small, small / "unitsum_units", work / "model-last", selector, work / "corpus")
    save_extractor_alone(nlp, work / "shipped")
    return work


@pytest.fixture
def large(work, monkeypatch):
    monkeypatch.setattr(loading, "LARGE", work / "shipped")
    return lambda **options: spacy_unitsum.load(size="large", **options)


def test_only_the_head_is_saved_and_only_training_texts_are_cached(large, work, stories, article):
    state = load_weights(work / "shipped" / "unitsum_extractor")
    assert {name.split(".")[0] for name in state} == {"head", "encoder_sample"}
    assert large()(article)._.summary
    assert len(list((work / "cache").iterdir())) == len(stories)


def test_a_student_is_drawn_toward_its_teacher(work, tmp_path):
    teach(work / "model-last", work / "corpus", tmp_path, work / "cache")
    nlp = spacy.load(work / "model-last")
    model = nlp.get_pipe("unitsum_extractor").model

    def pull_on_the_teachers_own_answer(folder):
        doc = next(labelled_stories(folder)(nlp)).reference
        reading = Reading.of(doc)
        answer = model.predict([reading])[0]["bigram"].requires_grad_()
        logits = {"salience": torch.zeros(len(reading.units)), "bigram": answer}
        return torch.autograd.grad(loss(logits, doc, reading), answer)[0]

    taught, plain = map(pull_on_the_teachers_own_answer, (tmp_path, work / "corpus"))
    assert plain.abs().min() > 0.01
    assert torch.allclose(taught, 0.3 * plain, atol=0.003)


def test_the_encoder_comes_from_a_named_folder(large, work, article, tmp_path):
    nlp = large(encoder=shutil.copytree(work / "bart", tmp_path / "copy"))
    assert nlp.pipe_names == list(loading.COMPONENTS)
    nlp.to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")(article)._.summary == large()(article)._.summary
    assert nlp("")._.summary == ""


def test_the_shipped_extractor_has_its_share_and_is_saved_too(large, nlp, article, monkeypatch):
    def salience(pipeline):
        doc = pipeline(article)
        return [unit._.salience for unit in doc.spans["units"]]

    whole = {"components.unitsum_extractor.partner_share": 1.0}
    saved, other = large(config=whole).get_pipe("unitsum_extractor").to_bytes(), large(config=whole)
    assert salience(large()) != salience(nlp)
    monkeypatch.setattr(component, "_SHIPPED", None)
    other.get_pipe("unitsum_extractor").from_bytes(saved)
    assert salience(other) == salience(nlp)


def test_the_plain_path_gives_the_same_scores(large, article):
    fast, plain = (large(config={"components.unitsum_extractor.fast": f}) for f in (True, False))
    scores = [[u._.salience for u in doc.spans["units"]] for doc in (fast(article), plain(article))]
    assert scores[0] == pytest.approx(scores[1], abs=0.01)


def test_a_wrong_encoder_is_refused(large, tiny_encoder, tmp_path):
    with pytest.raises(ValueError, match="holds no encoder"):
        large(encoder=tmp_path)
    with pytest.raises(ValueError, match="neither a folder"):
        large(encoder=tmp_path / "missing")
    with pytest.raises(ValueError, match="not the encoder that"):
        large(encoder=tiny_bart(tmp_path, tiny_encoder, 1))
    with pytest.raises(ValueError, match="small or large"):
        spacy_unitsum.load(size="huge")


def test_offline_the_error_says_what_to_fetch(tmp_path):
    command = [sys.executable, "-c", "import spacy_unitsum; spacy_unitsum.load(size='large')"]
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    error = subprocess.run(command, env=offline, capture_output=True, text=True).stderr
    assert "https://huggingface.co/facebook/bart-large-cnn/tree/" in error.splitlines()[-1]
