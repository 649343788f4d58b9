"""Tokenized text, spaced and punctuated again as people write it."""

import re

_PENN_MARKS = {"-LRB- ": "(", " -RRB-": ")", "-LSB- ": "[", " -RSB-": "]", "`` ": '"', " ''": '"'}
_PENN = re.compile("|".join(map(re.escape, _PENN_MARKS)))
_SPACE_IN_WORD = re.compile(r" (?=[,.;:!?%]|n't\b|'(?:s|re|ve|ll|d|m)?(?:\s|$))|(?<=[$`]) ")
_SPACE_AT_MARK = re.compile(
    r"(?<=[(\[£€#‘“]) | (?=[)\]’”]|n’t\b)|(?<=\w) (?=[-/] ?\w)|(?<=\w [-/]) (?=\w)"
)
_QUOTED = re.compile(r"""(?<!\S)(?:(") (.+?) "|(?<!s )(') (.+?) ')(?!\S)""")


def is_penn(text: str) -> bool:
    return ("-LRB- " in text or "`` " in text) and " ." in text


def undo_penn_tokens(text: str) -> str:
    text = _PENN.sub(lambda match: _PENN_MARKS[match[0]], text)
    return _SPACE_IN_WORD.sub("", text).replace("`", "'")


def undo_plain_tokens(text: str) -> str:
    """For tokens that are split at hyphens, and whose opening and closing quotes are alike."""
    text = _QUOTED.sub(lambda m: f"{m[1]}{m[2]}{m[1]}" if m[1] else f"{m[3]}{m[4]}{m[3]}", text)
    return _SPACE_IN_WORD.sub("", _SPACE_AT_MARK.sub("", text))
