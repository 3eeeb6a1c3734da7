"""Spec strings such as `tfidf(n=(1, 2), unit="stem")`: parsed and written, never evaluated."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, NoReturn

from ..basics.errors import InputError

NAME = re.compile(r"[^\W\d][\w.+-]*")

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.]))
      | (?P<string>"(?:[^"\\]|\\.)*"|'[^']*')
      | (?P<word>[^\s=,()\[\]"']+)
      | (?P<sign>\S)
      | (?P<end>\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CONSTANTS = {"True": True, "true": True, "False": False, "false": False, "None": None}
_CLOSING = {"(": ")", "[": "]"}
_DEEPEST, _LONGEST_NUMBER = 20, 100


class Spec(NamedTuple):
    """A name and its parameters, of which each is a literal, a tuple or another Spec."""

    name: str
    parameters: dict[str, Any]


def parse(text: str) -> Spec:
    """
    >>> parse("tfidf(n=(1, 2), unit=stem)")
    Spec(name='tfidf', parameters={'n': (1, 2), 'unit': 'stem'})
    """
    parser = _Parser(text)
    spec = parser.spec(parser.take("word", "a measure's name"), depth=0)
    parser.take("end", "the end")
    return spec


def write(name: str, parameters: Mapping[str, Any]) -> str:
    listed = ", ".join(f"{key}={literal(value)}" for key, value in parameters.items())
    return f"{name}({listed})" if listed else name


def literal(value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple | list):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    written = str(value)
    # Without its brackets a measure would be read back as a string.
    return f"{written}()" if hasattr(value, "similarity") and "(" not in written else written


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(text)
        self._advance()

    def spec(self, name: str, depth: int) -> Spec:
        parameters: dict[str, Any] = {}

        def parameter() -> None:
            key = self.take("word", "a parameter's name, as in n=3,")
            if key in parameters:
                raise InputError(f"The spec {self._text[:200]!r} gives {key} twice. Give it once.")
            self.take("=", f"'=' and a value for {key}")
            parameters[key] = self._value(depth + 1)

        if self._kind == "(":
            self._each(parameter)
        return Spec(name, parameters)

    def take(self, kind: str, expected: str) -> str:
        if self._kind != kind:
            self._fail(expected)
        taken = self._token
        if kind != "end":
            self._advance()
        return taken

    def _value(self, depth: int) -> Any:
        if depth > _DEEPEST:
            raise InputError(
                f"A spec may be nested at most {_DEEPEST} levels deep. Build a deeper measure in "
                "Python."
            )
        if self._kind in _CLOSING:
            items: list[Any] = []
            self._each(lambda: items.append(self._value(depth + 1)))
            return tuple(items)
        if self._kind == "number" and len(self._token) <= _LONGEST_NUMBER:
            number = self.take("number", "")
            return int(number) if number.lstrip("+-").isdigit() else float(number)
        if self._kind == "string":
            return self._string()
        word = self.take("word", "a value")
        return self.spec(word, depth) if self._kind == "(" else _CONSTANTS.get(word, word)

    def _string(self) -> str:
        try:
            text = self._token[1:-1] if self._token[0] == "'" else json.loads(self._token)
        except json.JSONDecodeError:
            self._fail("a valid JSON string, or a string in single quotes with no escapes,")
        self._advance()
        return str(text)

    def _each(self, read_item: Callable[[], None]) -> None:
        closing = _CLOSING[self._kind]
        self._advance()
        while self._kind != closing:
            read_item()
            if self._kind != closing:
                self.take(",", f"',' or '{closing}'")
        self._advance()

    def _advance(self) -> None:
        match = next(self._tokens)
        group = match.lastgroup or ""
        self._token, self._at = match[group], match.start(group)
        self._kind = self._token if group == "sign" else group

    def _fail(self, expected: str) -> NoReturn:
        actual = repr(self._token[:40]) if self._token else "the end"
        raise InputError(
            f"Cannot read the spec {self._text[:200]!r}: expected {expected} at character "
            f'{self._at + 1}, but found {actual}. A spec looks like ngram-dice(n=2, unit="stem").'
        )
