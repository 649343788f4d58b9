"""Links between sentences: which cannot be understood, or believed, without which others."""

import re
from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from .openers import described
from .passages import Passage
from .safe.lexicon import MONTHS, word_set

_TIME = "week|weekend|month|year|morning|afternoon|evening|season|spring|summer|autumn|fall|winter"
_WORK = "paper|study|article|report|work|document|guide|chapter|section|book"
_FRONTED = r"(?:in|on|at|for|after|before|during|despite|with|by|\w+ing) [^,]{1,90} , "
_SAID = r"(?:said|says|added|told|wrote|continued|explained|reported)\b"
_PERSON = re.compile(
    r"(?:[^,]{1,30} , |(?:if|when|after|before|although|while|since|now|police said) )?"
    r"(?:he|she|his|her|him)\b"
    rf"|{_FRONTED}(?:he|she|his|her)\b|.* , (?:he|she) {_SAID}"
)
_DATES = MONTHS | word_set("monday tuesday wednesday thursday friday saturday sunday")
_GENDERED = {"he", "she", "his", "her", "him"}
_PEOPLE = re.compile(r"\w*(?:man|boy|girl|child|son|wife|husband|[eo]r|ist|ian|[ae]nt|old)")
_DEMONSTRATIVE = re.compile(rf"\b(?:this|these)\b(?! (?:{_TIME}|{_WORK}|days|country)\b)")
_POINTS_BACK = re.compile(
    rf"""(?:(?:[^,]{{1,30}})\ ,\ )?(?:they|their|them|its
    | it(?!\ (?:\S+\ ){{1,5}}?(?:that|to|whether|if|how|why|what|who)\b)
    | it(?=\ (?!is|was|'s|has|had|will|would|can|could|may|might
        |seems|appears|remains|takes|took))
    | (?:this|that)(?!\ (?:{_TIME}|{_WORK})\b) | these | those(?!\ who) | such
    | the\ (?:latter|same)
    )\b
    | (?:but|and|or|nor|yet|so(?!\ far)|however|instead|still|also|then|thus|hence|therefore
    | (?:most|others|both)(?=\ (?:have|had|are|were|will|said))|besides|otherwise
    | moreover|furthermore|nevertheless|nonetheless|meanwhile|likewise|similarly|rather
    | additionally|consequently|conversely|afterwards?|because|neither(?!\ .*\bnor)
    | (?:second|third|finally|next)(?:ly)?(?=\ ,) | a\ (?:second|third) | another
    | if\ (?:so|not) | even\ so | (?:in|by)\ (?:addition|contrast|fact|response|turn|return)(?=\ ,)
    | (?:as\ a\ result|after\ all)(?=\ ,) | (?:maybe|yes|no|perhaps)(?=\ ,)
    | for\ (?:example|instance) | on\ the\ other\ hand)\b(?!\ -)
    | (?:in|of|among|with|for|from|after|since|under|despite)\ (?:it|them|that|those|then)\b
    | (?:\w+\ ){{2,9}}(?:for|about|of|with|behind)\ it\ \.$
    | [^,]{{1,90}}\ ,\ that\ (?:'s|is\ (?!,)|was)
    | .*\ ,\ (?:it|they)\ {_SAID}
    | [^,]{{1,60}}\ ,\ (?:however|though|too|meanwhile)\ [,.]""",
    re.VERBOSE,
)
_RETRACTS = re.compile(
    r"""(?:(?:but|however|yet|except)\ (?:,\ )?)?
    (?:(?:or\ so|so\ (?:goes|say|says|claims?))\b | at\ least\ (?:,\ )?(?:that|according)\b
    | (?:that|this)\ (?:'s|is)\ (?:according|the\ (?:claim|view|verdict|theory|message))\b
    | (?:that|this|it|these|none\ of\ \w+|(?:the|that|this)\ (?:claim|story|rumou?r|report)s?)
      \ (?:\S+\ ){0,4}?(?:(?:not|n't|never)\ (?:true|so|the\ case|happen\w*)
      |false|untrue|wrong|myth|lie|hoax|nonsense)\b(?!\ (?:that|to)\b)
    | [^,]{1,50}\ ,\ (?:that\ is|anyway|at\ least)\ \.$
    | (?:well|ok|okay)\ ,\ (?:not|almost|sort|kind|maybe)\b
    | none\ of\ \w+\ \w+\ true\b)""",
    re.VERBOSE,
)
_OPENS_ANSWER = word_set(
    "in on at by to for with without from through about around after before when if as "
    "not only mostly mainly probably apparently nothing enough more less"
)
_LIST_ITEM = re.compile(r"(?:[-*•–]|\(?\d{1,2}[.)])\s")
_INDENT = "\n\t"  # Marks a list item or a block quotation that has no bullet.
_OPENING = 5  # Sentences. What they mention is the subject, and needs no introduction later.
_MAX_CHAIN = 4  # Past this, a run of sentences that each lean on the last leans on its first.


