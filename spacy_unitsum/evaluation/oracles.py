"""Tables 1 and 2 of Zhou et al. (2020): the units of each scheme, and the best that they allow."""

from collections.abc import Sequence

from spacy.language import Language
from tqdm import tqdm

from ..corpora.stories import Story
from ..extractor.oracle import oracle
from ..extractor.reading import Reading
from ..summary.render import render
from ..units.component import Segmenter
from .statistics import describe

SCHEMES = ("paper_sentence", "paper", "safe")


def compare_oracles(nlp: Language, stories: Sequence[Story]) -> dict[str, dict[str, float]]:
    """A column for the references, and one for the ROUGE-2 oracle of each of `SCHEMES`."""
    with nlp.select_pipes(enable="unitsum_senter"):
        docs = list(nlp.pipe(story.text for story in stories))
    references = describe((story.summary, story.summary) for story in stories)
    columns = {"reference": {k: v for k, v in references.items() if "precision" not in k}}
    for scheme in SCHEMES:
        segmenter = Segmenter("unitsum_units", scheme, None)
        segmenter.parser = nlp.get_pipe("unitsum_units").parser  # type: ignore[attr-defined]
        pairs, units, sentences = [], 0, 0
        cut = tqdm(segmenter.pipe(docs), scheme, len(docs), mininterval=5)
        for reading, story in zip(map(Reading.of, cut), stories, strict=True):
            summary = render(reading.text, reading.units, oracle(reading, story.summary))
            pairs.append((story.summary, summary))
            units += len(reading.units)
            sentences += reading.units[-1].sentence + 1
        columns[scheme] = {
            **describe(pairs),
            "words a story": round(sum(len(s.text.split()) for s in stories) / len(stories), 2),
            "units a story": round(units / len(stories), 2),
            "units a sentence": round(units / sentences, 2),
        }
    return columns
