import sys
from pathlib import Path

import pytest
import spacy
from transformers import BertConfig, BertModel, BertTokenizer

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def nlp():
    return spacy.load("spacy_unitsum")


@pytest.fixture
def unitsum(nlp, monkeypatch, capsys):
    """Runs `unitsum summarize` in this process: its exit status or message, output and errors."""
    from spacy_unitsum import cli, loading

    monkeypatch.setattr(loading, "load", lambda encoder: nlp)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["unitsum", "summarize", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def article():
    return (ROOT / "assets" / "article.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def stories():
    from spacy_unitsum.corpora.stories import read_split

    return list(read_split(ROOT / "assets" / "demo" / "cnndm", "train"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random one-layer BERT that accepts 64 pieces, with the shipped vocabulary."""
    import torch

    from spacy_unitsum.loading import SUMMARIZER

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = BertTokenizer.from_pretrained(SUMMARIZER / "unitsum_extractor")
    config = BertConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
