"""Words that tell the rules a phrase is more than detail."""

import re
from collections.abc import Sequence


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NEGATION = _words(
    "not n't no never none nor neither nobody nothing nowhere cannot without hardly barely "
    "scarcely rarely seldom few little"
)
CONDITION = _words(
    "if unless until till whether provided providing assuming supposing suppose depending barring "
    "pending except excepting excluding apart aside save otherwise or either only solely whenever "
    "wherever once given granted subject contingent"
)
MODALS = _words("can ca could may might must shall should will wo would 'll 'd ought")
CONTRAST = _words("but however yet instead albeit though although nevertheless rather contrary")
PRONOUNS = _words(
    "he she it they him her them his its their so such this these other others another rest some"
)
SUBJECT_PRONOUNS = _words("he she it they")
QUANTIFIERS = _words("no those anyone anybody everyone everybody someone any every all each most")
COPULAS = _words("be is are was were been being am 's 're 'm")
AUXILIARIES = COPULAS | MODALS | _words("do does did have has had")

# Verbs whose clause can lose a detail and still be what the speaker said.
SAYING = _words(
    "say says said tell tells told announce announces announced confirm confirms confirmed add "
    "adds added reveal reveals revealed report reports reported explain explains explained heard"
)
# "The move came after ..." says nothing without its clause.
LIGHT_VERBS = _words(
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
    |prank|scam|forge(?:d|ry)|counterfeit|impost)\w*
    |(?:report|lie|account|version|view|opinion|notion|figure|toy)s?|least|words|turn(?:s|ed)""",
    re.VERBOSE,
)

_ENGLISH = _words(
    "the of and to is was were are has have had that which who with for from by at on it he she "
    "they his her their will would been after an this we you said"
)
_FOREIGN = _words(
    "de la el le les des du et est une que qui y los las del por para con una der das und ist "
    "nicht ein eine von mit den o os do da dos não um uma em foi il che di è het een van och att"
)


def qualifies(words: Sequence[str]) -> bool:
    """Whether lower-cased words hold a negation, condition, contrast, report or doubt."""
    return any(
        word in NEGATION or word in CONDITION or word in CONTRAST or _QUALIFIES.fullmatch(word)
        for word in words
    )


def is_english(words: Sequence[str]) -> bool:
    return sum(word in _ENGLISH for word in words) > sum(word in _FOREIGN for word in words)
