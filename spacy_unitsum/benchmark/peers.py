"""Other summarizers, each as a function from a text to sentences, three by default."""

import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

from ..extras import require

Summarizer = Callable[..., Any]


def _lines(sentences: Iterable[object]) -> str:
    return "\n".join(" ".join(str(sentence).split()) for sentence in sentences)


def forward_pass(name: str) -> Summarizer:
    """The least that an extractor on this encoder costs. It has no head, and gives no summary."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()

    @torch.inference_mode()
    def run(text: str) -> None:
        encoder(**tokenizer(text, truncation=True, max_length=512, return_tensors="pt"))

    return run


def sumy(method: str = "lex_rank.LexRankSummarizer") -> Summarizer:
    module, name = method.split(".")
    kind = getattr(require(f"sumy.summarizers.{module}", "benchmark", "sumy"), name)
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    summarizer, tokenizer = kind(Stemmer("english")), Tokenizer("english")
    summarizer.stop_words = get_stop_words("english")
    return lambda text, count=3: _lines(
        summarizer(PlaintextParser(text, tokenizer).document, count)
    )


def pytextrank(remember: bool = False) -> Summarizer:
    """With `remember`, the last text is not parsed again for another count."""
    import spacy

    require("pytextrank", "benchmark", "pytextrank")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    read = lru_cache(1)(nlp) if remember else nlp
    return lambda text, count=3: _lines(
        read(text)._.textrank.summary(limit_sentences=count, preserve_order=True)
    )


def bert_extractive() -> Summarizer:
    # Its SBERT summarizer does not use this module, which cannot be imported on transformers 5.
    unused: Any = SimpleNamespace(Summarizer=None, TransformerSummarizer=None)
    sys.modules["summarizer.bert"] = unused
    sbert = require("summarizer.sbert", "benchmark", "bert-extractive-summarizer")
    summarizer = sbert.SBertSummarizer("sentence-transformers/all-MiniLM-L6-v2")
    return lambda text: _lines(summarizer(text, num_sentences=3, return_as_list=True))


BERT_BASE = "bert-base forward pass"
PEERS: dict[str, Callable[[], Summarizer]] = {
    BERT_BASE: partial(forward_pass, "google-bert/bert-base-uncased"),
    "DistilBERT forward pass": partial(forward_pass, "distilbert/distilbert-base-uncased"),
    "sumy LexRank": sumy,
    "pytextrank": pytextrank,
    "bert-extractive-summarizer": bert_extractive,
}
