import os
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

from spacy_unitsum.runtime.encoder import fast_encoder

SIZES = {"vocab_size": 99, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
SEQUENCES = [np.arange(3, 3 + length) for length in (5, 90, 1, 60, 90, 33)]


def build(kind):
    torch.manual_seed(0)
    if kind == "bart":
        config = transformers.BartConfig(
            **SIZES, encoder_ffn_dim=64, decoder_layers=1, init_std=0.2
        )
        return transformers.BartModel(config).encoder.eval()
    config = transformers.AutoConfig.for_model(kind, **SIZES, initializer_range=0.2)
    return transformers.AutoModel.from_config(config).eval()


@torch.no_grad()
def error(encoder):
    fast = torch.cat(fast_encoder(encoder).start(SEQUENCES)())
    plain = torch.cat([encoder(torch.tensor(ids)[None])[0][0] for ids in SEQUENCES])
    return (fast - plain).norm() / plain.norm()


@pytest.mark.parametrize("kind", ["bert", "roberta", "bart"])
def test_int8_follows_pytorch_also_after_training(kind):
    encoder = build(kind)
    assert error(encoder) < 0.1
    for weight in encoder.parameters():
        weight.data += 0.1 * torch.randn_like(weight)
    assert error(encoder) < 0.1


def test_other_encoders_take_the_plain_path():
    assert fast_encoder(build("distilbert")) is None


def test_the_shipped_pipeline_agrees_with_its_plain_path(nlp, stories, article, monkeypatch):
    texts = [article, *(story.text for story in stories)]
    fast = list(nlp.pipe(texts))
    for name in ("unitsum_units", "unitsum_extractor"):
        monkeypatch.setattr(nlp.get_pipe(name), "fast", False)
    plain = list(nlp.pipe(texts))
    ours, theirs = (
        np.concatenate([doc.spans["units"].attrs["scores"]["unigram"] for doc in docs])
        for docs in (fast, plain)
    )
    assert 0 < np.abs(ours - theirs).mean() < 0.02
    assert np.mean([a._.summary == b._.summary for a, b in zip(fast, plain, strict=True)]) >= 0.5


def test_scores_depend_on_neither_batch_nor_threads(nlp, stories, article):
    texts, threads = [article, *(story.text for story in stories)], torch.get_num_threads()
    results = []
    for count, size in [(1, 1), (3, 4)]:
        torch.set_num_threads(count)
        results.append([doc.spans["units"].attrs for doc in nlp.pipe(texts, batch_size=size)])
        assert torch.get_num_threads() == count
    torch.set_num_threads(threads)
    assert results[0] == results[1]


def test_the_runtime_loads_with_its_telemetry_off():
    script = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)
sys.meta_path.insert(0, Watch())
import spacy
spacy.load("spacy_unitsum")("The ferry left.")
"""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", script], env=clean).strip() == b"1"
