"""What every group of benchmarks shares."""

from functools import partial

import numpy as np
from timing import Job, Race

import textsim


def ours(measures: object, workers: int = 1) -> Job:
    return partial(textsim.score, measures, workers=workers)


def row(work: str, peer: str, found: Race) -> str:
    def figure(value: float) -> str:
        if value >= 100:
            return f"{value:,.0f}"
        return np.format_float_positional(value, 3, fractional=False, trim="-")

    cells = [work, peer, figure(found.peer * 1e6), figure(found.ours * 1e6)]
    return f"| {' | '.join(cells)} | {figure(found.ratio)}x |"
