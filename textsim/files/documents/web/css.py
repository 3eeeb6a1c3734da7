"""The look of an HTML element, from the element around it, its name and its own style."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ..looks import LEAST_RISE, Look, is_white, points

# As the HTML standard's chapter on rendering has them.
_BLOCKS = """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main
    menu nav ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp"""
BLOCKS = frozenset(_BLOCKS.split())
_NOT_PROSE = {"h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "table", "figcaption"}
# What a browser sets, and so what these do not inherit.
_USUAL = {
    "sup": {"vertical-align": "super"},
    "center": {"text-align": "center"},
    **{name: {"white-space": "pre"} for name in ("pre", "listing", "xmp", "plaintext")},
    **{name: {"color": "black", "font-size": "small"} for name in ("button", "textarea")},
    "mark": {"color": "black", "background-color": "yellow"},
}
_ATTRIBUTES = {"color": "color", "bgcolor": "background-color", "dir": "direction"}
_ATTRIBUTES |= {"face": "font-family", "align": "text-align", "background": "background-image"}
_INITIAL = {"color": "black", "font-size": "medium", "font-family": "serif"}
_HIDING = {"display", "visibility", "opacity", "color", "font-size"}
_PAGE = 480  # points, about, for widths in percent


class Style(NamedTuple):
    letters: Look = Look()
    is_block: bool = False
    is_gone: bool = False  # with all that it holds
    is_clear: bool = False  # likewise, but it keeps its room
    is_invisible: bool = False  # unless an element within says otherwise, as for the rest
    is_colourless: bool = False
    is_preformatted: bool = False
    is_right_to_left: bool = False
    holds_blocks: bool = False
    left: float = 0  # points from the page's edge
    right: float = 0

    @property
    def look(self) -> Look:
        is_blank = self.is_clear or self.is_invisible or self.is_colourless
        look = self.letters._replace(is_white=True, is_shaded=False) if is_blank else self.letters
        indent = self.right if self.is_right_to_left else self.left
        return look._replace(is_hidden=self.is_gone, indent=indent)


def styled(element: Any, around: Style, in_sheets: set[str]) -> Style:
    """`in_sheets` is what the page's style sheets may set for any class. They are not read."""
    name, letters = element.tag, around.letters
    own = _USUAL.get(name, {}) | ({"display": "none"} if "hidden" in element.attrib else {})
    if name == "a" and "href" in element.attrib:
        own["color"] = "blue"
    if name == "font" and "size" in element.attrib:
        own["font-size"] = "medium"
    if "class" in element.attrib:
        letters = letters._replace(is_shaded=True) if "background" in in_sheets else letters
        letters = letters._replace(size=letters.size or 12) if "font" in in_sheets else letters
    own |= {_ATTRIBUTES[key]: value.lower() for key, value in element.items() if key in _ATTRIBUTES}
    own |= _declared(element.get("style", ""))
    own = {key: value for key, value in own.items() if value not in ("inherit", "unset")}
    if name in ("html", "body"):  # a page that hides all it has is shown by a script or a sheet
        own = {key: value for key, value in own.items() if key not in _HIDING}
    letters = letters._replace(role="quotation") if name == "blockquote" else letters
    letters = letters.outside_prose() if name in _NOT_PROSE else letters
    display = own.get("display", "")
    is_inline = display.startswith(("inline", "contents", "none", "ruby"))
    is_block = display != "inline" if name in BLOCKS else bool(display) and not is_inline
    style = around._replace(
        letters=letters,
        is_block=is_block or around.holds_blocks,
        is_gone=around.is_gone or display == "none",
        holds_blocks=display.endswith(("flex", "grid")),
    )
    # The size comes first, since other lengths depend on it.
    for key in sorted(own, key="font-size".__ne__):
        style = _changed(style, key, _INITIAL.get(key, "") if own[key] == "initial" else own[key])
    return style


