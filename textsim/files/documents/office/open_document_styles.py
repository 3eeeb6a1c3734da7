"""The look that a style gives to a part of an .odt file."""

import re
from functools import cache
from typing import Any

from ..elements import attributes, tag
from ..looks import Look, hex_colour, is_white, points


class Styles:
    def __init__(self, roots: list[Any]) -> None:
        def found(*names: str) -> list[tuple[dict[str, str], Any]]:
            tags = [f"{{*}}{name}" for name in names]
            return [(attributes(element), element) for root in roots for element in root.iter(tags)]

        styles = found("style", "default-style")
        self._styles = {(own.get("family"), own.get("name")): style for own, style in styles}
        self._fonts = {own.get("name"): own.get("font-family", "") for own, _ in found("font-face")}
        self.applied = cache(self._styled)
        pages = found("page-layout-properties", "drawing-page-properties")
        self.page = Look(is_shaded=any(_filled(Look(), own).is_shaded for own, _ in pages))

    def _styled(self, around: Look, family: str, name: str | None) -> Look:
        chain: dict[str, Any] = {}
        while name and name not in chain:
            style = self._styles.get((family, name), self._styles.get((None, name)))
            if style is None:
                break
            chain[name], name = style, attributes(style).get("parent-style-name")
        look, letters, box = around, dict[str, str](), dict[str, str]()
        for style in (self._styles.get((family, None), ()), *reversed(chain.values())):
            for group in style:
                own = attributes(group)
                (letters if tag(group) == "text-properties" else box).update(own)
                look = self._lettered(look, own)
        look = _filled(_filled(look, box), letters)
        # What a hidden section holds is hidden in any style.
        look = look._replace(is_hidden=around.is_hidden or letters.get("display") == "none")
        if family != "paragraph":
            return look
        return look.styled(name.replace("_20_", " ") for name in chain)._replace(
            indent=points(box.get("margin-left", box.get("margin")), {}) or 0,
            is_hanging=(points(box.get("text-indent"), {}) or 0) < 0,
            is_centred=box.get("text-align") == "center",
        )

    def _lettered(self, look: Look, own: dict[str, str]) -> Look:
        for name, value in own.items():
            if name == "font-size":
                size = points(value, {"%": look.size / 100})
                look = look if size is None else look._replace(size=size)
            elif name == "color":
                look = look._replace(is_white=is_white(hex_colour(value)))
            elif name == "text-position":
                look = look._replace(is_raised=bool(re.match("super|[1-9]", value)))
            elif name in ("font-name", "font-family"):
                look = look._replace(font=self._fonts.get(value, value))
        is_automatic = own.get("use-window-font-color") == "true"
        return look._replace(is_white=False) if is_automatic else look


def _filled(look: Look, own: dict[str, str]) -> Look:
    if own.get("fill") in ("gradient", "bitmap", "hatch"):
        return look._replace(is_shaded=True)
    fill = own.get("fill-color") if own.get("fill") != "none" else None
    return look.on(hex_colour(own.get("background-color")) or hex_colour(fill))