def sentence_links(passages: Sequence[Passage], passed_over: Sequence[bool]) -> list[list[int]]:
    """For each sentence, the sentences that a summary must have if it has this one."""
    links: list[list[int]] = [[] for _ in passages]
    narration = [passage.narration for passage in passages]
    spoken = [not own and any(p.quoted) for own, p in zip(narration, passages, strict=True)]
    speakers = _speakers(passages, spoken)
    first_narrated = next(
        (i for i, own in enumerate(narration) if own and not passed_over[i]), None
    )
    previous: int | None = None
    anchor: int | None = None
    list_opening: int | None = None
    target: int | None
    chain, in_list = 0, False
    is_lined = bool(passages) and "\n" in passages[0].source.strip()
    known = {word.removesuffix("s") for passage in passages[:_OPENING] for word in passage.lower}
    for i, passage in enumerate(passages):
        gap = passage.source[passages[i - 1].ends[-1] if i else 0 : passage.starts[0]]
        if "\n" in gap or _LIST_ITEM.match(passage.text):
            in_list = gap.endswith(_INDENT) or bool(_LIST_ITEM.match(passage.text))
        elif not is_lined:
            in_list = False
        if spoken[i]:
            speaker = speakers.get(i, first_narrated if previous is None else previous)
            links[i] += [] if speaker is None else [speaker]
            continue
        if passed_over[i]:
            continue
        if previous is not None:
            # No kind of forward link is made twice running, which keeps chains short.
            if _completes(narration[previous], narration[i]):
                links[previous].append(i)
            if passages[previous].lower[-1] == ":" and passage.lower[-1] != ":":
                list_opening = previous
                links[previous].append(i)
            elif not in_list:
                list_opening = None
        is_new = i >= _OPENING and not known.issuperset(described(narration[i]))
        if list_opening is not None:
            target = list_opening
        elif _PERSON.match(narration[i]) or _lacks_antecedent(passage):
            target = anchor
        elif _points_back(narration[i]) or _answers(passages, i) or is_new:
            target = previous if chain < _MAX_CHAIN else anchor
        else:
            target = None
        if target is None:
            anchor, chain = i, 0
        else:
            links[i].append(target)
            chain += 1
        previous = i
    return links


def _lacks_antecedent(passage: Passage) -> bool:
    """Whether "he" or "she" comes before any name or word for a person, in text with capitals."""
    for i, word in enumerate(passage.lower):
        if passage.quoted[i]:
            continue
        if word in _GENDERED:
            return not passage.text.islower()
        is_name = passage.words[i][0].isupper() and word not in STOP_WORDS and word not in _DATES
        if is_name or (word not in STOP_WORDS and _PEOPLE.fullmatch(word)):
            return False
    return False


def _completes(narration: str, following: str) -> bool:
    """Whether the next sentence takes this one back, or answers it."""
    retracts = _RETRACTS.match(following) and not _RETRACTS.match(narration)
    return bool(retracts) or (narration.endswith("?") and not following.endswith("?"))


def _points_back(narration: str) -> bool:
    asks = narration.endswith("?")
    return asks or bool(_POINTS_BACK.match(narration) or _DEMONSTRATIVE.search(narration))


def _answers(passages: Sequence[Passage], i: int) -> bool:
    """Whether the sentence follows a question and may be no statement without it."""
    if i == 0 or passages[i - 1].lower[-1] != "?":
        return False
    return len(passages[i].words) < 8 or passages[i].lower[0] in _OPENS_ANSWER


def _speakers(passages: Sequence[Passage], spoken: Sequence[bool]) -> dict[int, int]:
    """For a sentence wholly inside a longer quotation, the sentence that says whose it is."""
    members: dict[int, list[int]] = {}
    for i, passage in enumerate(passages):
        for enclosure in passage.enclosures:
            members.setdefault(enclosure.start, []).append(i)
    speakers = {}
    for sentences in members.values():
        for speaker in (i for i in (sentences[-1], sentences[0]) if not spoken[i]):
            speakers.update(dict.fromkeys(sentences, speaker))
    return speakers
