"""Filling in a page. Every value is escaped, and a page needs no other file."""

from base64 import b64encode
from typing import Any

import jinja2

from .figures import duration, written

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("textsim", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# As an image, an SVG runs nothing, whatever text it holds.
_TEMPLATES.filters.update(
    address=lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}",
    count="{:,.0f}".format,
    duration=duration,
    percent="{:.0%}".format,
    written=lambda estimate: written(estimate).replace("[ ", "["),
)


def page(folder: str, /, **values: Any) -> str:
    """From the page.html in this folder of jobs/."""
    return _TEMPLATES.get_template(f"jobs/{folder}/page.html").render(values)
