"""Whether combining measures was worth it, in a sentence."""

from ...combine.leaderboard import Leaderboard
from ...reports.figures import SIGNIFICANT, p_written, title


def verdict(board: Leaderboard) -> str:
    single, combined, p = board.gain()
    if combined is single:
        return f"No entry has more than one measure, so {single.title} stands alone."
    gain, rival = combined.merit - single.merit, f"the best single measure, {single.title}"
    if gain <= 0:
        return f"Combining did not beat {rival}."
    margin = f"by {gain:.3f} in {title(next(iter(single.estimates)), as_heading=False)}"
    if p < SIGNIFICANT:
        return f"Combining beat {rival}, {margin} ({p_written(p)})."
    return f"Combining did not clearly beat {rival}: it leads {margin}, which may be chance."
