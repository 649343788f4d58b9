import nltk
import numpy as np
import pytest
import spacy
import torch
import transformers
from benepar import decode_chart, retokenization

from spacy_unitsum.corpora.trees import read_trees
from spacy_unitsum.evaluation.parsing import score_parser
from spacy_unitsum.training.assembly import average_parsers
from spacy_unitsum.training.parser import Settings, train_parser
from spacy_unitsum.training.parser_loss import ParserLoss
from spacy_unitsum.units.parser import MAX_WORDS, Parser, Sentence
from spacy_unitsum.units.tree import from_nltk

SENTENCES = [
    Sentence(["The", "ferry", "did", "n't", "leave", "Harwick", "."], [1, 1, 0, 1, 1, 0, 0]),
    Sentence(["Unseaworthy", "boats", "sank"], [1, 1, 0]),
]


@pytest.fixture(scope="module")
def treebank(root):
    return root / "assets" / "demo" / "trees" / "demo" / "town.mrg"


@pytest.fixture(scope="module")
def t5_release(tmp_path_factory, treebank):
    """A folder in the layout of benepar_en3, on t5-small, with a random head."""
    try:
        encoder = transformers.AutoModel.from_pretrained("google-t5/t5-small")
        tokenizer = transformers.AutoTokenizer.from_pretrained("google-t5/t5-small")
    except OSError:
        pytest.skip("google-t5/t5-small cannot be downloaded")
    trees = read_trees(treebank)
    tags = sorted({tag for tree in trees for _, tag in tree.pos()})
    encoder.config.benepar = {
        "label_vocab": decode_chart.ChartDecoder.build_vocab(trees),
        "tag_vocab": {tag: i for i, tag in enumerate(tags)},
        "char_vocab": None,
        "hparams": {
            **{"use_chars_lstm": False, "use_pretrained": True, "pretrained_model": "t5-small"},
            **{"use_encoder": True, "num_layers": 1, "num_heads": 2, "d_kv": 8, "d_ff": 32},
            **{"d_model": 32, "d_label_hidden": 16, "d_tag_hidden": 16, "encoder_max_len": 512},
            **{"predict_tags": True, "tag_loss_scale": 5.0, "morpho_emb_dropout": 0.2},
            **{"relu_dropout": 0.1, "residual_dropout": 0.2, "attention_dropout": 0.2},
        },
    }
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("nltk_data") / "models" / "benepar_t5"
    encoder.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    torch.save(Parser(encoder, tokenizer).state_dict(), folder / "benepar_model.bin")
    return folder


@pytest.fixture(params=["shipped", "t5"])
def parser(request):
    if request.param == "t5":
        return Parser.from_folder(request.getfixturevalue("t5_release"))
    return request.getfixturevalue("nlp").get_pipe("unitsum_units").parser


def brackets(tree):
    return [(node.start, node.end, node.label) for node in tree.walk() if node.children]


def test_positions_are_those_of_benepar_on_transformers_4(parser, monkeypatch):
    def as_in_version_4(tokenizer, ids):
        if "T5" in type(tokenizer).__name__:
            return [*ids, tokenizer.eos_token_id]
        return [tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]

    monkeypatch.setattr(
        type(parser.tokenizer), "build_inputs_with_special_tokens", as_in_version_4, raising=False
    )
    monkeypatch.setattr(
        transformers.AutoTokenizer, "from_pretrained", lambda *_, **__: parser.tokenizer
    )
    monkeypatch.setitem(parser.config["hparams"], "space_all_words", False)
    theirs = retokenization.Retokenizer("", retain_start_stop=True)
    expected = theirs.pad([theirs(s.words, s.spaces) for s in SENTENCES], return_tensors="pt")
    for name, values in parser.collate(parser.encode_sentences(SENTENCES)).items():
        assert values.tolist() == expected[name].long().clamp_min(0).tolist(), name


@torch.no_grad()
def test_scores_and_trees_are_those_of_benepar(parser):
    encoded = parser.encode_sentences(SENTENCES)
    expected, _ = parser.forward(parser.collate(encoded))
    chart = parser.chart(encoded)
    assert torch.allclose(
        chart.scores, expected[chart.sentence, chart.start, chart.end - 1], atol=1e-3
    )
    for scores, sentence, tree in zip(
        expected.numpy(), SENTENCES, parser.trees(SENTENCES, fast=False), strict=True
    ):
        theirs = parser.decoder.tree_from_scores(scores, [(word, "X") for word in sentence.words])
        assert brackets(tree) == brackets(from_nltk(theirs))


def test_what_cannot_be_parsed_has_no_tree(parser):
    sentences = [["word"] * (MAX_WORDS + 1), ["x!" * 600], ["Boats", "\u200b", "sank"]]
    trees = parser.trees([Sentence.spaced(words) for words in sentences])
    assert [tree and tree.end for tree in trees] == [None, None, 3]


def test_a_release_can_be_named_in_the_config(t5_release, article, monkeypatch, tmp_path):
    monkeypatch.setattr(nltk.data, "path", [str(t5_release.parent.parent)])
    nlp = spacy.load("spacy_unitsum", config={"components.unitsum_units.parser": "benepar_t5"})
    assert nlp.get_pipe("unitsum_units").parser.pretrained_model.config.model_type == "t5"
    summary = nlp(article)._.summary
    nlp.to_disk(tmp_path / "saved")
    monkeypatch.setattr(nltk.data, "path", [])
    assert spacy.load(tmp_path / "saved")(article)._.summary == summary


def test_a_missing_parser_says_how_to_get_it():
    with pytest.raises(OSError, match=r"benepar\.download\('benepar_en9'\)"):
        spacy.load("spacy_unitsum", config={"components.unitsum_units.parser": "benepar_en9"})


def test_training_overfits_and_resumes(tiny_encoder, treebank, tmp_path, monkeypatch):
    settings = Settings(tiny_encoder, 64, 64, 60, 5, 0.01, 0.02, 0.0, 0.0, 0, 1.0)
    loss, calls = ParserLoss.forward, []

    def counted(*arguments):
        calls.append(1)
        if len(calls) == 80:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(ParserLoss, "forward", counted)
    with pytest.raises(KeyboardInterrupt):
        train_parser(settings, {treebank: 1.0}, treebank, tmp_path)
    train_parser(settings, {treebank: 1.0}, treebank, tmp_path)
    assert len(calls) <= 122
    scores = score_parser(Parser.from_folder(tmp_path / "model-best"), read_trees(treebank))
    assert np.min(list(scores.values())) > 90
    with pytest.raises(ValueError, match="name a new folder"):
        train_parser(settings, {treebank: 0.5}, treebank, tmp_path)


def test_parsers_are_averaged(tiny_encoder, treebank, tmp_path):
    parsers = [Parser.untrained(tiny_encoder, 1, read_trees(treebank), 8, 8) for _ in range(2)]
    for name, parser in zip("ab", parsers, strict=True):
        parser.to_folder(tmp_path / name)
    mean = average_parsers([tmp_path / "a", tmp_path / "b"])
    assert torch.allclose(2 * mean.f_label[0].weight, sum(p.f_label[0].weight for p in parsers))
