"""Documents of sentences as annotated Docs, for `spacy train` and `spacy evaluate`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..sentences.tokenizer import add_tokenizer_rules
from .sentence_files import Document, read_documents

# Longer documents are cut: a corpus that marks none would otherwise be a single one.
_MOST_SENTENCES = 100


def make_docs(nlp: Language, documents: Iterable[Document]) -> Iterator[Doc]:
    """Docs with sentence starts, and with the corpus's part of speech as each token's tag."""
    for document in documents:
        for first in range(0, len(document.sentences), _MOST_SENTENCES):
            part = Document(document.name, document.sentences[first : first + _MOST_SENTENCES])
            tokens = [
                (token, sentence.tags.get(token.text, ""))
                for sentence, piece in zip(part.sentences, part.pieces(), strict=True)
                for token in nlp.make_doc(piece)
            ]
            yield Doc(
                nlp.vocab,
                words=[token.text for token, _ in tokens],
                spaces=[bool(token.whitespace_) for token, _ in tokens],
                tags=[tag for _, tag in tokens],
                sent_starts=[token.i == 0 for token, _ in tokens],
            )


def convert(lang: str, sources: list[Path], output: Path, exclude: str | None = None) -> int:
    """Write the documents whose names do not match `exclude`, and count their sentences."""
    documents = [
        document
        for source in sources
        for document in read_documents(source)
        if not (exclude and re.search(exclude, document.name))
    ]
    output.parent.mkdir(parents=True, exist_ok=True)
    docs = make_docs(add_tokenizer_rules(spacy.blank(lang)), documents)
    DocBin(attrs=["ORTH", "TAG", "SENT_START"], docs=docs).to_disk(output)
    return sum(len(document.sentences) for document in documents)
