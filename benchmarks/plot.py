"""Draws the plot of docs/results/performance.md from that page's table."""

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
        # Labels point away from each other, and the slowest library's away from the edge.
        side, shift = ("left", 7) if library == "textsim" or point[0] < 1000 else ("right", -7)
        style = {"textcoords": "offset points", "ha": side, "va": "center", "color": colour}
        axes.annotate(f"{library}: {measure}", point, (shift, 0), **style)
    axes.set(xscale="log", xlabel="Pairs of sentences a second, on one thread")
    axes.set(ylabel="Agreement with people (Spearman, STS Benchmark)")
    axes.set_xlim(10, 2e7)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(alpha=0.3)
    return figure


if __name__ == "__main__":
    trade_off().savefig(RESULTS / "accuracy-and-speed.png", dpi=100)
