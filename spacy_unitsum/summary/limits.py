"""The lengths that a summary can be asked to have."""

from numbers import Integral, Real


def check_length(words: int | None, sentences: int | None, ratio: float | None) -> None:
    if sum(value is not None for value in (words, sentences, ratio)) > 1:
        raise ValueError("Give only one of words, sentences and ratio.")
    for name, value in (("words", words), ("sentences", sentences)):
        if value is not None and not (isinstance(value, Integral) and value >= 1):
            raise ValueError(f"{name} is {value!r}. Give a whole number of at least 1.")
    if ratio is not None and not (isinstance(ratio, Real) and 0 < ratio <= 1):
        raise ValueError(f"ratio is {ratio!r}. Give a share above 0 and up to 1, such as 0.2.")
