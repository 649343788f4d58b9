"""Parts that describe a noun or stand in brackets. They hold whatever is said around them, so
they can go from inside a denial or a condition too."""

import re
from collections.abc import Iterator

from ..tree import Node
from .lexicon import AGE, DESCRIBING, MONTHS, QUANTIFIERS, RELATIVES, qualifies
from .parts import FINITE, Parse, Part, sure

_ORIGINS = {"of", "from"}
_CAPTION = {"pictured", "left", "right", "centre", "center", "above", "below", "inset", "see"}
_ARITHMETIC = re.compile(r"[=<>+*/^±×]")


def asides(parse: Parse) -> Iterator[Part]:
    yield from _parentheses(parse)
    yield from _ages(parse)
    for parent, phrases, index in parse.siblings():
        node = phrases[index]
        start, end = parse.inner(node)
        if not node.children or not sure(node) or not _set_off(parse, start, end):
            continue
        anchor = phrases[0] if parent.label == "NP" and phrases[0].label == "NP" else None
        first = parse.word(start)
        if anchor and _is_generic(parse, anchor):
            continue
        # After a claim, a last "which ..." or "a ..." may be a verdict on it, whatever the tree.
        may_comment = first in {"which", "a", "an"} and not parse.tags[start - 2].startswith("NNP")
        if may_comment and parse.ends_sentence(end) and qualifies(parse.words(0, start)):
            continue
        if node.label == "SBAR":
            # A `which` that is on no noun comments on the statement: "..., which was a lie".
            # Nor can a `when` go unless it is on a date: "..., when used as directed".
            dated = anchor and parse.tags[start - 2] in {"CD", "NNP"}
            attached = {"which": anchor, "when": dated}.get(first, first in RELATIVES)
            if attached and _is_whole(parse, node):
                yield Part(start, end, "RELATIVE")
        elif node.label == "PP" and first == "including":
            if parse.ends_sentence(end) or anchor:
                yield Part(start, end, "APPOSITION")
        elif anchor and sure(parent) and _describes(parse, anchor, node, phrases):
            yield Part(start, end, "APPOSITION")


def _ages(parse: Parse) -> Iterator[Part]:
    """Between commas after a name, a small number is an age whatever the tree makes of it."""
    for i in range(2, len(parse.tags) - 2):
        if parse.word(i - 1) == parse.word(i + 1) == "," and AGE.fullmatch(parse.word(i)):
            named = parse.tags[i - 2] == "NNP" and parse.word(i - 2) not in MONTHS
            if named and parse.tags[i + 2] not in {"CD", "CC", "NNP"}:
                yield Part(i, i + 1, "APPOSITION")


def _is_generic(parse: Parse, anchor: Node) -> bool:
    """Even after a stray comma, "anyone who ..." and "drivers who ..." restrict."""
    bare_plural = anchor.start == 0 and parse.tags[: anchor.end] in (["NNS"], ["JJ", "NNS"])
    return bare_plural or parse.word(anchor.start) in QUANTIFIERS


def _set_off(parse: Parse, start: int, end: int) -> bool:
    if parse.is_dash(start - 1):
        return parse.is_dash(end) or parse.ends_sentence(end)
    return parse.word(start - 1) == "," and (parse.word(end) == "," or parse.ends_sentence(end))


def _is_whole(parse: Parse, clause: Node) -> bool:
    """A relative clause that ends in a list may have more of it after the next comma."""
    start, end = parse.inner(clause)
    if not FINITE & set(parse.tags[start:end]):
        return False
    if parse.ends_sentence(end):
        return True
    return "CC" not in parse.tags[end + 1 : end + 2] and sure(*clause.children)


def _describes(parse: Parse, anchor: Node, node: Node, phrases: list[Node]) -> bool:
    """Whether the phrase says more about the anchor, and is no next item or part of an address."""
    start, end = parse.inner(node)
    before = parse.inner(anchor)[1] - 1
    named = parse.tags[before].startswith("NNP")
    if any(p.label in {"CC", "CONJP"} for p in phrases) or parse.word(end + 1) in {"and", "or"}:
        return False
    if node.label == "VP":
        return parse.word(start) in DESCRIBING and named
    if node.label == "PP":
        return parse.word(start) in _ORIGINS and named and parse.tags[end - 1].startswith("NNP")
    if node.label != "NP":
        return False
    if end - start == 1:
        is_age = AGE.fullmatch(parse.word(start)) is not None
        return is_age and parse.tags[before].startswith("NN") and not parse.ends_sentence(end)
    if sum(p.label == "NP" and p.end - p.start > 1 for p in phrases[1:]) > 1:
        return False
    if any(child.label == "CC" for child in node.children) and not named:
        return False
    # A name stays, since later sentences may use it; so does "Texas" in "Paris, Texas".
    common = any(tag in {"NN", "NNS"} for tag in parse.tags[start:end])
    if not common or (parse.tags[end - 1].startswith("NNP") and node.children[-1].label != "PP"):
        return False
    opens_description = (
        parse.tags[start] in {"DT", "PRP$", "NN", "JJ"} or parse.word(start) == "one"
    )
    return opens_description and (named or parse.word(start) in {"a", "an"})


def _parentheses(parse: Parse) -> Iterator[Part]:
    passage = parse.passage
    for enclosure in passage.enclosures:
        start, end = passage.word_range(enclosure)
        if enclosure.mark != "(" or start == 0 or end - start < 3:
            continue
        if (parse.word(start), parse.word(end - 1)) != ("(", ")"):
            continue
        # Not "friend(s)", "(WHO)'s" or "(555) 0100".
        apart = passage.spaces[start - 1] and (passage.spaces[end - 1] or parse.is_separator(end))
        runs_on = parse.word(end) == "'s" or parse.word(end)[:1].isdigit()
        if apart and not runs_on and _is_detail(parse, start + 1, end - 1):
            yield Part(start, end, "PARENTHESIS")


def _is_detail(parse: Parse, start: int, end: int) -> bool:
    """Names, figures and participles are. "(in mice)" and "(the firm insists)" are not."""
    words, tags = parse.words(start, end), parse.tags[start:end]
    if words[0] in _CAPTION:
        return True
    if _ARITHMETIC.search("".join(words)) or "?" in words or parse.tags[start - 2] == "CC":
        return False
    if len(words) == 1 and (len(words[0]) == 1 or words[0] in {"ii", "iii", "iv"}):
        return False  # It numbers the items of a list.
    if words[0] in RELATIVES:
        return parse.tags[start - 2].startswith("NN") and words[0] != "where"
    if FINITE & set(tags[1:]) or not parse.tags[start - 2].startswith(("NN", "CD")):
        return False
    if tags[0] in {"VBN", "VBD"}:
        # "(taken with food)" can be a condition; a date or a name makes it an event.
        return bool({"CD", "NNP"} & set(tags))
    if tags[0].startswith("NNP") and parse.tags[start - 2].startswith("NNP") and len(words) < 3:
        # A short form can go, but "Presbyterian Church (USA)" is not every Presbyterian church.
        initials = iter(word[0] for word in parse.words(max(start - 11, 0), start - 1))
        return all(letter in initials for letter in filter(str.isalpha, words[0]))
    return words[0] in {"a", "an", "the"} or tags[0] in {"NNP", "NNPS", "CD", "$"}
