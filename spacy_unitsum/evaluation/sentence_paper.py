"""Tables 2 to 4 of Silla and Kaestner (2004), on open corpora."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.scorer import PRFScore
from spacy.training import Example

from ..corpora.sentence_docs import make_docs
from ..corpora.sentence_files import Document, Sentence, read_documents
from ..loading import load_senter
from ..sentences.tokenizer import add_tokenizer_rules
from .sentences import by_paragraph, percentages, pipeline_splitter, score

Table = dict[str, dict[str, float]]
METHODS = ("period", "regex", "mxterminator", "satz")
_LEARNERS = {"mxterminator": "unitsum.MxTerminatorSenter.v1", "satz": "unitsum.SatzSenter.v1"}


def _shipped(lang: str, methods: Sequence[str], documents: list[Document]) -> Table:
    splitters = {m: by_paragraph(pipeline_splitter(load_senter(lang, m))) for m in methods}
    return {method: percentages(score(split, documents)) for method, split in splitters.items()}


def cross_validate(sentences: list[Sentence], lang: str, folds: int = 10) -> Table:
    """Each fold is a run of sentences. Lexicons and abbreviations come from the others alone."""
    cuts = [len(sentences) * fold // folds for fold in range(folds + 1)]
    parts = [Document(str(fold), sentences[cuts[fold] : cuts[fold + 1]]) for fold in range(folds)]
    nlp = add_tokenizer_rules(spacy.blank(lang))
    examples = [[Example(doc, doc) for doc in make_docs(nlp, [part])] for part in parts]
    table = {}
    for method, architecture in _LEARNERS.items():
        total = PRFScore()
        for held_out, part in enumerate(parts):
            rest = [eg for fold in range(folds) if fold != held_out for eg in examples[fold]]
            senter: Any = nlp.add_pipe(
                "unitsum_senter", config={"model": {"@architectures": architecture}}
            )
            senter.initialize(rest.copy, nlp=nlp)
            total += score(pipeline_splitter(nlp), [part])
            nlp.remove_pipe("unitsum_senter")
        table[method] = percentages(total)
    return table


def reproduce(data: Path, unpacked: Path) -> dict[str, Table]:
    """English, Portuguese with the English systems, and Portuguese adapted."""
    ewt, gum = (read_documents(data / f"en_{name}-test.conllu") for name in ("ewt", "gum"))
    macmorpho = read_documents(unpacked / "macmorpho.txt")
    sentences = [sentence for document in macmorpho for sentence in document.sentences]
    return {
        "Table 2, en_ewt": _shipped("en", METHODS, ewt),
        "Table 2, en_gum": _shipped("en", METHODS, gum),
        "Table 3": _shipped("en", METHODS, macmorpho),
        "Table 4": _shipped("pt", METHODS[:2], macmorpho) | cross_validate(sentences, "pt"),
    }
