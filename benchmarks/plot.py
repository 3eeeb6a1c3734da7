"""Draws the plots of docs/results/performance.md from that page's tables."""

import re
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

RESULTS = Path(__file__).parents[1] / "docs/results"


def _rows(heading: str) -> list[list[str]]:
    """The cells of every table whose header starts with this."""
    page = (RESULTS / "performance.md").read_text(encoding="utf-8").replace("`", "")
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    return [line[2:-2].split(" | ") for line in "".join(tables).splitlines()]


def _number(cell: str) -> float:
    return float(cell.replace(",", "").removesuffix("x"))


def trade_off() -> Figure:
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    for library, measure, correlation, microseconds in _rows("Library"):
        point = 1e6 / _number(microseconds), _number(correlation)
        colour = "tab:blue" if library == "textsim" else "dimgrey"
        axes.scatter(*point, color=colour)
        name = f"{library}: {measure}"
        axes.annotate(name, point, (0, 6), textcoords="offset points", ha="center", color=colour)
    axes.set(xscale="log", xlabel="Pairs of sentences a second, on one thread")
    axes.set(ylabel="Agreement with people (Spearman, STS Benchmark)")
    axes.margins(0.2, 0.1)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(alpha=0.3)
    return figure


if __name__ == "__main__":
    trade_off().savefig(RESULTS / "accuracy-and-speed.png", dpi=100)