def _changed(style: Style, key: str, value: str) -> Style:
    look = style.letters
    units = {"": 0.75, "em": look.size, "ex": look.size / 2, "ch": look.size / 2, "rem": 12}
    length = points(value, units | {"%": (look.size if key == "font-size" else _PAGE) / 100})
    if key == "font-size" and value not in ("smaller", "larger"):
        look = look._replace(size=12 if length is None else length)
    elif key == "font-family":
        look = look._replace(font=value.partition(",")[0])
    elif key == "color" and (colour := _colour(value)):
        style = style._replace(is_colourless=not colour[3])
        look = look._replace(is_white=is_white(colour[:3]))
    elif key == "background-color" and (colour := _colour(value)) and colour[3]:
        look = look if colour[3] < 1 and is_white(colour[:3]) else look.on(colour[:3])
    elif key == "background-image" and value != "none":
        look = look._replace(is_shaded=True)
    elif key == "vertical-align" and not style.is_block:
        is_raised = look.is_raised or (length or 0) >= LEAST_RISE
        look = look._replace(is_raised=is_raised or value == "super")
    elif key == "text-indent":
        look = look._replace(is_hanging=(length or 0) < 0 or "hanging" in value)
    elif key == "text-align" and style.is_block:
        look = look._replace(is_centred=value.endswith("center"))
    elif key == "visibility":
        style = style._replace(is_invisible=value in ("hidden", "collapse"))
    elif key == "opacity" and points(value, {"": 1, "%": 1}) == 0:
        style = style._replace(is_clear=True)
    elif key == "white-space":
        style = style._replace(is_preformatted=value.startswith(("pre", "break-spaces")))
    elif key == "direction":
        style = style._replace(is_right_to_left=value == "rtl")
    elif key.startswith(("margin-", "padding-")) and style.is_block and length:
        side = key.partition("-")[2]
        style = style._replace(
            left=style.left + length * (side in ("left", "inline-start")),
            right=style.right + length * (side in ("right", "inline-start")),
        )
    return style._replace(letters=look)


@lru_cache(1024)
def _declared(source: str) -> dict[str, str]:
    """With shorthands spelt out. The last wins, unless an earlier one is important."""
    import tinycss2

    found: dict[str, str] = {}
    parsed = tinycss2.parse_blocks_contents(source.lower(), skip_comments=True)
    for own in sorted((d for d in parsed if d.type == "declaration"), key=lambda d: d.important):
        name = own.name
        parts = [part.serialize() for part in own.value if part.type != "whitespace"]
        if name in ("margin", "padding") and parts:
            right = parts[min(1, len(parts) - 1)]
            found |= {f"{name}-right": right, f"{name}-left": parts[3] if parts[3:] else right}
        elif name == "font" and parts != ["inherit"]:
            sizes = (part for part in parts if re.fullmatch(r"0|[\d.]+[a-z%]+", part))
            found |= {"font-size": next(sizes, "medium"), "font-family": "".join(parts[-1:])}
        elif name == "background":
            found["background-color"] = next(filter(_colour, parts), "transparent")
            has_image = any("(" in part and not _colour(part) for part in parts)
            found["background-image"] = "some" if has_image else "none"
        elif name == "all":
            found |= dict.fromkeys([*_INITIAL, "visibility"], "".join(parts))
        else:
            found[name] = " ".join(parts)
    return found


@lru_cache(1024)
def _colour(value: str) -> tuple[float, ...] | None:
    """Red, green and blue up to 255, and alpha up to 1."""
    from tinycss2.color4 import parse_color

    try:
        colour = parse_color("#" + value if re.fullmatch("[0-9a-f]{6}", value) else value)
    except ValueError:  # for an empty color(), where other faults give None
        return None
    if colour == "currentcolor" or (colour is None and not re.match(r"var\(|windowtext", value)):
        return None
    if colour is None or colour.space not in ("srgb", "hsl", "hwb"):
        return 128, 128, 128, 1  # all that is known is that it need not be white
    return *(255 * (part or 0) for part in colour.to("srgb").coordinates), colour.alpha
