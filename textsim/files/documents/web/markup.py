"""The text of an HTML or Markdown page, without the site around it."""

import re
from pathlib import Path
from typing import Any

from ...decoding import read_blocks, read_text, text_of
from .. import equations
from ..document import Document, Unreadable
from ..draft import Draft
from ..looks import points
from . import css

_UNSEEN = {"title", "script", "style", "noscript", "template", "svg", "select", "rt", "rp"}
_UNSEEN |= {"iframe", "noembed", "noframes", "datalist", "audio", "video", "canvas"}
_SITE = {"nav", "navigation", "contentinfo", "banner", "search", "dialog"}  # tags and roles
_SITE_OUTSIDE_ARTICLE = {"footer", "aside", "complementary"}
_LITERAL = {"textarea", "xmp", "plaintext", "math"}  # they take what follows for their own
_CONTROLS = {"button", "textarea", "input", "select"}
_CLOSING = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_STYLE_SHEET = "(?i)<style[^<]*{}|<link[^>]*stylesheet"


def read_markdown(path: Path) -> Document:
    from pyromark import Options, html

    page = html(read_text(path), options=Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES)
    closed = set(re.findall(r"</(\w+)", page.lower()))
    # What is never closed is only mentioned, and would swallow the rest.
    mentioned = "|".join((_UNSEEN | _SITE | _SITE_OUTSIDE_ARTICLE | _LITERAL) - closed)
    page = re.sub(rf"(?i)<(?=(?:{mentioned or '(?!)'})\b)", "&lt;", page)
    before, end, rest = page.rpartition("-->")
    _add(before + end + rest.replace("<!--", "&lt;!--"), path, draft := Draft())
    return draft.finished()


def read_html(path: Path) -> Document:
    add_html(b"".join(read_blocks(path, whole=True)), path, draft := Draft())
    return draft.finished()


def add_html(data: bytes, path: Path, draft: Draft) -> None:
    """A page that names no character set is decoded as any other text is."""
    from w3lib.encoding import html_body_declared_encoding, html_to_unicode

    is_declared = html_body_declared_encoding(data)
    _add(html_to_unicode(None, data)[1] if is_declared else text_of(data, str(path)), path, draft)


def _add(page: str, path: Path, draft: Draft) -> None:
    from lxml import etree, html

    # By default, the parser would stop without a word at a large image or after </html>.
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    tree = etree.fromstring(_CLOSING.sub("", page).encode(errors="replace"), parser)
    remedy = "Its markup is nested too deeply. Save it as plain text."
    if parser.error_log.filter_from_fatals():
        raise Unreadable(path, "damaged", remedy)
    in_sheets = {key for key in ("background", "font") if re.search(_STYLE_SHEET.format(key), page)}
    try:
        if tree is not None:
            _walk(tree, in_sheets, draft)
    except RecursionError as error:  # in an equation or a style
        raise Unreadable(path, "damaged", remedy) from error


def _walk(tree: Any, in_sheets: set[str], draft: Draft) -> None:
    from lxml import etree

    styles, walk = [css.Style()], etree.iterwalk(tree, ("start", "end"))
    for event, element in walk:
        if event == "end":
            _edge(element, style := styles.pop(), style, draft)
            _text(element.tail, styles[-1], draft)
            continue
        styles.append(style := css.styled(element, styles[-1], in_sheets))
        _edge(element, style, styles[-2], draft)
        if _is_unseen(element, style):
            walk.skip_subtree()
        elif element.tag.rpartition(":")[2] == "math":
            draft.add_equation(draft.seen(equations.of_mathml(element), style.look))
            walk.skip_subtree()
        elif element.tag == "img" and not style.is_gone:
            width, height = (points(element.get(key), {"": 0.75}) for key in ("width", "height"))
            draft.add_picture(width, height)
        else:
            _text(element.text, style, draft)


def _edge(element: Any, style: css.Style, before: css.Style, draft: Draft) -> None:
    """Where an element starts or ends, after text in the style `before`."""
    if style.is_block:
        draft.end_paragraph(before.look)
    elif element.tag == "br" or element.tag in _CONTROLS:
        draft.add("\n" if element.tag == "br" else " ", style.look)


def _is_unseen(element: Any, style: css.Style) -> bool:
    names = {element.tag, element.get("role")}
    if element.tag in _UNSEEN or names & _SITE:
        return True
    if names & _SITE_OUTSIDE_ARTICLE:
        is_note = "note" in element.get("class", "") + element.get("id", "")
        articles = element.iterancestors("article", "main", "blockquote")
        if not is_note and next(articles, None) is None:
            return True
    # Sites keep whole menus and forms out of sight, which is nothing to tell of.
    return style.is_gone and element.tag in css.BLOCKS and element.tag != "p"


def _text(text: str | None, style: css.Style, draft: Draft) -> None:
    if text:
        draft.add(text if style.is_preformatted else text.replace("\n", " "), style.look)
