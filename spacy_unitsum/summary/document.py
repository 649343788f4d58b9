"""The summary on a Doc. Span groups hold all the data, and the extensions are getters over them,
so whatever saves a Doc's spans saves its summary."""

from bisect import bisect_left
from dataclasses import dataclass, field

from spacy.tokens import Doc, Span, SpanGroup

from ..terms import find_terms
from ..units.layout import UNITS, read_units, unit_group
from .draft import Draft, Limit
from .limits import check_length
from .page import STYLE, page_head, view
from .query import steer
from .render import render
from .scores import Scores
from .selectors import Selector

SUMMARY = "summary"


@dataclass(frozen=True)
class Summary:
    text: str
    spans: list[Span] = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def to_html(self, title: str = "") -> str:
        """A self-contained page with the summary and its highlighted source."""
        return page_head(title or "Summary") + self.view(title)

    def _repr_html_(self) -> str:
        return STYLE + self.view()

    def view(self, title: str = "") -> str:
        """The page's body."""
        if not self.spans:
            return view("", "", [], set(), [], title)
        doc = self.spans[0].doc
        units, starts = read_units(doc), {span.start_char for span in self.spans}
        chosen = {i for i, unit in enumerate(units) if unit.start in starts}
        salience = _scored_units(doc).attrs["scores"]["salience"]
        return view(self.text, doc.text, units, chosen, salience, title)


def set_summary(doc: Doc, scores: Scores, selector: Selector) -> None:
    chosen = selector(Draft(doc.text, read_units(doc), Limit()), scores)
    group = doc.spans[UNITS]
    group.attrs.update(scores=dict(vars(scores)), selector=selector.config)
    doc.spans[SUMMARY] = SpanGroup(doc, name=SUMMARY, spans=[group[i] for i in sorted(chosen)])


def chosen_units(doc: Doc) -> list[int]:
    if SUMMARY not in doc.spans:
        raise _not_summarized()
    return [i for span in doc.spans[SUMMARY] if (i := _unit_index(span)) is not None]


def default_summary(doc: Doc) -> Summary:
    """The selection that the pipeline has made."""
    chosen = chosen_units(doc)
    return Summary(render(doc.text, read_units(doc), chosen), list(doc.spans[SUMMARY]))


def summarize(
    doc: Doc,
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
) -> Summary:
    """Select again from the Doc's scores: at most `words`, a `ratio` of the text's words, or so
    many `sentences`, and steered toward a `query`. No model runs, and the Doc does not change."""
    check_length(words, sentences, ratio)
    if not isinstance(query, str | None):
        raise ValueError(f"query is {query!r}. Give a string.")
    group = _scored_units(doc)
    text, units = doc.text, read_units(doc)
    if ratio is not None:
        words = int(ratio * len(text.split()) + 1e-9)
    draft = Draft(text, units, Limit(words, sentences))
    chosen = set(range(len(units)))
    if ratio != 1 and not (words and words >= len(text.split()) and draft.fits(chosen)):
        scores = Scores(**group.attrs["scores"])
        if query:
            scores = steer(scores, units, find_terms(text), query)
        chosen = Selector.from_config(group.attrs["selector"])(draft, scores)
    return Summary(render(text, units, chosen), [group[i] for i in sorted(chosen)])


def _not_summarized() -> ValueError:
    return ValueError(
        "This Doc has not been through unitsum_extractor. Make it with "
        'spacy.load("spacy_unitsum"), or call spacy_unitsum.add_to(nlp) on your pipeline.'
    )


def _scored_units(doc: Doc) -> SpanGroup:
    if UNITS not in doc.spans or "scores" not in doc.spans[UNITS].attrs:
        raise _not_summarized()
    return unit_group(doc)


def _unit_index(span: Span) -> int | None:
    group = unit_group(span.doc)
    i = bisect_left(range(len(group)), span.start_char, key=lambda k: group[k].start_char)
    bounds = (span.start_char, span.end_char)
    return i if i < len(group) and (group[i].start_char, group[i].end_char) == bounds else None


def _summary(doc: Doc) -> str:
    return default_summary(doc).text


def _salience(span: Span) -> float | None:
    salience = _scored_units(span.doc).attrs["scores"]["salience"]
    return None if (i := _unit_index(span)) is None else salience[i]


def _optional(span: Span) -> bool | None:
    return None if (i := _unit_index(span)) is None else span.doc.spans[UNITS].attrs["optional"][i]


def _depends_on(span: Span) -> list[Span] | None:
    group = unit_group(span.doc)
    return None if (i := _unit_index(span)) is None else [group[k] for k in group.attrs["links"][i]]


Doc.set_extension("summary", getter=_summary, force=True)
Doc.set_extension("summarize", method=summarize, force=True)
Span.set_extension("salience", getter=_salience, force=True)
Span.set_extension("optional", getter=_optional, force=True)
Span.set_extension("depends_on", getter=_depends_on, force=True)
