"""Tokenizer rules that uncover boundaries and keep the time linear."""

import re
from collections.abc import Callable

from spacy.lang.char_classes import ALPHA, ALPHA_LOWER, ALPHA_UPPER, COMBINING_DIACRITICS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, registry

BULLETS = "•‣⁃▪■●○◦►▶✓✔\uf0b7"

# spaCy's affix and URL rules are quadratic on a run without spaces, so a long one is cut up.
_LONG_RUN = r"\S{256}(?=\S)"
_PUNCTUATION_RUN = r"(?:[^\w\s]|_){8,}"
_CAPITALIZED = f"[{ALPHA_UPPER}][{ALPHA_LOWER}{COMBINING_DIACRITICS}]"
_PREFIXES = [_PUNCTUATION_RUN, f"[{BULLETS}\u200b\ufeff]"]
_SUFFIXES = [_PUNCTUATION_RUN, "[\u200b\ufeff]", rf"(?<=[{COMBINING_DIACRITICS}])\."]
_INFIXES = [
    rf"(?<=[\w%{COMBINING_DIACRITICS}][\w%{COMBINING_DIACRITICS}])\.(?=[\"“]?{_CAPITALIZED})",
    rf"(?<=\d{{4}})\.(?=[{ALPHA_UPPER}])|(?<=\d)\.(?={_CAPITALIZED})",  # 2014.A, $5.That
    rf"(?<=\.[{ALPHA}]\.)(?={_CAPITALIZED})",  # U.S.The
    rf"(?<=[)\]])\.(?=[{ALPHA_UPPER}])",
    rf"[?!]+(?=[\"“”)]?[{ALPHA_UPPER}])",
    rf"(?<=[.?!])[\"“”«»](?=[{ALPHA}])",
    rf"[)\]](?=[\"“]?[{ALPHA}]{{2}}|[\"“]?[{ALPHA_UPPER}\d]|\.[{ALPHA_UPPER}]|--)",  # (CNN)Never
    rf"(?<=[)\]])[\"“](?=[{ALPHA}])",
    rf"(?<=[{ALPHA_LOWER}])\((?=[{ALPHA_UPPER}]{{2}})",  # London(CNN)
    r"(?<=[.?!])\[(?=\d)|(?<=\w)\.(?=\[\d)",  # a footnote mark
    "[。！？\u200b]",
]


def add_tokenizer_rules(nlp: Language) -> Language:
    """Add the rules to spaCy's own tokenizer, which saves them and loads without this code."""
    stock, tokenizer = nlp.Defaults, nlp.tokenizer
    if not isinstance(tokenizer, Tokenizer):
        return nlp
    prefixes = compile_prefix_regex([*_PREFIXES, *(stock.prefixes or [])])
    suffixes = compile_suffix_regex([*_SUFFIXES, *(stock.suffixes or [])])
    tokenizer.prefix_search = re.compile(f"^(?:{_LONG_RUN}|{prefixes.pattern})").search
    # The empty match ends the search at once, for as long as the prefix rule is cutting.
    tokenizer.suffix_search = re.compile(f"^(?={_LONG_RUN})|{suffixes.pattern}").search
    tokenizer.infix_finditer = compile_infix_regex([*(stock.infixes or []), *_INFIXES]).finditer
    return nlp


@registry.callbacks("unitsum.add_tokenizer_rules.v1")
def make_tokenizer_callback() -> Callable[[Language], Language]:
    """For `[initialize.before_init]` in a training config."""
    return add_tokenizer_rules
