"""Links between sentences, quotations and boilerplate, on sentences split by hand."""

import pytest
import spacy
from spacy.tokens import Doc

from spacy_unitsum.summary.render import render
from spacy_unitsum.units.layout import BOILERPLATE, closure
from spacy_unitsum.units.passages import find_passages
from spacy_unitsum.units.safe.datelines import dateline_length
from spacy_unitsum.units.schemes import get_scheme

BLANK = spacy.blank("en")


def split(*sentences):
    docs = [BLANK(sentence) for sentence in sentences]
    for token in (token for doc in docs for token in doc):
        token.is_sent_start = token.i == 0
    return find_passages(Doc.from_docs(docs))


def units_of(*sentences):
    passages = split(*sentences)
    return passages[0].source, get_scheme("sentence").units(passages, [None] * len(passages))


@pytest.mark.parametrize(
    ("second", "linked"),
    [
        ("He thanked the crew.", True),
        ("On Monday, she thanked the crew.", True),
        ("However, the boat was lost.", True),
        ("The boat, however, was lost.", True),
        ("It sank within minutes.", True),
        ("The fine was the price for it.", True),
        ("The port built a pier in the spring and the town paid for it.", False),
        ('"I was lucky," he said.', True),
        ('"He was lucky," the captain said.', False),
        ("In it, the crew blamed the tide.", True),
        ("After a long night on the open water, his boat sank.", True),
        ("The harbour was closed, it said.", True),
        ("In response, the port closed.", True),
        ("As a result, the port closed.", True),
        ("Second, the tide was high.", True),
        ("The tide took Ida Holm and her boat.", False),
        ("It is too early to count the cost.", False),
        ("This week the port reopened.", False),
        ("So-called experts blamed the tide.", False),
        ("Helicopters searched the bay.", False),
    ],
)
def test_a_sentence_that_points_back_needs_the_one_before(second, linked):
    _, units = units_of("A sailor lost his boat.", second)
    assert units[1].links == [0] * linked


@pytest.mark.parametrize(
    ("answer", "linked"),
    [
        ("Three days.", True),
        ("In a bay with strong tides, about three days of work by two crews.", True),
        ("Raising a boat in a bay with strong tides takes three days.", False),
    ],
)
def test_an_answer_that_may_be_no_statement_needs_its_question(answer, linked):
    _, units = units_of("How long does it take to raise a boat?", answer)
    assert units[1].links == [0] * linked


@pytest.mark.parametrize(
    "pattern", ["And it rose.", "That was false.", "The tide was:", "Rain met Ida Ho{1} and Ho{0}."]
)
def test_chains_of_links_stay_short(pattern):
    _, units = units_of("The tide rose.", *(pattern.format(i, i + 1) for i in range(200)))
    assert max(len(closure(units, i, set())) for i in range(len(units))) <= 13


@pytest.mark.parametrize(
    ("sentences", "lines"),
    [
        (['"We lost.', 'We go home," Ana said.'], ['"We lost."', '"We go home," Ana said.']),
        (["Ana said: “We lost.", "We go.”"], ["Ana said: “We lost.”", "“We go.”"]),
        (["' we lost .", "' we go , ' ana said ."], ["' we lost .'", "' we go , ' ana said ."]),
        (
            ["'The fans' bus left.", "We go,' Ana said."],
            ["'The fans' bus left.'", "'We go,' Ana said."],
        ),
        (["(Ana left.", "Tom stayed.)"], ["(Ana left.)", "(Tom stayed.)"]),
        (["The fans' bus left in the '90s.", "Ana's didn't :("], None),
    ],
)
def test_a_line_closes_the_marks_that_it_opens(sentences, lines):
    text, units = units_of(*sentences, "Rain fell.")
    assert render(text, units, [0, 1]).splitlines() == (lines or sentences)
    assert render(text, units, [0, 1, 2]).splitlines() == [*sentences, "Rain fell."]


def test_a_quotation_needs_its_speaker():
    _, units = units_of("Rain fell.", '"We lost.', "We go.", 'We rest," Ana said.', '"It is over."')
    assert [unit.links for unit in units] == [[], [3], [3], [], [3]]


@pytest.mark.parametrize(
    ("sentence", "is_boilerplate"),
    [
        ("Scroll down for video.", True),
        ("Ida Holm contributed to this report.", True),
        ("READ: Ten ferries to try", True),
        ("Introduction", True),
        ("* * *", True),
        ("Watchdogs read the report.", False),
        ("Prices fell.", False),
    ],
)
def test_boilerplate(sentence, is_boilerplate):
    assert (units_of(sentence)[1][0].label == BOILERPLATE) == is_boilerplate


@pytest.mark.parametrize(
    ("dateline", "rest"),
    [
        ("(CNN) -- ", "Rain fell."),
        ("Faro, Portugal (AP) ", "Rain fell."),
        ("faro ( cnn ) ", "rain fell ."),
        ("LISBON — ", "Rain fell."),
        ("", "Apple (AAPL) Chief Executive Tim Cook spoke."),
        ("", "The Associated Press (AP) reported the fall."),
        ("", "(Unconfirmed) -- Rain fell."),
    ],
)
def test_datelines(dateline, rest):
    (passage,) = split(dateline + rest)
    assert passage.tail(dateline_length(passage)).text == rest


def test_a_surname_needs_the_full_name():
    _, units = units_of("Rain fell in Faro.", "Ida Holm sailed.", "Holm was late.", "Faro flooded.")
    assert [unit.links for unit in units] == [[], [], [1], []]


def test_a_heading_is_passed_over_but_a_line_of_notes_is_not():
    _, units = units_of("Town gets a new bridge\n\n", "The vote was close.")
    assert [unit.label == BOILERPLATE for unit in units] == [True, False]
    _, units = units_of("call the ferry firm\n\n", "ask about the fare")
    assert BOILERPLATE not in {unit.label for unit in units}


@pytest.mark.parametrize(
    ("second", "opener"),
    [
        ("The minister resigned on Monday after a long meeting.", False),
        ("Police have not yet named anyone hurt in the incident.", False),
        ("Ida Holm also lost a boat in the winter storms.", False),
        ("The mayor of Faro resigned on Monday after a meeting.", True),
        ("Ida Holm lost a boat in the winter storms.", True),
    ],
)
def test_only_a_sentence_that_sets_out_its_subject_can_open(second, opener):
    _, units = units_of("The man left.", second)
    assert [unit.opener for unit in units] == [True, opener]


def test_a_late_description_needs_its_setting_unless_the_opening_gave_it():
    opening = ["A crash closed the road.", *["Rain fell all day."] * 5]
    _, units = units_of(*opening, "Nobody saw the crash.", "Ida Holm won the case.")
    assert [unit.links for unit in units[-2:]] == [[], [6]]


def test_a_teaser_in_flattened_prose_is_passed_over():
    _, units = units_of("Rain fell.", "Ten ferries to try this year .", "It stopped.", "Ida left.")
    assert [unit.label == BOILERPLATE for unit in units] == [False, True, False, False]
