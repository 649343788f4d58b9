import csv
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from weasel.util import load_project_config

from spacy_unitsum.corpora.labelling import label_stories
from spacy_unitsum.corpora.pairs import read_pairs
from spacy_unitsum.evaluation.oracles import compare_oracles
from spacy_unitsum.evaluation.statistics import repeated_ngrams
from spacy_unitsum.extractor.component import Extractor
from spacy_unitsum.loading import COMPONENTS, load_named
from spacy_unitsum.training.extractor import train_extractor
from spacy_unitsum.training.fine_tuning import fine_tune


def test_demo(root, tmp_path, article):
    for name in ("configs", "scripts", "assets"):
        shutil.copytree(root / name, tmp_path / name, ignore=shutil.ignore_patterns("downloads"))
    shutil.copy(root / "project.yml", tmp_path)
    subprocess.run([sys.executable, "-m", "spacy", "project", "run", "demo", tmp_path], check=True)
    scores = json.loads((tmp_path / "metrics" / "demo.json").read_text())["test"]
    assert scores["pipeline"]["rouge1"] > 10
    (wheel,) = (tmp_path / "packages").rglob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "wheel")
    (metadata,) = (tmp_path / "wheel").glob("*.dist-info/METADATA")
    assert "Requires-Dist: spacy_unitsum" in metadata.read_text().replace("spacy-", "spacy_")
    (config,) = (tmp_path / "wheel").rglob("config.cfg")
    nlp = spacy.load(config.parent)
    assert nlp.pipe_names == list(COMPONENTS)
    assert nlp(article)._.summary


def test_every_step_of_a_workflow_has_its_inputs(root):
    project = load_project_config(root)
    commands = {command["name"]: command for command in project["commands"]}
    for workflow, steps in project["workflows"].items():
        made = [asset["dest"] for asset in project["assets"]]
        for step in steps:
            for path in commands[step]["deps"]:
                is_source = not path.startswith(("corpus", "training")) and (root / path).exists()
                assert is_source or any(m.startswith(path) for m in made), (workflow, step, path)
            made += commands[step]["outputs"]


@pytest.fixture(scope="module")
def overrides(stories, tiny_encoder, tmp_path_factory):
    corpus = tmp_path_factory.mktemp("corpus")
    label_stories(
        stories, corpus, senter="spacy_unitsum", parser=None, schemes=["paper"], orders=[2]
    )
    return {
        "paths.train": str(corpus),
        "paths.dev": str(corpus),
        "components.unitsum_extractor.model.encoder.name": tiny_encoder,
        "run.steps": 6,
        "run.batch_size": 1,
        "training.eval_frequency": 2,
    }


@pytest.mark.parametrize("name", ["extractor", "extractor_large", "sse", "bert_sent"])
def test_configs_are_valid(root, name, capsys):
    debug_config(root / "configs" / f"{name}.cfg")
    assert "Config is valid" in capsys.readouterr().out


def test_an_interrupted_run_resumes_at_the_next_story(
    root, overrides, stories, tmp_path, monkeypatch
):
    update, seen, weights = Extractor.update, [], []

    def interrupted(self, examples, **options):
        weights.append(self.to_bytes())
        if len(weights) == 4:
            raise KeyboardInterrupt
        seen.extend(example.text for example in examples)
        return update(self, examples, **options)

    monkeypatch.setattr(Extractor, "update", interrupted)
    config = root / "configs" / "extractor.cfg"
    with pytest.raises(KeyboardInterrupt):
        train_extractor(config, tmp_path, -1, overrides)
    for _ in range(2):  # The second finds the run complete.
        train_extractor(config, tmp_path, -1, overrides)
    # The step under way when the run stopped counts as done.
    assert seen == [story.text for story in (*stories[:3], *stories[4:6])]
    assert weights[3] == weights[4] != weights[0]


def test_fine_tuning_learns_a_users_taste(root, stories, tmp_path):
    with (tmp_path / "pairs.csv").open("w", encoding="utf-8-sig", newline="") as file:
        rows = [(s.text, s.text.rsplit(". ", 1)[1]) for s in stories]
        csv.writer(file, delimiter=";").writerows([("Text", "Summary"), *rows, ("No summary.", "")])
    pairs = read_pairs(tmp_path / "pairs.csv", "text", "summary")
    assert [(pair.text, pair.summary) for pair in pairs] == rows
    scores = fine_tune(
        pairs, pairs, root / "configs" / "extractor.cfg", tmp_path, epochs=8, words=15
    )
    assert scores["after"]["rouge1"] > scores["before"]["rouge1"] + 20
    assert load_named(str(tmp_path / "pipeline")).pipe_names == list(COMPONENTS)


def test_the_papers_first_tables(nlp, stories):
    columns = compare_oracles(nlp, stories)
    sentence, paper, safe = (columns[name] for name in ("paper_sentence", "paper", "safe"))
    assert sentence["units a sentence"] == 1 < safe["units a sentence"] < paper["units a sentence"]
    assert paper["ROUGE-1 precision"] > sentence["ROUGE-1 precision"]
    assert [repeated_ngrams("It rains, it rains.", n) for n in (1, 3, 9)] == [50, 0, 0]
