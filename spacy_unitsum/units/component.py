"""The `unitsum_units` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import nltk
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import get_torch_default_device

from ..encoders import folder_from_bytes, folder_to_bytes
from ..loading import SUMMARIZER
from ..streams import annotate
from .layout import Unit, write_units
from .parser import Parser, Sentence
from .passages import find_passages
from .schemes import get_scheme

SHIPPED_PARSER = SUMMARIZER / "unitsum_units"
_ORIGIN = "origin.txt"


@Language.factory(
    "unitsum_units",
    requires=["token.is_sent_start"],
    assigns=["doc.spans"],
    default_config={"scheme": "safe", "parser": None, "fast": True},
)
def make_units(
    nlp: Language, name: str, scheme: str, parser: str | None, fast: bool = True
) -> "Segmenter":
    return Segmenter(name, scheme, parser, fast)


class Segmenter(Pipe):
    """Sets `doc.spans["units"]`.

    `parser` is a benepar model's folder, or the name under which `benepar.download` installed it.
    Without one, the component uses the parser that it was saved with, or else the package's.
    With `fast`, its encoder runs in int8 where it can.
    """

    def __init__(self, name: str, scheme: str, parser: str | None, fast: bool = True) -> None:
        self.name = name
        self.scheme = get_scheme(scheme)
        self.fast = fast
        self._named = parser
        self._parser: Parser | None = None

    @property
    def parser(self) -> Parser:
        if self._parser is None:
            self._parser = _load(_locate(self._named) if self._named else SHIPPED_PARSER)
        return self._parser

    @parser.setter
    def parser(self, parser: Parser) -> None:
        self._parser = parser

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate(self, stream, batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[list[Unit]]:
        return self.start(docs)()

    def start(self, docs: Iterable[Doc]) -> Callable[[], list[list[Unit]]]:
        """Set the parser going, and return a function that waits for the units."""
        documents = [find_passages(doc) for doc in docs]
        wanted = [[self.scheme.to_parse(passage) for passage in doc] for doc in documents]
        sentences = [[Sentence(p.words, p.spaces) for p in doc if p] for doc in wanted]
        parsed = self.parser.start(sentences, self.fast) if any(sentences) else list

        def wait() -> list[list[Unit]]:
            trees = iter(parsed())
            return [
                self.scheme.units(passages, [next(trees) if p else None for p in to_parse])
                for passages, to_parse in zip(documents, wanted, strict=True)
            ]

        return wait

    def set_annotations(self, docs: Iterable[Doc], units: Sequence[list[Unit]]) -> None:
        for doc, its in zip(docs, units, strict=True):
            write_units(doc, its)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """The parser is trained apart, on a treebank."""

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.parser.to_folder(Path(path))
        (Path(path) / _ORIGIN).write_text(self._named or "", encoding="utf-8")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Segmenter":
        # A parser named at load time, and not the one saved here, takes that one's place.
        is_saved = self._named == (Path(path) / _ORIGIN).read_text(encoding="utf-8")
        self._parser = _load(_locate(self._named) if self._named and not is_saved else Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return folder_to_bytes(self.to_disk)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Segmenter":
        folder_from_bytes(data, self.from_disk)
        return self


def _load(folder: Path) -> Parser:
    return Parser.from_folder(folder).to(get_torch_default_device())


def _locate(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    for root in nltk.data.path:
        if (folder := Path(root, "models", name)).is_dir():
            return folder
    raise OSError(
        f"The parser {name!r} is neither a folder nor an installed benepar model. To install one "
        f'of benepar\'s, run: python -c "import benepar; benepar.download({name!r})"'
    )
