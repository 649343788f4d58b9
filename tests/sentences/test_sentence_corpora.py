import gzip
import json
import shutil

import pytest

from spacy_unitsum.corpora.sentence_assets import unpack
from spacy_unitsum.corpora.sentence_docs import convert
from spacy_unitsum.corpora.sentence_files import Document, Sentence, read_documents
from spacy_unitsum.corpora.sentence_news import label_news
from spacy_unitsum.evaluation.sentence_paper import cross_validate
from spacy_unitsum.evaluation.sentences import by_paragraph, count_right, percentages, score


def row(index, form, tag="_", misc="_"):
    return "\t".join([index, form, "_", tag, "_", "_", "_", "_", "_", misc])


CONLLU = "\n".join(
    [
        *("# newdoc id = one", "# text = Olá.", row("1", "Olá", "INTJ"), row("2", "."), ""),
        *("# newpar", row("1-2", "Do"), row("1", "De", "ADP"), row("2", "o", "DET")),
        *(row("3", "mar", "NOUN", "SpaceAfter=No"), row("3.1", "é"), row("4", "!"), ""),
        *("# newdoc_id = two", "# text = Fim", row("1", "Fim", "NOUN"), ""),
    ]
)


def pieces(path):
    return [document.pieces() for document in read_documents(path)]


@pytest.mark.parametrize(
    "data",
    [
        CONLLU.encode(),
        CONLLU.replace("\n", "\r\n").encode("utf-8-sig"),
        ("\n" + CONLLU.replace("\n\n", "\n \n\n")).encode("utf-16"),
    ],
)
def test_conllu(tmp_path, data):
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(data))
    assert pieces(tmp_path / "a.conllu") == [["Olá.\n\n", "Do mar!"], ["Fim"]]
    assert read_documents(tmp_path / "a.conllu")[0].sentences[1].tags["Do"] == "ADP"


def test_conllu_under_another_name(tmp_path):
    (tmp_path / "a.txt").write_text(CONLLU, "utf-8")
    assert pieces(tmp_path / "a.txt") == [["Olá.\n\n", "Do mar!"], ["Fim"]]


def test_documents_are_excluded_by_name(tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU, "utf-8")
    assert convert("pt", [tmp_path / "a.conllu"], tmp_path / "a.spacy", exclude="one") == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A b.\nC d. \n\n\nE f.\n", [["A b. ", "C d."], ["E f."]]),
        ("A b.\n\nC d.\n", [["A b. ", "C d."]]),
        (
            '"_PU Deve_V -se_PROPESS (_PU já_ADV )_PU "_PU ,_PU diz_V ._PU',
            [['"Deve-se (já)", diz.']],
        ),
    ],
)
def test_lines(tmp_path, text, expected):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    assert pieces(tmp_path / "a.txt") == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", " \n", "has no sentences"),
        ("a.conllu", "Plain text.", "sentence 1, is not CoNLL-U"),
    ],
)
def test_bad_files(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=message):
        read_documents(tmp_path / name)


def test_published_archives(tmp_path):
    source, data = tmp_path / "source", tmp_path / "data"
    (source / "punkt_tab").mkdir(parents=True)
    (source / "macmorpho-test.txt").write_text("Fim_N ._PU")
    shutil.make_archive(data / "punkt_tab", "zip", source, "punkt_tab")
    shutil.move(shutil.make_archive(data / "m", "gztar", source), data / "macmorpho-v3.tgz")
    (data / "golden-rules-en.py").write_text('# Cases\nRULES = [("A. B.", ["A.", "B."])]')
    unpack(data, tmp_path)
    assert pieces(tmp_path / "macmorpho.txt") == [["Fim."]]
    assert json.loads((tmp_path / "golden-rules.json").read_text()) == [["A. B.", ["A.", "B."]]]
    assert (tmp_path / "punkt" / "punkt_tab").is_dir()


def test_doubtful_news_sentences_are_left_out(tmp_path):
    article = 'Mr. Lee won. He left the U.S. The end came. "Why?" Ann asked. A caption . It rained.'
    (tmp_path / "train.jsonl").write_text(json.dumps({"article": article, "highlights": "x"}))
    label_news(tmp_path, 1, tmp_path / "news.txt")
    assert pieces(tmp_path / "news.txt") == [["Mr. Lee won. ", "It rained."]]


def test_scores():
    document = Document("", [Sentence("a b"), Sentence("c"), Sentence("d", opens_paragraph=True)])
    assert percentages(score(str.split, [document])) == {"p": 66.67, "r": 100, "f": 80}
    assert percentages(score(by_paragraph(lambda text: [text]), [document]))["r"] == 50
    assert count_right(str.split, [("a b", ["a", "b"]), ("a b", ["a b"])]) == 1


def test_a_fold_learns_nothing_from_itself():
    def fold(title):
        return [Sentence(f"Ele viu {title}. Lima."), Sentence("Lima, i.e. ele, saiu.")] * 20

    same = cross_validate(fold("xyz") + fold("xyz"), "pt", folds=2)
    other = cross_validate(
        fold("xyz") + [Sentence("Ele viu xyz."), *fold("abc")[1:2]] * 20, "pt", 2
    )
    assert same["mxterminator"]["f"] == same["satz"]["f"] == 100
    assert other["mxterminator"]["f"] < 100
