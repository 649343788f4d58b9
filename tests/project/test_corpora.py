import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_unitsum.corpora.casing import Casing
from spacy_unitsum.corpora.labelling import label_stories, labelled_summaries
from spacy_unitsum.corpora.stories import (
    Story,
    present_splits,
    read_split,
    read_stories,
    sample_stories,
)
from spacy_unitsum.corpora.trees import read_trees, split_treebanks

RECORD = {"article": "The café shut.", "highlights": "Café shuts.\nNo buyer.", "id": "a1"}
STORY = Story(*RECORD.values())

MASC = """( (CODE <TURN>))
( (S (NP-SBJ-1 (NNP Ida))
     (VP (VBZ RSQUOs) (CODE {TEXT:gone})
         (VP (VBN left) (NP (-NONE- *T*-1)) (PRN (-LRB- -LRB-) (NP (NN a\\)) (-RRB- -RRB-))))
     (. .) (SU /)) )
"""
CLEAN = (
    "(TOP (S (NP (NNP Ida)) (VP (VBZ 's) (VP (VBN left) "
    "(PRN (-LRB- -LRB-) (NP (NN a\\)) (-RRB- -RRB-)))) (. .)))\n"
)


def test_parquet_as_published(tmp_path):
    (tmp_path / "3.0.0").mkdir()
    for name in ("train-00000-of-00002", "train-00001-of-00002", "test-00000-of-00001"):
        pq.write_table(pa.Table.from_pylist([RECORD]), tmp_path / "3.0.0" / f"{name}.parquet")
    assert present_splits(tmp_path, ["train", "cased-train"]) == ["train"]
    assert list(read_split(tmp_path, "train")) == [STORY, STORY]


def test_json_lines_as_people_save_them(tmp_path):
    line = json.dumps({key.title(): value for key, value in RECORD.items()}, ensure_ascii=False)
    (tmp_path / "test.jsonl.gz").write_bytes(gzip.compress(f"{line}\r\n\r\n".encode("utf-8-sig")))
    assert list(read_split(tmp_path, "test")) == [STORY]


def test_penn_tokens_become_plain_text(tmp_path):
    record = {
        "article": "-LRB- CNN -RRB- -- `` It is n't $ 5 , '' Ida 's son said .",
        "highlights": "x",
    }
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    (story,) = read_stories(tmp_path / "a.jsonl")
    assert story.text == "(CNN) -- \"It isn't $5,\" Ida's son said."


@pytest.mark.parametrize(
    ("line", "cause"), [("{oops", "not a JSON"), ('{"text": "x"}', '"article"')]
)
def test_a_bad_record_is_named(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(RECORD)}\n{line}\n")
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        list(read_stories(tmp_path / "a.jsonl"))


def test_a_missing_split_says_where_to_get_it(tmp_path):
    with pytest.raises(ValueError, match="spacy project assets"):
        present_splits(tmp_path, ["test"])


def test_treebanks_as_published_and_as_indexed_files(tmp_path):
    (tmp_path / "masc" / "data").mkdir(parents=True)
    (tmp_path / "masc" / "data" / "talk.mrg").write_text(MASC, newline="\r\n")
    (tmp_path / "gum-all.ptb").write_text("(ROOT (NP (NN Closed)))\n(ROOT (NP-TTL (NN Open)))\n")
    (tmp_path / "gum-all.index.tsv").write_text("doc\tfirst_line\tn_trees\na\t1\t1\nb\t2\t1\n")
    manifest = tmp_path / "splits.tsv"
    manifest.write_text("treebank\tsplit\tdocument\nmasc\tdev\ttalk\ngum\ttrain\tb\n")
    assert split_treebanks(tmp_path, manifest, tmp_path / "out") == {"masc-dev": 1, "gum-train": 1}
    assert (tmp_path / "out" / "masc-dev.ptb").read_text() == CLEAN
    assert (tmp_path / "out" / "gum-train.ptb").read_text() == "(TOP (NP (NN Open)))\n"
    assert read_trees(tmp_path / "out" / "masc-dev.ptb") == read_trees(tmp_path / "masc")
    manifest.write_text("treebank\tsplit\tdocument\nmasc\tdev\tletter\n")
    with pytest.raises(ValueError, match="lacks the document letter"):
        split_treebanks(tmp_path, manifest, tmp_path / "out")


def test_an_unbalanced_tree_is_named(tmp_path):
    (tmp_path / "a.ptb").write_text("(S (NN One))\n(S (NN Two)\n")
    with pytest.raises(ValueError, match="line 2"):
        read_trees(tmp_path / "a.ptb")


def test_case_and_spacing_are_restored():
    casing = Casing(["So he said the bill was for NASA, and so you may not pay Bill Gates at all."])
    tokens = '( nasa ) -- the bill was £ 3 . " you may pay bill gates , " so - so zed said .'
    cased = '(NASA) -- The bill was £3. "You may pay Bill Gates," so-so Zed said.'
    assert casing.restore(tokens) == cased
    assert casing.restore("Already cased , so kept .") == "Already cased , so kept ."


def test_a_second_round_takes_the_openings_of_other_stories(root, stories, tmp_path):
    options = {"senter": "spacy_unitsum", "parser": None, "schemes": ["sentence"], "orders": [1]}
    label_stories(stories[:2], tmp_path, first_words=1, **options)
    (shard,) = tmp_path.iterdir()
    docs = list(DocBin().from_disk(shard).get_docs(Vocab()))
    assert [len(list(doc.sents)) for doc in docs] == [1, 1]
    folder = root / "assets" / "demo" / "cnndm"
    rest = sample_stories(folder, ["train"], 0, 100, 1000, labelled_summaries(tmp_path))
    assert set(rest) == set(stories[2:])
