"""The text of an HTML or Markdown page, without the site around it."""

import re
from pathlib import Path
from typing import Any

from ..decoding import read_text
from .document import Document, Draft, Unreadable

_BLOCKS = """address article aside blockquote caption dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table
    td th tr ul"""
_BLOCK = frozenset(_BLOCKS.split())
_UNSEEN = {"head", "title", "script", "style", "noscript", "template", "svg", "select", "rt", "rp"}
_SITE = {"nav", "navigation", "contentinfo", "banner", "search", "dialog"}  # tags and roles
_SITE_OUTSIDE_ARTICLE = {"footer", "aside", "complementary"}
_CLOSING = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<style[^<]*background|<link[^>]*stylesheet", re.IGNORECASE)
_GONE = re.compile(r"display:none|font-size:(?:0\.?0*[a-z%]*|[0-2](?:\.\d+)?p[tx])(?![\w.])")
_BLANK = re.compile(r"visibility:hidden|opacity:0(?!\.)|(?<![-\w])color:transparent")
_WHITE = re.compile(r"(?<![-\w])color:(?:white|#fff(?:fff)?\b|rgb\(255,255,255\))")
_SHADED = re.compile(r"background(?:-color)?:(?!white|#fff|transparent|none)")


def read_markdown(path: Path) -> Document:
    from markdown_it import MarkdownIt

    text = read_text(path)
    for name in ("script", "style", "title", "textarea", "select", "svg", "template", "head"):
        if f"</{name}" not in text.lower():  # it is only mentioned, and would swallow the rest
            text = re.sub(rf"(?i)(?<!`)<(?={name}\b)", "&lt;", text)
    return of_html(MarkdownIt("commonmark").enable("table").render(text), path)


def read_html(path: Path) -> Document:
    return of_html(read_text(path), path)


def of_html(markup: str, path: Path) -> Document:
    from lxml import etree, html

    # By default, the parser would stop without a word at a large image or after </html>.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    markup = f"<html><body>{_CLOSING.sub('', markup)}"
    tree = etree.fromstring(markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise Unreadable(path, "damaged", "Its markup is nested too deeply. Save it as plain text.")
    # A style sheet may give any class a dark ground.
    draft, looks = Draft(), [frozenset(["styled"] * bool(_STYLE_SHEET.search(markup)))]
    walk = etree.iterwalk(tree, ("start", "end", "comment", "pi"))
    for event, element in walk:
        is_block = element.tag in _BLOCK
        if is_block:
            draft.end_paragraph("blockquote" in looks[-1])
        if event == "start":
            looks.append(looks[-1] | _look(element, looks[-1]))
            draft.add("\n" if element.tag == "br" else "")
            draft.pictures += element.tag == "img" and "unseen" not in looks[-1]
        elif event == "end":
            looks.pop()
        _add(element.text if event == "start" else element.tail, looks[-1], draft)
    return draft.finished()


def _look(element: Any, around: frozenset[str]) -> set[str]:
    name, role = element.tag, element.get("role")
    style = f"{element.get('style', '')};color:{element.get('color')}".replace(" ", "").lower()
    is_gone = bool(_GONE.search(style)) or "hidden" in element.attrib
    is_note = "note" in element.get("class", "") + element.get("id", "")
    is_outside = around.isdisjoint({"article", "main", "blockquote"}) and not is_note
    site = _SITE | _SITE_OUTSIDE_ARTICLE if is_outside else _SITE
    found = {
        # Sites keep whole menus and forms out of sight, which is nothing to tell of.
        "unseen": name in _UNSEEN
        or name in site
        or role in site
        or (is_gone and name in _BLOCK - {"p"}),
        "gone": is_gone,
        "blank": _BLANK.search(style),
        "white": _WHITE.search(style),
        "shaded": _SHADED.search(style)
        or "bgcolor" in element.attrib
        or ("styled" in around and "class" in element.attrib),
    }
    return {name, *(key for key, holds in found.items() if holds)}


def _add(text: str | None, look: frozenset[str], draft: Draft) -> None:
    if not text or "unseen" in look:
        return
    text = text if "pre" in look else text.replace("\n", " ")
    if "gone" in look or "blank" in look or ("white" in look and "shaded" not in look):
        draft.hide(text, takes_room="gone" not in look)
    else:
        draft.add(text, is_raised="sup" in look)
