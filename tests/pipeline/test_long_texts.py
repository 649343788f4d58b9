import pytest

from spacy_unitsum.corpora.stories import Story
from spacy_unitsum.evaluation.joined import coverage, query_focus
from spacy_unitsum.extractor.reading import Reading
from spacy_unitsum.extractor.sections import sections


@pytest.fixture(scope="module")
def long_stories(stories):
    """The samples are briefs, and a section is at least the length of a short news story."""
    return [Story(" ".join([story.text] * 4), story.summary) for story in stories]


@pytest.fixture(scope="module")
def joined(nlp, long_stories):
    texts = [story.text for story in long_stories]
    return texts, nlp("\n\n".join(texts))


def test_sections_end_where_the_subject_changes(nlp, joined, article):
    texts, doc = joined
    assert [part.text.strip() for part in sections(Reading.of(doc))] == texts
    assert len(sections(Reading.of(nlp(article)))) == 1


def test_a_summary_draws_on_the_whole_text(nlp, long_stories):
    assert coverage(nlp, long_stories, 8, 40)["stories drawn on, %"] == 100


def test_a_query_finds_its_story(nlp, long_stories):
    assert query_focus(nlp, long_stories, [4])["4 words, %"] >= 90


@pytest.mark.parametrize("query", ["", "  ", "zeppelin", "?!"])
def test_a_query_that_matches_nothing_changes_nothing(joined, query):
    _, doc = joined
    assert str(doc._.summarize(query=query)) == doc._.summary


def test_a_query_is_a_string(joined):
    with pytest.raises(ValueError, match="Give a string"):
        joined[1]._.summarize(query=["ferry"])
