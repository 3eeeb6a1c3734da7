"""Draws docs/results/performance.png from the first table of docs/results/performance.md."""

import re
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

DOCS = Path(__file__).parents[1] / "docs"
_ROW = re.compile(
    r"^\| ([^|]+) \| ([^|]+) \|.+\| ([\d.,]+)x \| (?:([\d.,]+)x, \w+)? ?\|$", re.MULTILINE
)

rows = [
    (
        f"{work}: {peer.split(',')[0]}".replace("`", ""),
        *(float(x.replace(",", "") or "nan") for x in both),
    )
    for work, peer, *both in _ROW.findall((DOCS / "performance.md").read_text(encoding="utf-8"))
]
names, speeds, targets = zip(*sorted(rows, key=lambda row: row[1]), strict=True)
figure = Figure(figsize=(10, 0.24 * len(rows) + 1), layout="constrained")
axes = figure.subplots()
axes.scatter(targets, names, marker="|", s=120, color="black", label="target")
for missed, colour, label in ((False, "tab:blue", "measured"), (True, "tab:red", "missed")):
    own = [n for n, speed in enumerate(speeds) if (speed < targets[n]) == missed]
    axes.scatter([speeds[n] for n in own], own, color=colour, label=label)
axes.axvline(1, color="grey", linewidth=0.8)
axes.set(xscale="log", xlabel="Times as fast", ylim=(-1, len(rows)))
axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
axes.tick_params(axis="y", labelsize=8)
axes.grid(alpha=0.3)
axes.legend(loc="lower right")
figure.savefig(DOCS / "performance.png", dpi=100)
