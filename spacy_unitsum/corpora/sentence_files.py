"""Reads corpora of sentences: CoNLL-U, one sentence a line, and Mac-Morpho's `word_TAG` lines."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from ..files import read_text


@dataclass
class Sentence:
    """`tags` gives the part of speech of its words, where the corpus has them."""

    text: str
    opens_paragraph: bool = False
    tags: dict[str, str] = field(default_factory=dict)


@dataclass
class Document:
    """Sentences in their order."""

    name: str
    sentences: list[Sentence] = field(default_factory=list)

    def pieces(self) -> list[str]:
        """Each sentence with what follows it: a space, or a blank line after a paragraph."""
        gaps = ["\n\n" if later.opens_paragraph else " " for later in self.sentences[1:]] + [""]
        return [sentence.text + gap for sentence, gap in zip(self.sentences, gaps, strict=True)]


def _blocks(text: str) -> list[str]:
    return [block for block in re.split(r"\n\s*\n", text.strip()) if block]


def _conllu_sentence(tokens: conllu.TokenList) -> Sentence:
    words = [token for token in tokens if isinstance(token["id"], int)]
    tags = {word["id"]: word["upos"] for word in words}
    surface, covered = [], 0
    for token in tokens:
        first, mark, last = (
            (token["id"], "-", token["id"]) if isinstance(token["id"], int) else token["id"]
        )
        # A contraction stands for the words that follow it, and takes the first one's tag.
        if mark == "-" and first > covered:
            surface.append((token["form"], tags[first], "SpaceAfter=No" not in token["misc"]))
            covered = last
    text = tokens.metadata.get("text") or "".join(form + " " * space for form, _, space in surface)
    return Sentence(
        text.strip(),
        opens_paragraph=any(key in tokens.metadata for key in ("newpar", "newpar id")),
        tags={word["form"]: word["upos"] for word in words}
        | {form: tag for form, tag, _ in surface},
    )


def _read_conllu(text: str, path: Path) -> Iterator[Document]:
    unparsed = {name: lambda line, i: line[i] for name in ("feats", "head", "deps", "misc")}
    document = Document(path.name)
    for number, block in enumerate(_blocks(text), 1):
        try:
            tokens = conllu.parse_token_and_metadata(block, field_parsers=unparsed)
            sentence = _conllu_sentence(tokens)
        except (ParseException, KeyError, TypeError) as error:
            raise ValueError(
                f"{path}, sentence {number}, is not CoNLL-U ({error}). Each word needs ten columns "
                "with tabs between them. A file of one sentence a line must end in .txt."
            ) from None
        for key in ("newdoc", "newdoc id", "newdoc_id"):
            if key in tokens.metadata:
                yield document
                document = Document(tokens.metadata[key] or path.name)
        if sentence.text:
            document.sentences.append(sentence)
    yield document


def detokenize(words: list[str]) -> str:
    """Portuguese tokens with their usual spacing. Quotation marks open and close in turn."""
    text, glued, quoted = "", True, False
    for word in words:
        closes = word == '"' and (quoted or text.endswith((".", "?", "!")))
        attached = closes or re.fullmatch(r"[.,;:!?)\]%]+|-[^\W\d]+", word)
        text += word if glued or attached else f" {word}"
        glued = word in ("(", "[") or (word == '"' and not closes)
        quoted = not closes if word == '"' else quoted
    return text


def _tagged_sentence(line: str) -> Sentence:
    pairs = [item.rpartition("_") for item in line.split()]
    return Sentence(detokenize([word for word, _, _ in pairs]), tags={w: t for w, _, t in pairs})


def _read_lines(text: str, path: Path) -> Iterator[Document]:
    tagged = all(re.fullmatch(r".+_[A-Z][A-Z+-]*", item) for item in text.split(maxsplit=200)[:200])
    sentence: Callable[[str], Sentence] = _tagged_sentence if tagged else Sentence
    blocks = [[sentence(line.strip()) for line in block.split("\n")] for block in _blocks(text)]
    # Where every line is followed by an empty one, the empty ones mark nothing.
    if all(len(block) == 1 for block in blocks):
        blocks = [[only for (only,) in blocks]]
    return (Document(path.name, block) for block in blocks)


def read_documents(path: Path) -> list[Document]:
    """The documents of a CoNLL-U file, or of a file of lines with a blank one between documents.

    A compressed copy (`.gz`) is read where the file itself is missing.
    """
    compressed = path.with_name(f"{path.name}.gz")
    path = compressed if compressed.exists() and not path.exists() else path
    text = read_text(path)
    is_conllu = ".conllu" in path.name.lower() or re.search(
        r"^1(\t[^\t\n]+){9}$", text, re.MULTILINE
    )
    read = _read_conllu if is_conllu else _read_lines
    documents = [document for document in read(text, path) if document.sentences]
    if not documents:
        raise ValueError(f"{path} has no sentences. Give CoNLL-U, or one sentence a line.")
    return documents
