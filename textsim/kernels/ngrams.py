"""What the n-grams of two texts have in common, for every order up to a depth at once."""

import numpy as np

from ..basics.arrays import Array
from .jit import kernel, signed, unsigned

# The counts that `overlaps` gives. Squares and the product are of the n-grams' frequencies.
(
    TYPES_A,
    TYPES_B,
    SHARED_TYPES,
    CLIPPED,
    PRODUCT,
    SQUARES_A,
    SQUARES_B,
    SHARED_SQUARES_A,
    SHARED_SQUARES_B,
) = range(9)
COUNTS = 9

# Beyond these, comparing bit masks costs more than hashing.
_SHORT, _SHALLOW = 512, 16
_MIX = np.uint64(0x9E3779B97F4A7C15)


@kernel
def overlaps(ids: Array, offsets: Array, left: Array, right: Array, counts: Array) -> None:
    """Fills `counts[order - 1, count, pair]`.

    An n-gram is named by the table slot of its first n - 1 units and by its last unit, so equal
    keys are equal n-grams. One that occurs once in the pair has no repeated extension, and is
    dropped before the next order.
    """
    most = 0
    for pair in range(len(left)):
        a, b = left[pair], right[pair]
        most = max(most, offsets[a + 1] - offsets[a] + offsets[b + 1] - offsets[b])
    starts = np.empty(most, np.int64)
    names = np.empty(most, np.uint64)
    keys = np.empty(8 * most + 16, np.uint64)
    tally = np.empty((8 * most + 16, 2), np.uint32)

    for pair in range(len(left)):
        start_a, stop_a = offsets[left[pair]], offsets[left[pair] + 1]
        start_b, stop_b = offsets[right[pair]], offsets[right[pair] + 1]
        live_a = stop_a - start_a
        live = live_a + stop_b - start_b
        for x in range(live):
            starts[x] = start_a + x if x < live_a else start_b + x - live_a
            names[x] = 0

        for order in range(len(counts)):
            bits = 2
            while 1 << bits < 4 * live:
                bits += 1
            for slot in range(1 << bits):
                keys[slot] = tally[slot, 0] = tally[slot, 1] = 0
            for x in range(live):
                key = (names[x] + unsigned(1)) << unsigned(32) | ids[unsigned(starts[x] + order)]
                name = (key ^ key >> unsigned(19)) * _MIX >> unsigned(64 - bits)
                while min(keys[name], keys[name] ^ key) != 0:  # neither free nor this key
                    name = name + unsigned(1) & unsigned((1 << bits) - 1)
                keys[name] = key
                names[x] = name

            types_a = squares_a = max(0, stop_a - start_a - order) - live_a
            types_b = squares_b = max(0, stop_b - start_b - order) - (live - live_a)
            shared = clipped = product = shared_squares_a = shared_squares_b = 0
            for x in range(live_a):
                in_a = signed(tally[names[x], 0])
                tally[names[x], 0] = in_a + 1
                types_a += in_a == 0
                squares_a += 2 * in_a + 1
            for x in range(live_a, live):
                name = names[unsigned(x)]
                in_a, in_b = signed(tally[name, 0]), signed(tally[name, 1])
                tally[name, 1] = in_b + 1
                types_b += in_b == 0
                squares_b += 2 * in_b + 1
                shared += (in_b == 0) & (in_a > 0)
                clipped += in_b < in_a
                product += in_a
                shared_squares_a += (in_b == 0) * in_a * in_a
                shared_squares_b += (in_a > 0) * (2 * in_b + 1)
            counts[order, TYPES_A, pair] = types_a
            counts[order, TYPES_B, pair] = types_b
            counts[order, SHARED_TYPES, pair] = shared
            counts[order, CLIPPED, pair] = clipped
            counts[order, PRODUCT, pair] = product
            counts[order, SQUARES_A, pair] = squares_a
            counts[order, SQUARES_B, pair] = squares_b
            counts[order, SHARED_SQUARES_A, pair] = shared_squares_a
            counts[order, SHARED_SQUARES_B, pair] = shared_squares_b

            kept = kept_a = 0
            for x in range(live):
                name, start = names[x], starts[x]
                fits = start + order + 1 < (stop_a if x < live_a else stop_b)
                keep = fits & (tally[name, 0] + tally[name, 1] > 1)
                names[unsigned(kept)], starts[unsigned(kept)] = name, start
                kept += keep
                kept_a += keep & (x < live_a)
            live, live_a = kept, kept_a


