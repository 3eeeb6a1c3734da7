"""Telling when a model is tested on pairs that it learnt from."""

import logging
from hashlib import blake2b

import numpy as np

from ..basics.arrays import Array
from ..evaluation.splits import folded

_log = logging.getLogger(__name__)


def pair_hashes(a: list[str], b: list[str]) -> Array:
    """Whatever a pair's order, case and spacing. Model files hold these, so the rule must stay."""
    joined = ("\n".join(sorted(map(folded, pair))) for pair in zip(a, b, strict=True))
    digests = (blake2b(text.encode(errors="surrogatepass"), digest_size=8) for text in joined)
    return np.frombuffer(b"".join(digest.digest() for digest in digests), "<u8")


def warn_of_leakage(model: str, seen: int, tested: int) -> None:
    if seen:
        _log.warning(
            "%s was fitted on %s of these %s pairs, so its figures here are too high. Test it on "
            "other pairs, or use the cross-validated figures of `textsim fit`.",
            *(model, f"{seen:,}", f"{tested:,}"),
        )
