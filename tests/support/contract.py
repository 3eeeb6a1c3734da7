"""The measures and the awkward texts that the contract is tried on."""

from hypothesis import strategies as st

import textsim

ALL_NAMES = textsim.available()
# Those of meaning take different words for alike, know some scripts only, and round differently in
# different batches. test_contract_of_meaning.py has their properties.
NAMES = [
    name
    for name in ALL_NAMES
    if ".meaning." not in type(textsim.measure(name)).__module__
    and name not in ("built-in", "pos-ngrams")
]
PIECES = [
    *" .,'\n-1ßİΣ今\u0301\ud800\0😀",
    "the ",
    "of ",
    "not ",
    "Owl ",
    "bat ",
    "é",
    "3.5",
    "ten ",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=20).map("".join)


def fitted(measure):
    return measure.with_corpus(["the owl of the barn", "a bat is not an owl", "3.5"])
