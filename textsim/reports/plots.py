"""Plots, as SVG. They use no pyplot, and so need no display and leave its state alone."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..basics.arrays import Array, Floats
from ..evaluation.correlation import Estimate

_BLUE, _ORANGE = "#2166ac", "#d95f02"
_MOST_POINTS, _FEW_CLASSES = 3000, 8
_LINE = 40  # characters of a class's name
_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 9,
    "svg.fonttype": "none",  # the browser has fonts for more scripts
    "svg.hashsalt": "textsim",
    "text.parse_math": False,
    "text.usetex": False,
}


def intervals(
    names: Sequence[str],
    estimates: Sequence[Estimate],
    metric: str,
    published: Sequence[float | None] = (),
) -> bytes:
    def draw(axes: Axes) -> None:
        values, lows, highs = np.array(estimates).T
        places = np.arange(len(names))
        axes.hlines(places, lows, highs, color=_BLUE)
        axes.plot(values, places, "o", color=_BLUE, label="textsim, with its 95% interval")
        if any(figure is not None for figure in published):
            axes.plot(np.array(published, float), places, "x", color=_ORANGE, label="published")
            _legend_above(axes)
        axes.set_yticks(places, list(map(_short, names)))
        axes.set(xlabel=metric, ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="x", alpha=0.3)

    return _svg(draw, 7, 1 + 0.24 * len(names))


def against_cost(seconds: Floats, merits: Floats, chosen: int, metric: str) -> bytes:
    def draw(axes: Axes) -> None:
        axes.plot(seconds * 1e6, merits, "o", color=_BLUE, alpha=0.6)
        axes.plot(
            seconds[chosen] * 1e6, merits[chosen], "*", color=_ORANGE, ms=14, label="the model"
        )
        axes.set(xscale="log", xlabel="µs a pair", ylabel=metric)
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.xaxis.set_minor_formatter(_some_minor_ticks(np.ptp(np.log10(seconds + 1e-9))))
        _legend_above(axes)

    return _svg(draw, 4.5, 3.6)


def against_labels(labels: Array, predictions: Array, order: Sequence[Any] | None) -> bytes:
    """A scatter plot of ratings, or a table of confusions between classes."""

    def scatter(axes: Axes) -> None:
        shown = np.random.default_rng(0).permutation(len(labels))[:_MOST_POINTS]
        alpha = np.clip(200 / len(shown), 0.15, 0.8)
        axes.plot(labels[shown], predictions[shown], ".", color=_BLUE, alpha=alpha, mew=0, ms=8)
        axes.set(xlabel="label", ylabel="prediction")

    def confusions(axes: Axes) -> None:
        names = np.array(order)[:, None]
        counts = (labels == names).astype(int) @ (predictions == names).T
        axes.pcolormesh(counts, cmap="Blues", vmin=0, vmax=1.6 * counts.max())
        for (row, column), count in np.ndenumerate(counts):
            if count or len(names) <= _FEW_CLASSES:
                axes.text(column + 0.5, row + 0.5, f"{count:,}", ha="center", va="center")
        ticks = np.arange(len(names)) + 0.5, titles
        axes.set_xticks(*ticks, rotation=90 if len(names) > 4 or longest > 10 else 0)
        axes.set_yticks(*ticks)
        axes.set(xlabel="prediction", ylabel="label", ylim=(len(names), 0))

    titles = [textwrap.fill(_short(str(name), 3 * _LINE), _LINE) for name in order or ()]
    lines = [title.splitlines() or [""] for title in titles]
    longest = max((len(line) for own in lines for line in own), default=0)
    cell = max(0.3, 0.16 * max(map(len, lines), default=1))  # inches, as are the others
    side = max(3.2, cell * len(titles)) + 0.4 + 0.07 * longest
    return _svg(confusions if order else scatter, side + 0.9, side)


def histogram(values: Floats, measured: str, counted: str) -> bytes:
    """Of values from 0 to 1."""

    def draw(axes: Axes) -> None:
        counts, edges = np.histogram(values, 20, (0, 1))
        axes.bar(edges[:-1], counts / max(1, len(values)), 0.047, align="edge", color=_BLUE)
        axes.set(xlabel=measured, ylabel=f"share of {counted}", xlim=(0, 1))
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")

    return _svg(draw, 4.5, 3)


def curve(x: Floats, y: Floats, across: str, up: str) -> bytes:
    def draw(axes: Axes) -> None:
        axes.plot(x, y, "o-", color=_BLUE)
        axes.set(xlabel=across, ylabel=up, xticks=x, ylim=(0, None))
        axes.grid(alpha=0.3)

    return _svg(draw, 4.5, 3)


def _legend_above(axes: Axes) -> None:
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


def _some_minor_ticks(decades: float) -> Callable[[float, float], str]:
    """A narrow range may hold no power of ten."""
    return lambda x, _: f"{x:,g}" if decades < 2 and f"{x:e}"[0] in "25" else ""


def _short(name: str, most: int = 60) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)  # XML refuses the others
    # Names that begin alike differ at their ends.
    return (
        printable
        if len(printable) <= most
        else f"{printable[: most // 2]}…{printable[1 - most // 2 :]}"
    )


def _svg(draw: Callable[[Axes], None], width: float, height: float) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure((width, height), layout="constrained")
        draw(figure.subplots())
        figure.savefig(saved := io.BytesIO(), format="svg", metadata={"Date": None})
    return saved.getvalue()
