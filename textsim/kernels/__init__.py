"""Compiled loops: arrays in, numbers out.

Reach a module as `kernels.ngrams`: it is imported on first use. For small inputs the same code runs
as plain Python (see jit.py), and it must give the same bits either way. So use `math` on single
numbers, and write out a sum of floats as a loop.

Most kernels take a batch as `ids` (the units of every text, end to end), `offsets` (text t is
`ids[offsets[t]:offsets[t + 1]]`) and `size` (every id is below it), and the pairs to compare as
text numbers in `left` and `right`.

numba's cache misses an edit to a callee or a constant in another file, so a kernel uses only what
its own file defines.
"""

from typing import TYPE_CHECKING

from ..basics.exports import exports

if TYPE_CHECKING:
    from . import (
        alignment as alignment,
        assignment as assignment,
        blocks as blocks,
        boxes as boxes,
        chains as chains,
        diversity as diversity,
        filters as filters,
        formulas as formulas,
        index as index,
        lexicon as lexicon,
        links as links,
        matching as matching,
        mixing as mixing,
        names as names,
        network as network,
        ngrams as ngrams,
        places as places,
        profiles as profiles,
        ranking as ranking,
        seeds as seeds,
        sentence_pairs as sentence_pairs,
        shifts as shifts,
        signatures as signatures,
        sketches as sketches,
        sparse as sparse,
        subsequences as subsequences,
        substrings as substrings,
        tiling as tiling,
        transport as transport,
        word_pairs as word_pairs,
        word_pieces as word_pieces,
        words as words,
    )

__all__, __dir__, __getattr__ = exports(__name__)
