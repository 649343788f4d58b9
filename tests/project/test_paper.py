"""The reproduction of Zhou et al. (2020), on a tiny encoder."""

import numpy as np
import pytest

from spacy_unitsum.evaluation.genres import compare_at_length
from spacy_unitsum.evaluation.paper import load_systems, paper_tables, run_systems
from spacy_unitsum.evaluation.ratings import order, sheet, tally
from spacy_unitsum.evaluation.statistics import bootstrap
from spacy_unitsum.extractor.truncated_encoder import first_window
from spacy_unitsum.pieces import Pieces
from spacy_unitsum.training.paper import label_paper, train_paper


@pytest.fixture(scope="module")
def systems(root, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    label_paper(root / "assets" / "demo" / "cnndm", folder / "corpus", -1)
    settings = {
        "components.unitsum_extractor.model.encoder.name": tiny_encoder,
        "components.unitsum_extractor.model.encoder.transformer_config": {},
        "run.steps": 3,
        "training.eval_frequency": 2,
    }
    train_paper(root / "configs", folder / "corpus", folder / "trained", -1, settings)
    return load_systems(folder / "trained")


@pytest.mark.parametrize(("marks", "rows"), [(False, [0, 1, 2, 3]), (True, [-1, -1])])
def test_each_sentence_is_marked_and_the_input_is_cut(marks, rows):
    pieces = Pieces(np.arange(9), np.arange(9), np.arange(9) + 1)
    kept, (window,) = first_window(pieces, [0, 2, 6], 8, ([-1], [-2]), marks)
    assert window.ids.tolist() == [-1, 0, 1, -2, -1, 2, 3, -2]
    assert window.ids[window.kept].tolist() == rows
    assert kept.starts.tolist() == ([0, 2] if marks else rows)


def test_the_systems_choose_as_the_paper_says(systems, article):
    sse, sent = (systems[name](article) for name in ("SSE", "BERT-SENT"))
    assert len(sent._.summary.splitlines()) == 3
    lengths = [len(span.text.split()) for span in sse.spans["summary"]]
    assert sum(lengths) - max(lengths) < 60 <= sum(lengths)
    for doc in (sse, sent):
        units = doc.spans["units"]
        assert units[0]._.salience > units[-1]._.salience == 0


def test_the_tables_hold_paired_differences(systems, stories):
    tables = paper_tables(stories, run_systems(systems, stories))
    means = {name: float(its["rouge1"].split()[0]) for name, its in tables["Table 3"].items()}
    difference = means["SSE"] - means["BERT-SENT"]
    assert means["SSE minus BERT-SENT"] == pytest.approx(difference, abs=0.02)
    assert tables["Table 6"]["BERT-SENT"]["sentences"] == "3.00 (3.00 to 3.00)"


def test_the_bootstrap_interval_is_near_two_standard_errors():
    assert bootstrap(np.array([-1.0, 1.0] * 200)) == "0.00 (-0.10 to 0.10)"


def test_ratings_go_to_the_systems_behind_the_letters(stories):
    names, story = ["x", "y", "z"], stories[0]
    page = sheet([story], {name: [f"by {name}"] for name in names})
    first, _, last = order(names, story.id)
    assert f"A:\nby {first}" in page
    means = tally(f"# note\r\n{story.id}\t1011 0022 0133\r\n\r\n", names)
    assert ([*means[first].values()], [*means[last].values()]) == ([1, 0, 1, 1], [0, 1, 3, 3])
    with pytest.raises(ValueError, match="Line 1"):
        tally(f"{story.id} 1011", names)


def test_peers_get_the_references_length(nlp, stories):
    peers = {"echo": lambda text, count: stories[0].summary + " more" * count}
    scores = compare_at_length(nlp, stories[:1], peers)
    words = len(stories[0].summary.split())
    assert scores["echo"]["rouge1"] == 100
    assert scores["pipeline"]["words"] <= scores["first sentences"]["words"] == words
