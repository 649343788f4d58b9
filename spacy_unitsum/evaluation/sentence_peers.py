"""The default splitter beside Punkt, pySBD, BlingFire and spaCy's English pipeline."""

import re
import statistics
import time
from pathlib import Path
from typing import Any

import nltk
import spacy
import srsly
from nltk.data import FileSystemPathPointer
from nltk.tokenize.punkt import PunktSentenceTokenizer, load_punkt_params
from spacy.language import Language

from ..corpora.sentence_files import Document, read_documents
from ..loading import load_senter
from .sentences import Splitter, by_paragraph, count_right, percentages, pipeline_splitter, score

_LANGUAGES = {"en": "english", "pt": "portuguese"}
_TREEBANKS = ("en_ewt", "en_gum", "pt_bosque", "pt_gsd", "pt_petrogold")
_NEWS = {"en_ewt": r"^weblog-", "en_gum": r"^GUM_news_"}


def _spacy_part(name: str, keep: set[str]) -> Language:
    parts = {"tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"}
    return spacy.load(name, exclude=sorted(parts - keep), config={"nlp.disabled": []})


def _peers(lang: str, unpacked: Path, spacy_model: str) -> dict[str, Splitter]:
    try:
        import blingfire
        import pysbd
    except ImportError as error:
        raise ValueError(f"{error}. Install the peers: pip install blingfire pysbd") from None
    models = next(unpacked.glob(f"punkt/**/punkt_tab/{_LANGUAGES[lang]}"))
    nltk.data.path.append(str(models.resolve()))
    peers: dict[str, Splitter] = {
        "Punkt": PunktSentenceTokenizer(
            load_punkt_params(FileSystemPathPointer(models.resolve()))
        ).tokenize,
        "BlingFire": lambda text: blingfire.text_to_sentences(text).split("\n"),
    }
    if lang == "en":
        peers["pySBD"] = pysbd.Segmenter(language="en", clean=False).segment
        peers["spaCy senter"] = pipeline_splitter(_spacy_part(spacy_model, {"senter"}))
        peers["spaCy parser"] = pipeline_splitter(_spacy_part(spacy_model, {"tok2vec", "parser"}))
    return {name: by_paragraph(split) for name, split in peers.items()}


def _corpora(data: Path, unpacked: Path) -> dict[str, list[Document]]:
    corpora = {name: read_documents(data / f"{name}-test.conllu") for name in _TREEBANKS}
    for name, pattern in _NEWS.items():
        corpora[f"{name} news"] = [doc for doc in corpora[name] if re.search(pattern, doc.name)]
    return corpora | {"pt_macmorpho": read_documents(unpacked / "macmorpho.txt")}


def _seconds(nlp: Language, texts: list[str]) -> float:
    docs = [nlp.make_doc(text) for text in texts]
    senter: Any = nlp.pipeline[0][1]
    start = time.process_time()
    list(senter.pipe(docs, batch_size=256))
    return time.process_time() - start


def words_per_second(pipelines: dict[str, Language], documents: list[Document]) -> dict[str, int]:
    """In CPU time, without the tokenizer: the median of five new batches after a first."""
    texts = ["".join(document.pieces()) for document in documents]
    speeds: dict[str, list[float]] = {name: [] for name in pipelines}
    for batch in (texts[offset::6] for offset in range(6)):
        words = sum(len(text.split()) for text in batch)
        for name, nlp in pipelines.items():
            speeds[name].append(words / _seconds(nlp, batch))
    return {name: round(statistics.median(values[1:])) for name, values in speeds.items()}


def benchmark(data: Path, unpacked: Path, spacy_model: str) -> dict[str, dict[str, Any]]:
    """F1 on each test corpus, the Golden Rules that hold, and speed."""
    splitters = {
        lang: {"default": pipeline_splitter(load_senter(lang))}
        | _peers(lang, unpacked, spacy_model)
        for lang in _LANGUAGES
    }
    results: dict[str, dict[str, Any]] = {}
    pipelines = {"default": load_senter("en"), "spaCy senter": _spacy_part(spacy_model, {"senter"})}
    english = [
        doc for name in _TREEBANKS[:2] for doc in read_documents(data / f"{name}-train.conllu")
    ]
    results["words a second"] = words_per_second(pipelines, english)
    for corpus, documents in _corpora(data, unpacked).items():
        results[corpus] = {
            name: percentages(score(split, documents))["f"]
            for name, split in splitters[corpus[:2]].items()
        }
    golden: Any = srsly.read_json(unpacked / "golden-rules.json")
    results["Golden Rules"] = {name: count_right(s, golden) for name, s in splitters["en"].items()}
    return results
