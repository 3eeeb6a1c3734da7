"""Answers to questions of yes or no, where "Yes, there is no doubt" must not pass for "no"."""

import re

_VERDICT = r"(?:(?P<yes>yes|true|ja|oui|sí|sì|sim|да)|no|false|nein|nee|non|não|нет)\b"
_ALONE = re.compile(rf"\W*{_VERDICT}\W*", re.IGNORECASE)
_AMONG_WORDS = re.compile(
    rf"""(?P<denied>(?:\bnot|n['’]t)\s)? \b
    (?= yes | \w+\b(?!\ *\w|-\w) | no\ (?:it|he|she|they|there)\b )  # not as in "no doubt"
    {_VERDICT}""",
    re.IGNORECASE | re.VERBOSE,
)


def verdict(text: str, alone: bool) -> bool | None:
    """The first yes or no of a text, which with `alone` must have no other word."""
    found = _ALONE.fullmatch(text) if alone else _AMONG_WORDS.search(text)
    return found and bool(found["yes"]) != bool(found.groupdict().get("denied"))
