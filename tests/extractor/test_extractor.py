from types import SimpleNamespace

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from spacy.training import Example
from tokenizers import ByteLevelBPETokenizer

from spacy_unitsum.evaluation.plain_oracle import plain_oracle
from spacy_unitsum.extractor.labels import label
from spacy_unitsum.extractor.model import network
from spacy_unitsum.extractor.oracle import oracle
from spacy_unitsum.extractor.reading import Reading
from spacy_unitsum.extractor.rouge import METRICS, rouge
from spacy_unitsum.extractor.windows import make_windows
from spacy_unitsum.pieces import split_evenly_spaced
from spacy_unitsum.training.length import fit_length
from spacy_unitsum.weights import dump_weights, parse_weights, round_weights


def untrained(encoder, head="overlap", selector="paper"):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("unitsum_units", config={"scheme": "paper_sentence"})
    config = {
        "model": {
            "encoder": {"name": encoder, "mark_sentences": head == "paper"},
            "head": {"@misc": f"unitsum.{head}_head.v1", "hidden_width": 32, "dropout": 0.0},
        },
        "selector": {"@misc": f"unitsum.{selector}_selector.v1"},
    }
    nlp.add_pipe("unitsum_extractor", config=config)
    return nlp


@pytest.mark.parametrize(("head", "selector"), [("paper", "paper"), ("phrase", "overlap")])
def test_overfits_saves_and_reloads(tiny_encoder, stories, tmp_path, head, selector):
    spacy.util.fix_random_seed(0)
    nlp = untrained(tiny_encoder, head, selector)
    with nlp.select_pipes(disable="unitsum_extractor"):
        docs = [nlp(story.text) for story in stories[::2]]
    # The last sentence lies past the encoder's 64 pieces, and no prior on position finds it.
    wanted = [doc.spans["units"][-1].text for doc in docs]
    examples = [
        Example(nlp.make_doc(d.text), label(d, w)) for d, w in zip(docs, wanted, strict=True)
    ]
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.003
    before = nlp.get_pipe("unitsum_extractor").to_bytes()
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    assert nlp.get_pipe("unitsum_extractor").to_bytes() != before
    nlp.to_disk(tmp_path / "saved")
    for pipeline in (nlp, spacy.load(tmp_path / "saved")):
        assert [str(pipeline(doc.text)._.summarize(sentences=1)) for doc in docs] == wanted


def test_training_mistakes_name_the_mend(tiny_encoder):
    nlp = untrained(tiny_encoder, head="paper", selector="overlap")
    nlp.initialize()
    with pytest.raises(ValueError, match="no reference summary"):
        nlp.update([Example.from_dict(nlp.make_doc("The ferry left."), {})])
    with pytest.raises(ValueError, match=r"unitsum\.paper_selector\.v1"):
        nlp("The ferry left.")


@pytest.mark.parametrize("orders", [(2,), (1, 2)])
def test_oracle_equals_the_same_search_through_rouge_score(nlp, stories, orders):
    for story in stories:
        task = (Reading.of(nlp(story.text)), story.summary, orders)
        assert oracle(*task) == plain_oracle(*task) != []


def test_rouge_is_that_of_rouge_score(stories):
    story = stories[0]
    assert rouge(story.summary, story.text) == RougeScorer(METRICS, True).score(
        story.summary, story.text
    )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40), max_size=12), st.integers(3, 30), st.booleans())
def test_windows_hold_every_piece_once(lengths, size, mark_sentences):
    ids = np.arange(sum(lengths))
    starts = np.cumsum([0, *lengths])[:-1].tolist()
    windows = make_windows(ids, starts, size, ([-1], [-2]), mark_sentences)
    assert [i for window in windows for i in window.ids[window.kept]] == ids.tolist()
    assert all(len(w.ids) <= size and (w.ids[0], w.ids[-1]) == (-1, -2) for w in windows)


