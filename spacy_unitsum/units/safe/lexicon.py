"""Words that tell the rules a phrase is more than detail."""

import re
from collections.abc import Sequence
from functools import lru_cache


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NEGATION = word_set(
    "not n't no never none nor neither nobody nothing nowhere cannot without hardly barely "
    "scarcely rarely seldom few little"
)
CONDITION = word_set(
    "if unless until till whether provided providing assuming supposing suppose depending barring "
    "pending except excepting excluding apart aside save otherwise or either only solely whenever "
    "wherever once given granted subject contingent"
)
MODALS = word_set("can ca could may might must shall should will wo would 'll 'd ought")
CONTRAST = word_set("but however yet instead albeit though although nevertheless rather contrary")
PRONOUNS = word_set(
    "he she it they him her them his its their so such this these other others another rest some"
)
SUBJECT_PRONOUNS = word_set("he she it they")
QUANTIFIERS = word_set("no those anyone anybody everyone everybody someone any every all each most")
COPULAS = word_set("be is are was were been being am 's 're 'm")
AUXILIARIES = COPULAS | MODALS | word_set("do does did have has had")
_LIMITS = NEGATION | CONDITION | MODALS | QUANTIFIERS | word_set("first last used usually often")

AGE = re.compile(r"\d\d?")
MONTHS = word_set(
    "january february march april may june july august september october november december"
)
RELATIVES = word_set("who whom whose which where")
DESCRIBING = word_set("aged born based known called named founded pictured dubbed")
CONCESSIVE = word_set("although though")
# Other opening participles can be conditions: "Using the old method, the rate was 5%".
SETS_SCENE = word_set("speaking having wearing standing born founded")
# Not "as", which can say whose view a statement is: "..., as one critic put it".
CIRCUMSTANCES = word_set("while before because following despite amid")
_IRREGULAR = word_set(
    "ate beat became began bit blew bought broke brought built caught came chose cut drew drank "
    "drove dug fell fled flew fought found gave given gone got grew held hid hit hung hurt kept "
    "knew led left lost made meant met paid put quit ran read rode rose sang sank sat saw sent set "
    "shook shot shut slept sold spent spoke spread stole stood struck swam swept taken taught "
    "threw took tore went woke won wore remains lives works makes takes gives comes goes includes "
    "faces features offers runs plays"
)

# Verbs whose clause can lose a detail and still be what the speaker said.
SAYING = word_set(
    "say says said tell tells told announce announces announced confirm confirms confirmed add "
    "adds added reveal reveals revealed report reports reported explain explains explained heard"
)
# "The move came after ..." says nothing without its clause.
LIGHT_VERBS = word_set(
    "came come happened occurred followed arose began started emerged took went got looked named "
    "modelled modeled"
)

# Reports, beliefs, doubts and reversals: a phrase with one may bear on the truth of the rest.
_QUALIFIES = re.compile(
    r"""(?:say|said|tell|told|accord|claim|alleg|reported|purported|suppos|rumou?r|accus|insist
    |argu|assert|maintain|contend|suggest|indicat|impl[iy]|citing|cited|quot|wrote|writes|warn
    |testif|stat(?:ed|ing)|reckon|believ|belief|think|thought|feel|felt|fear|hop(?:e|ing)|suspect
    |assum|presum|imagin|dream|pretend|guess|speculat|estimat|predict|forecast|expect|judging
    |apparent|seem|appear|ostensib|perhaps|maybe|possibl|probabl|likely|unlikel|theor|hypothe
    |doubt|deny|denie|denial|disput|refut|rebut|reject|dismiss|contest|contradict|challeng|question
    |debunk|disprov|discredit|retract|withdr[ae]w|overturn|revers|quash|acquit|clear(?:ed|ing)
    |exonerat|correct|false|untrue|wrong|mistak|erroneous|inaccura|incorrect|mislead|myth|hoax
    |fake|fabricat|fiction|satir|parod|jok(?:e|ing)|bogus|baseless|lying|lied|unconfirm|unverif
    |unprov|unfound|unsubstant|unclear|uncertain|unoffici|adjust|compar|ignor|counting|omitt
    |discount|allowing|factoring|considering|stripping|unable|verif|groundless|nonsens|absurd
    |exaggerat|invent(?:ed|ion)|implausib|impossib|dubious|pardon|cancel|replica|placebo|spoof
    |recall|remember|describ|sw[eo]a?r|witness
    |prank|scam|forge(?:d|ry)|counterfeit|impost)\w*
    |(?:report|lie|account|version|view|opinion|notion|figure|toy)s?|least|words|turn(?:s|ed)""",
    re.VERBOSE,
)


def qualifies(words: Sequence[str]) -> bool:
    """Whether lower-cased words hold a negation, condition, contrast, report or doubt."""
    return any(map(_qualifies, words))


@lru_cache(maxsize=20_000)
def _qualifies(word: str) -> bool:
    listed = word in NEGATION or word in CONDITION or word in CONTRAST
    return listed or bool(_QUALIFIES.fullmatch(word))


def is_verb_form(word: str) -> bool:
    """Whether a lower-cased word may well be a finite verb or a past participle."""
    return word.endswith("ed") or word in _IRREGULAR or word in AUXILIARIES


def is_plain(words: Sequence[str]) -> bool:
    """Whether words state a fact that a clause after them cannot limit. Judged on the words and
    not the tree, so that a wrong attachment cannot hide a "not"."""
    return _LIMITS.isdisjoint(words)