@kernel
def matches_with_any(
    ids: Array, offsets: Array, left: Array, right: Array, bounds: Array, matches: Array
) -> None:
    """Fills `matches[order - 1, group]` for groups of pairs that have the same a.

    Each n-gram of a counts as often as it occurs in a, and in the b that has most of it.
    """
    sizes = offsets[1:] - offsets[:-1]
    longest = sizes[left].max()
    names = np.empty(len(ids), np.uint64)  # as in `overlaps`, plus 1; 0 for what a lacks
    keys = np.empty(8 * longest + 16, np.uint64)
    tally = np.empty((len(keys), 4), np.int64)  # in a, in this b, in the best b, and this b's pair
    for group in range(len(bounds) - 1):
        a, bits = left[bounds[group]], 2
        while 1 << bits < 4 * sizes[a]:
            bits += 1
        for order in range(len(matches)):
            keys[: 1 << bits], found = 0, 0
            for pair in range(bounds[group] - 1, bounds[group + 1]):
                is_a = pair < bounds[group]
                text = a if is_a else right[pair]
                for at in range(offsets[text], offsets[text + 1] - order):
                    if order and not names[at]:
                        continue
                    key = (names[at] if order else unsigned(1)) << unsigned(32) | ids[at + order]
                    name = (key ^ key >> unsigned(19)) * _MIX >> unsigned(64 - bits)
                    while min(keys[name], keys[name] ^ key) != 0:
                        name = name + unsigned(1) & unsigned((1 << bits) - 1)
                    if is_a and not keys[name]:
                        keys[name], tally[name, 0], tally[name, 2], tally[name, 3] = key, 0, 0, -1
                    names[at] = name + unsigned(1) if keys[name] else unsigned(0)
                    if is_a:
                        tally[name, 0] += 1
                    elif keys[name]:
                        tally[name, 1] = 1 + tally[name, 1] * (tally[name, 3] == pair)
                        tally[name, 3] = pair
                        more = tally[name, 2] < tally[name, 1] <= tally[name, 0]
                        tally[name, 2] += more
                        found += more
            matches[order, group] = found


@kernel
def short_matches(
    ids: Array, offsets: Array, size: int, left: Array, right: Array, matches: Array
) -> bool:
    """Fills `matches[order - 1, pair]` with the CLIPPED count, faster, for short texts.

    A longer pair gets -1, and the result says whether there was one. Positions in b are the bits
    of a mask; each n-gram of a claims the first unclaimed position at which it occurs.
    """
    depth = len(matches)
    masks = np.zeros(size, np.uint64)
    places = np.empty(_SHORT, np.uint64)  # where in b each unit of a occurs
    hits = np.empty(_SHORT, np.uint64)  # where each n-gram does
    matched = np.empty(_SHORT, np.uint64)  # a bit an order
    skipped = False
    for pair in range(len(left)):
        start_a, start_b = offsets[left[pair]], offsets[right[pair]]
        length_a, stop_b = offsets[left[pair] + 1] - start_a, offsets[right[pair] + 1]
        too_long = max(length_a, stop_b - start_b) > _SHORT or depth > _SHALLOW
        for order in range(depth):
            matches[order, pair] = -1 if too_long else 0
        if too_long:
            skipped = True
            continue
        # Blocks overlap, so that an n-gram lies wholly in the block that it starts in.
        block, stride = start_b, 65 - depth
        while block < stop_b:
            width = min(64, stop_b - block)
            for j in range(width):
                masks[ids[unsigned(block + j)]] |= unsigned(1) << unsigned(j)
            for i in range(length_a):
                places[i] = masks[ids[unsigned(start_a + i)]]
                hits[i] = places[i] & ~unsigned(0) >> unsigned(64 - stride)
                matched[i] = matched[i] if block > start_b else unsigned(0)
            for j in range(width):
                masks[ids[unsigned(block + j)]] = 0
            for order in range(depth):
                claimed = found = unsigned(0)
                for i in range(length_a - order):
                    hits[i] &= places[unsigned(i + order)] >> unsigned(order)
                    waiting = (matched[i] >> unsigned(order) & unsigned(1)) - unsigned(1)
                    free = hits[i] & waiting & ~claimed
                    claimed |= free & -free
                    matched[i] |= unsigned(free != 0) << unsigned(order)
                    found += unsigned(free != 0)
                matches[order, pair] += signed(found)
            block += stride
    return skipped
