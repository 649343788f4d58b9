"""Adverbial, participial and coordinated clauses. They go only from a plain statement of fact:
under a negation, a modal or a condition the same clauses set limits."""

from collections.abc import Iterator

from ..tree import Node
from .lexicon import (
    AUXILIARIES,
    CIRCUMSTANCES,
    CONCESSIVE,
    CONDITION,
    COPULAS,
    LIGHT_VERBS,
    NEGATION,
    PRONOUNS,
    SAYING,
    SETS_SCENE,
    SUBJECT_PRONOUNS,
    is_plain,
)
from .parts import FINITE, Parse, Part, sure

_LIMITING_PARTICIPLES = {"using", "going", "starting", "beginning", "including", "regarding"}


def clauses(parse: Parse) -> Iterator[Part]:
    for statement in _statements(parse, parse.tree):
        phrases = parse.phrases(statement)
        yield from _last_conjunct(parse, statement)
        if not (verbs := _verb_phrases(parse, statement)):
            continue
        for phrase in verbs:
            yield from _last_conjunct(parse, phrase)
        if len(phrases) > 2:
            yield from _opening(parse, phrases[0], statement, verbs)
        for parent in (statement, *verbs):
            yield from _closing(parse, parent, verbs)


def _statements(parse: Parse, node: Node) -> Iterator[Node]:
    """The clauses that the sentence asserts, itself or through "X said"."""
    if node.label == "S":
        yield node
    phrases = parse.phrases(node)
    first = parse.word(node.start)
    for child in phrases:
        if node.label == "VP":
            goes_on = first in SAYING if child.label == "SBAR" else child.label == "VP"
        elif node.label == "SBAR":
            goes_on = child.label == "S" and (first == "that" or len(phrases) == 1)
        elif child.label in {"S", "SINV"}:
            goes_on = bool(_verb_phrases(parse, child)) or node is parse.tree
        else:
            goes_on = child.label == "VP"
        if goes_on and sure(child):
            yield from _statements(parse, child)


def _verb_phrases(parse: Parse, clause: Node) -> list[Node]:
    """The verb phrase of a finite clause with a subject, and those under its auxiliaries."""
    labels = [child.label for child in clause.children]
    if "VP" not in labels or "NP" not in labels[: labels.index("VP")]:
        return []
    chain = [clause.children[labels.index("VP")]]
    while len(inner := [child for child in chain[-1].children if child.label == "VP"]) == 1:
        chain += inner
    return chain if _verb(parse, chain[0])[1] in FINITE else []


def _verb(parse: Parse, phrase: Node) -> tuple[str, str]:
    """The phrase's first verb and its tag."""
    for position in range(phrase.start, phrase.end):
        if parse.tags[position].startswith(("VB", "MD")):
            return parse.word(position), parse.tags[position]
    return "", ""


def _is_event(parse: Parse, verbs: list[Node]) -> bool:
    """In the past or the perfect. With the present, a clause of time is a condition."""
    word, tag = _verb(parse, verbs[0])
    return tag == "VBD" or (word in {"has", "have"} and _verb(parse, verbs[-1])[1] == "VBN")


def _is_participle(parse: Parse, node: Node) -> bool:
    return [c.label for c in node.children] == ["VP"] and parse.tags[node.start] == "VBG"


def _lacks_predicate(parse: Parse, phrase: Node) -> bool:
    return set(parse.words(*parse.inner(phrase))) <= AUXILIARIES | NEGATION | {"too", "also"}


def _opening(parse: Parse, node: Node, statement: Node, verbs: list[Node]) -> Iterator[Part]:
    start, end = parse.inner(node)
    if start or parse.word(end) != "," or not sure(node):
        return
    first = parse.word(0)
    past_fact = _is_event(parse, verbs) and is_plain(parse.words(end, statement.end))
    rest = set(parse.words(end, statement.end))
    if node.label == "SBAR" and not PRONOUNS & rest:  # A pronoun may stand for one of its nouns.
        # "Although Ana left, Tom did not."
        if first in CONCESSIVE and not _lacks_predicate(parse, verbs[-1]):
            yield Part(1, end, "CONCESSION")
        elif first == "after" and past_fact:
            yield Part(0, end, "ADVERBIAL")
    elif first in SETS_SCENE and past_fact and not SUBJECT_PRONOUNS & rest:
        yield Part(0, end, "PARTICIPLE")