def test_line_ends_do_not_change_a_byte_level_tokenizers_pieces():
    backend = ByteLevelBPETokenizer(trim_offsets=True)
    backend.train_from_iterator(["The ferry left. It sank."] * 2, show_progress=False)
    tokenizer = SimpleNamespace(backend_tokenizer=backend._tokenizer)
    texts = ["The ferry left. It sank.", " The\nferry\u00a0 left.\r\n\r\nIt sank.\r\n"]
    clean, saved = (split_evenly_spaced(tokenizer, text) for text in texts)
    assert clean.ids.tolist() == saved.ids.tolist()
    words = [texts[1][a:b] for a, b in zip(saved.starts, saved.ends, strict=True)]
    assert words == ["The", "ferry", "left", ".", "It", "sank", "."]


def test_the_paper_marks_each_sentence():
    (window,) = make_windows(np.arange(3), [0, 2], 16, ([-1], [-2]), mark_sentences=True)
    assert window.ids.tolist() == [-1, 0, 1, -2, -1, 2, -2]


def test_weights_are_saved_exactly_and_small_once_rounded():
    torch.manual_seed(0)
    layer = torch.nn.Linear(200, 200)
    layer.weight.data[0] = 0
    original, sizes = layer.weight.clone(), []
    for _ in range(2):
        data = dump_weights(layer.state_dict())
        assert torch.equal(parse_weights(data)["weight"], layer.weight)
        sizes.append(len(data))
        round_weights(layer)
    assert sizes[1] < 0.27 * sizes[0]
    assert torch.allclose(layer.weight, original, atol=original.abs().max().item() / 250)


def test_bfloat16_gives_nearly_the_same_gradients(tiny_encoder, stories, monkeypatch):
    monkeypatch.setattr("spacy_unitsum.extractor.model.has_bfloat16", lambda: True)
    nlp = untrained(tiny_encoder, "phrase", "overlap")
    with nlp.select_pipes(disable="unitsum_extractor"):
        doc = label(nlp(stories[0].text), stories[0].summary)
    nlp.initialize(lambda: [Example(doc, doc)])
    extractor = nlp.get_pipe("unitsum_extractor")
    weights = network(extractor.model)
    for layer in weights.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = 0.0
    gradients = []
    for extractor.model.attrs["bfloat16"] in (False, True):
        weights.zero_grad()
        extractor.update([Example(doc, doc)])
        gradients.append([w.grad.flatten() for w in weights.parameters() if w.grad is not None])
    exact, rounded = map(torch.cat, gradients)
    assert 0 < (exact - rounded).norm() < 0.05 * exact.norm()


def test_fitting_the_length_changes_nothing_else(tiny_encoder, stories):
    nlp = untrained(tiny_encoder, "phrase", "overlap")
    with nlp.select_pipes(disable="unitsum_extractor"):
        docs = [label(nlp(story.text), "one two three four five six") for story in stories]
    nlp.initialize(lambda: [Example(doc, doc) for doc in docs])
    extractor = nlp.get_pipe("unitsum_extractor")
    before = extractor.predict(docs)
    fit_length(extractor.model, docs)
    for old, new in zip(before, extractor.predict(docs), strict=True):
        assert old.length > 40 and new.length == 6
        assert (old.salience, old.bigram) == (new.salience, new.bigram)


@pytest.mark.parametrize(("saved", "wanted"), [("overlap", "phrase"), ("phrase", "overlap")])
def test_training_can_start_from_another_head(tiny_encoder, tmp_path, saved, wanted):
    first, second = (untrained(tiny_encoder, head) for head in (saved, wanted))
    examples = [Example.from_dict(first.make_doc("Rain fell."), {})]
    first.initialize(lambda: examples)
    old, new = (nlp.get_pipe("unitsum_extractor") for nlp in (first, second))
    old.to_disk(tmp_path)
    new.initialize(lambda: examples, weights=tmp_path)
    weights = [network(its.model)["head"].salience.weight for its in (old, new)]
    assert torch.equal(*weights)
