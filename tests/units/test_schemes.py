"""The schemes on hand-built trees, so that no model's mistake hides a rule's."""

from itertools import combinations

import nltk
import pytest
import spacy

from spacy_unitsum.summary.render import render
from spacy_unitsum.units.layout import closure
from spacy_unitsum.units.passages import find_passages
from spacy_unitsum.units.schemes import get_scheme
from spacy_unitsum.units.tree import from_nltk

BLANK = spacy.blank("en")


def cut(scheme, text, tree, doubted=None):
    doc = BLANK(text)
    for token in doc:
        token.is_sent_start = token.i == 0
    node = from_nltk(nltk.Tree.fromstring(f"(TOP {tree})"))
    assert node.end == len(doc)
    for part in node.walk():
        part.margin = 0.2 if part.label == doubted else part.margin
    return get_scheme(scheme).units(find_passages(doc), [node])


def summaries(text, tree, doubted=None):
    """Every summary that the safe scheme allows."""
    units = cut("safe", text, tree, doubted)
    indices = range(len(units))
    return {
        render(text, units, set().union(*(closure(units, i, set()) for i in picked)))
        for size in indices
        for picked in combinations(indices, size + 1)
    }


def paper_units(text, tree):
    return [(text[u.start : u.end], u.label) for u in cut("paper", text, tree)]


ANA = "(NP (NNP Ana) (NNP Reis))"
AFTER = "(SBAR (IN after) (S (NP (NNS talks)) (VP (VBD failed))))"


def test_paper_cuts_at_the_highest_clauses_only():
    tree = f"(S (NP (NNS Police)) (VP (VBD said) (SBAR (S {ANA} (VP (VBD left) {AFTER})))) (. .))"
    assert paper_units("Police said Ana Reis left after talks failed.", tree) == [
        ("Police said", "REST"),
        ("Ana Reis left after talks failed.", "SBAR"),
    ]


def test_paper_joins_punctuation_to_a_neighbour():
    tree = f"(S (`` Q) (S (NP (PRP We)) (VP (VBD won))) (, ,) ('' Q) {ANA} (VP (VBD said)) (. .))"
    assert paper_units('"We won," Ana Reis said.', tree) == [
        ('"We won,"', "S"),
        ("Ana Reis said.", "REST"),
    ]


def test_paper_keeps_a_sentence_with_no_clause_whole():
    tree = f"(S {ANA} (VP (VBD won)) (. .))"
    assert paper_units("Ana Reis won.", tree) == [("Ana Reis won.", "SENTENCE")]


def test_each_choice_of_two_asides_is_punctuated():
    subject = f"(NP {ANA} (, ,) (NP (CD 34)) (, ,) (NP (DT a) (NN baker)) (, ,))"
    assert summaries("Ana Reis, 34, a baker, won.", f"(S {subject} (VP (VBD won)) (. .))") == {
        "Ana Reis won.",
        "Ana Reis, 34, won.",
        "Ana Reis, a baker, won.",
        "Ana Reis, 34, a baker, won.",
    }


def test_a_comma_that_has_other_work_stays():
    place = (
        "(NP (NP (NNP Faro)) (, ,) (SBAR (WHADVP (WRB where)) (S (NP (NN rain)) (VP (VBD fell)))))"
    )
    tree = f"(S (PP (IN In) {place}) (, ,) {ANA} (VP (VBD won)) (. .))"
    assert "In Faro, Ana Reis won." in summaries("In Faro, where rain fell, Ana Reis won.", tree)


def test_an_opening_cut_mends_the_capital():
    clause = "(SBAR (IN Although) (S (NP (NN rain)) (VP (VBD fell))))"
    tree = f"(S {clause} (, ,) (NP (DT the) (NN team)) (VP (VBD won)) (. .))"
    assert "The team won." in summaries("Although rain fell, the team won.", tree)


@pytest.mark.parametrize(
    ("verbs", "tree", "optional"),
    [
        ("resigned", f"(VP (VBD resigned) {AFTER})", True),
        ("never resigned", f"(ADVP (RB never)) (VP (VBD resigned) {AFTER})", False),
        ("will resign", f"(VP (MD will) (VP (VB resign) {AFTER}))", False),
        ("resigned only", f"(VP (VBD resigned) (ADVP (RB only)) {AFTER})", False),
        ("came", f"(VP (VBD came) {AFTER})", False),
        ("denied leaving", f"(VP (VBD denied) (S (VP (VBG leaving) {AFTER})))", False),
    ],
)
def test_a_clause_of_time_goes_only_from_a_plain_event(verbs, tree, optional):
    allowed = summaries(f"Ana Reis {verbs} after talks failed.", f"(S {ANA} {tree} (. .))")
    assert (f"Ana Reis {verbs}." in allowed) == optional


def test_a_doubtful_parse_keeps_the_sentence_whole():
    text = "Ana Reis resigned after talks failed."
    assert summaries(text, f"(S {ANA} (VP (VBD resigned) {AFTER}) (. .))", "SBAR") == {text}


def test_nothing_is_cut_from_a_quotation():
    text = '"Ana Reis resigned after talks failed."'
    assert summaries(text, f"(S (`` Q) {ANA} (VP (VBD resigned) {AFTER}) (. .) ('' Q))") == {text}


def test_a_wrong_attachment_cannot_drop_the_speaker():
    said = "(, ,) (NP (NNS rivals)) (VP (VBD claimed))"
    clause = f"(SBAR (WHNP (WP who)) (S (VP (VBD left)) {said}))"
    tree = f"(S (NP (PRP He)) (VP (VBD paid) (NP {ANA} (, ,) {clause})) (. .))"
    text = "He paid Ana Reis, who left, rivals claimed."
    assert summaries(text, tree) == {text}


def test_no_comma_is_left_before_an_adverb_and_its_verb():
    subject = f"(NP {ANA} (, ,) (NP (DT a) (NN baker)) (, ,))"
    tree = f"(S {subject} (ADVP (RB easily)) (VP (VBD won)) (. .))"
    assert "Ana Reis easily won." in summaries("Ana Reis, a baker, easily won.", tree)


def test_a_pair_of_dashes_leaves_a_comma():
    aside = "(SBAR (WHADVP (WRB where)) (S (NP (NN rain)) (VP (VBD fell))))"
    tree = f"(S (PP (IN In) (NP (NP (NNP Faro)) (: -) {aside})) (: -) {ANA} (VP (VBD won)) (. .))"
    assert "In Faro, Ana Reis won." in summaries(
        "In Faro -- where rain fell -- Ana Reis won.", tree
    )