def _closing(parse: Parse, parent: Node, verbs: list[Node]) -> Iterator[Part]:
    phrases = parse.phrases(parent)
    node = phrases[-1]
    start, end = parse.inner(node)
    if len(phrases) < 2 or not node.children or not sure(node) or not _ends_clause(parse, end):
        return
    verb = _verb(parse, verbs[-1])[0]
    if verb in SAYING and parent is verbs[-1] and not any(p.label == "SBAR" for p in phrases[:-1]):
        return  # It is, or is part of, what was said.
    if not is_plain(parse.words(0, start)):
        return
    if _adds_result(parse, node):
        if _is_event(parse, verbs) or _is_under_way(parse, verbs):
            yield Part(start, end, "PARTICIPLE")
    elif _adds_circumstance(parse, node, verbs):
        # "Two days after" and "just because" are one phrase, which the clause cannot leave.
        measured = parse.tags[start - 1] in {"RB", "RBR"} or _is_period(parse.word(start - 1))
        bare = parent is verbs[-1] and len(phrases) == 2 and verb in COPULAS
        if not measured and not bare and verb not in LIGHT_VERBS:
            yield Part(start, end, "ADVERBIAL")


def _adds_result(parse: Parse, node: Node) -> bool:
    """After a comma: "sending shares down", or "with police making ten arrests"."""
    start, _ = parse.inner(node)
    if parse.word(start - 1) != ",":
        return False
    if parse.word(start) == "with":
        inner = node.children[-1]
        return inner.label == "S" and _verb(parse, inner.children[-1])[1] == "VBG"
    limits = parse.word(start) in _LIMITING_PARTICIPLES
    return node.label == "S" and _is_participle(parse, node) and not limits


def _adds_circumstance(parse: Parse, node: Node, verbs: list[Node]) -> bool:
    start, end = parse.inner(node)
    first, inner = parse.word(start), node.children[-1]
    if node.label not in {"SBAR", "PP"} or end - start < 3:
        return False
    own_verbs = _verb_phrases(parse, inner) if node.label == "SBAR" else []
    is_past = bool(own_verbs) and _is_event(parse, own_verbs)
    is_gerund = inner.label == "S" and _verb(parse, inner)[1] == "VBG"
    of_event = _is_event(parse, verbs) and _verb(parse, verbs[-1])[0] not in COPULAS
    if first == "after":
        # "The drug was safe after it was diluted" is a condition.
        return (of_event and (is_past or is_gerund)) or (is_past and _is_under_way(parse, verbs))
    if not of_event or first not in CIRCUMSTANCES or parse.word(start - 1) != ",":
        return False
    return is_past or is_gerund or first in {"following", "despite", "amid"}


def _is_under_way(parse: Parse, verbs: list[Node]) -> bool:
    """In the present progressive, which states no rule."""
    return (
        len(verbs) > 1
        and _verb(parse, verbs[0])[0] in {"is", "are"}
        and _verb(parse, verbs[1])[1] == "VBG"
    )


def _is_period(word: str) -> bool:
    periods = {"second", "moment", "minute", "hour", "day", "night", "week", "month", "year"}
    return word.removesuffix("s") in periods | {"decade", "time"}


def _ends_clause(parse: Parse, end: int) -> bool:
    """At the sentence's end, or before a closing "..., police said"."""
    rest = parse.words(end, len(parse.tags))
    attributed = len(rest) < 12 and rest[:1] == [","] and (SAYING | {"according"}) & set(rest)
    return parse.ends_sentence(end) or bool(attributed)


def _last_conjunct(parse: Parse, parent: Node) -> Iterator[Part]:
    """In "A and B", B can go if both have their own tense. "But" and "or" tie the two together."""
    phrases = parse.phrases(parent)
    if [p.label for p in phrases[-3:]] != [parent.label, "CC", parent.label]:
        return
    first, conjunction, second = phrases[-3:]
    end = parse.inner(second)[1]
    if parse.word(conjunction.start) != "and" or not sure(parent, first, second):
        return
    if parent.label == "S":
        tensed = all(_verb_phrases(parse, conjunct) for conjunct in (first, second))
    else:
        # "Must be signed and returned" sets two conditions, and a summary must not give one.
        forms = FINITE | {"VBN", "VBG"} if is_plain(parse.words(0, first.start)) else FINITE
        tensed = all(_verb(parse, c)[1] in forms and c.end - c.start > 2 for c in (first, second))
    in_list = sum(p.label == parent.label for p in phrases) > 2
    limits = (NEGATION | CONDITION | {"both", "you"}) & set(parse.words(0, conjunction.start))
    if tensed and not in_list and not limits and _ends_clause(parse, end):
        yield Part(conjunction.start, end, "COORDINATE")
