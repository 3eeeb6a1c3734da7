"""The report on many articles, which links to a page for each."""

from typing import Any

import numpy as np

from ....reports import plots
from ....reports.pages import page
from ..result import rounded_percentages


def study_page(name: str, summary: str, study: dict[str, Any], addresses: list[str]) -> str:
    """`study` is as `Study.to_dict` gives it."""
    articles = [own | {"shown": rounded_percentages(own["by_grade"])} for own in study["articles"]]
    sourced = [own for own in articles if own["sources"]]
    shares = {
        "share of the words that is derived": [own["share"] for own in sourced],
        "share of the words that is copied": [own["by_grade"][3] for own in sourced],
    }
    drawn = {
        what: plots.histogram(np.array(values).clip(0, 1), what, "articles with a source")
        for what, values in shares.items()
        if values
    }
    rows = sorted(zip(addresses, articles, strict=True), key=lambda row: -row[1]["share"])
    values = {"summary": summary.splitlines(), "unread": study["unread"], "plots": drawn}
    return page("attribute/study", name=name, rows=rows, **values)
