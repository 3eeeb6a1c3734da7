"""The look of a part of a .docx file, from its styles and its own properties."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ..elements import attributes, tag
from ..looks import LEAST_RISE, Look, hex_colour, is_white, points, shading

_OFF = ("0", "false", "off")
_TWIPS, _HALF_POINTS = {"": 1 / 20}, {"": 1 / 2}
_KINDS = {"p": "paragraph", "r": "character", "tbl": "table"}

Properties = dict[str, dict[str, str]]  # by name, the attributes of each


class Styles:
    def __init__(self, roots: list[Any]) -> None:
        styles = [(attributes(s), s) for root in roots for s in root.iterfind("{*}style")]
        self._styles = {own.get("styleId"): style for own, style in styles}
        self._usual = {
            own.get("type"): s for own, s in styles if own.get("default", "0") not in _OFF
        }
        self._defaults = [e for root in roots for e in root.iterfind("{*}docDefaults/*/*")]
        self._in_style = cache(self._styled)

    def page(self, colour: str | None) -> Look:
        return _changed(Look().on(hex_colour(colour)), _merged(self._defaults))

    def applied(self, look: Look, element: Any) -> Look:
        """`element` is a run, a paragraph, a cell or a table."""
        name = tag(element)
        own = _merged(element.iterchildren(f"{{*}}{name}Pr"))
        return _changed(self._in_style(look, name, own.get(f"{name}Style", {}).get("val")), own)

    def _styled(self, around: Look, name: str, link: str | None) -> Look:
        if name not in _KINDS:
            return around
        chain: list[Any] = []
        style = self._styles.get(link) if link in self._styles else self._usual.get(_KINDS[name])
        while style is not None and style not in chain:
            chain.insert(0, style)
            style = self._styles.get(_merged([style]).get("basedOn", {}).get("val", ""))
        own = _merged(e for style in chain for e in style.iterchildren("{*}pPr", "{*}rPr"))
        look = _changed(around, own)
        if name == "p":
            return look.styled(_merged([s]).get("name", {}).get("val", "") for s in chain)
        if name == "r":  # in a style, it turns the paragraph's over
            return look._replace(is_hidden=around.is_hidden != _is_on(own.get("vanish")))
        # A table's style may shade any of its rows.
        grounds = (_ground(attributes(e)) for style in chain for e in style.iter("{*}shd"))
        is_shaded = look.is_shaded or any(own and not is_white(own) for own in grounds)
        return look._replace(is_shaded=is_shaded, role="other")


def runs_on(paragraph: Any) -> bool:
    """Whether the next paragraph continues it: it is a drop cap, or its mark is out of sight."""
    mark, frame = paragraph.find("{*}pPr/{*}rPr"), paragraph.find("{*}pPr/{*}framePr")
    own = {} if mark is None else _merged([mark])
    is_drop_cap = frame is not None and attributes(frame).get("dropCap", "none") != "none"
    return is_drop_cap or "del" in own or "moveFrom" in own or _is_on(own.get("vanish"))


def _merged(groups: Any) -> Properties:
    merged: Properties = {}
    for element in (element for group in groups for element in group):
        name, own = tag(element), attributes(element)
        if name == "numPr":
            merged |= _merged([element])
        elif name == "ind":  # each of its measures is inherited by itself
            first = {"hanging": "0"} if "firstLine" in own else {}
            start = {"left": own["start"]} if "start" in own else {}
            merged[name] = merged.get(name, {}) | first | own | start
        else:
            merged[name] = own
    return merged


def _changed(look: Look, properties: Properties) -> Look:
    for name, own in properties.items():
        value = own.get("val", "")
        if name == "vanish":
            look = look._replace(is_hidden=_is_on(own))
        elif name == "sz":
            look = look._replace(size=points(value, _HALF_POINTS) or look.size)
        elif name == "color":
            look = look._replace(is_white=is_white(hex_colour(value)))
        elif name == "vertAlign":
            look = look._replace(is_raised=value == "superscript")
        elif name == "position" and (points(value, _HALF_POINTS) or 0) >= LEAST_RISE:
            look = look._replace(is_raised=True)
        elif name == "rFonts" and ("ascii" in own or "asciiTheme" in own):
            look = look._replace(font=own.get("asciiTheme", own.get("ascii", "")))
        elif name == "shd":
            look = look.on(_ground(own))
        elif name == "ind":
            look = _indented(look, own)
        elif name == "jc":
            look = look._replace(is_centred=value == "center")
        elif (name == "numId" and value != "0") or (name == "outlineLvl" and value != "9"):
            look = look.outside_prose()
    highlight = properties.get("highlight", {}).get("val", "none")  # it covers the shading
    return look if highlight == "none" else look._replace(is_shaded=highlight != "white")


def _indented(look: Look, own: dict[str, str]) -> Look:
    characters = points(own.get("startChars", own.get("leftChars")), {"": look.size / 100})
    indent = characters or points(own.get("start", own.get("left")), _TWIPS)
    if "hanging" in own or "firstLine" in own:
        hanging, first = (points(own.get(name), _TWIPS) or 0 for name in ("hanging", "firstLine"))
        look = look._replace(is_hanging=(hanging or -first) > 0)
    return look if indent is None else look._replace(indent=indent)


def _ground(own: dict[str, str]) -> Sequence[float] | None:
    pattern = own.get("val", "clear")
    if pattern == "nil":
        return None
    percent = points(pattern.removeprefix("pct"), {"": 1})
    share = {"clear": 0, "solid": 100}.get(pattern, percent or 50) / 100
    return shading(hex_colour(own.get("fill")), hex_colour(own.get("color")), share)


def _is_on(own: dict[str, str] | None) -> bool:
    return own is not None and own.get("val") not in _OFF
