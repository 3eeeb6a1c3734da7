"""A transformer's states for the word pieces of sentences."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...basics.arrays import Array
from ...basics.extras import extra
from ...combine.fingerprints import texts_digest
from ...resources.encoders.loading import checked_device, finding, torch, unmapped, version
from ...resources.encoders.models import hidden_states
from ...resources.loading import once
from ...resources.store import Arrays, stored
from ...text.sequences import offsets_of
from ...text.tokenizers import encodable
from .base import Articles

MOST_PIECES = 57  # of a sentence, without the markers at its ends
LAYERS = 4

_ARTICLES_A_FILE = 128
_PIECES_AT_A_TIME = {"cpu": 400}  # padding costs a processor more than small batches do
_ON_AN_ACCELERATOR = 16_384

_log = logging.getLogger(__name__)


def pretrained(encoder: str) -> tuple[Any, Any]:
    """A new copy of the network, and its tokenizer."""
    torch()
    library = extra("transformers", "encoders")
    verbosity = library.logging.get_verbosity()
    library.logging.set_verbosity_error()  # else it lists the unused heads of the checkpoint
    try:
        with finding(encoder):
            network = unmapped(library.AutoModel.from_pretrained(encoder))
            return network, library.AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    finally:
        library.logging.set_verbosity(verbosity)


def piece_ids(tokenizer: Any, sentences: list[str]) -> list[list[int]]:
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES + tokenizer.num_special_tokens_to_add(False))
    return [encoding.ids for encoding in tokenizer.encode_batch(list(map(encodable, sentences)))]


def by_length(network: Any, ids: list[list[int]]) -> Iterator[tuple[list[int], Any]]:
    """The numbers of some sentences of like length, and their padded states in every layer."""
    order = sorted(range(len(ids)), key=lambda number: -len(ids[number]))
    capacity = _PIECES_AT_A_TIME.get(network.device.type, _ON_AN_ACCELERATOR)
    while order:
        width = len(ids[order[0]])
        group, order = order[: 1 + capacity // width], order[1 + capacity // width :]
        yield group, hidden_states(network, [ids[n] for n in group], network.config.pad_token_id)


def last_layers(articles: Articles, encoder: str, bfloat16: bool) -> list[list[Array]]:
    """For each sentence of each article, a row for each piece: its last four states, joined."""
    by_article = []
    for start in range(0, len(articles.sentences), _ARTICLES_A_FILE):
        some = articles.sentences[start : start + _ARTICLES_A_FILE]
        flat = [sentence for article in some for sentence in article]

        def build(flat: list[str] = flat, start: int = start) -> Arrays:
            if articles.cache:
                _log.info("  encoding from article %d of %d", start + 1, len(articles.sentences))
            return _encoded(flat, encoder, bfloat16)

        key = [version(encoder), bfloat16, MOST_PIECES, texts_digest(flat)]
        arrays = stored("attribution/states", key, build, True) if articles.cache else build()
        by_sentence = iter(np.split(arrays["states"], arrays["offsets"][1:-1]))
        by_article += [[next(by_sentence) for _ in article] for article in some]
    return by_article


def _encoded(sentences: list[str], encoder: str, bfloat16: bool) -> Arrays:
    network, tokenizer = _frozen(encoder, bfloat16)
    ids = piece_ids(tokenizer, sentences)
    offsets = offsets_of(map(len, ids))
    width = min(LAYERS, 1 + network.config.num_hidden_layers) * network.config.hidden_size
    rows = np.empty((offsets[-1], width), np.float16)
    with torch().inference_mode():
        for group, layers in by_length(network, ids):
            joined = torch().cat(layers[-LAYERS:], dim=2).half().cpu().numpy()
            for number, padded in zip(group, joined, strict=True):
                rows[offsets[number] : offsets[number + 1]] = padded[: len(ids[number])]
    return {"states": rows, "offsets": offsets}


@once
def _frozen(encoder: str, bfloat16: bool) -> tuple[Any, Any]:
    network, tokenizer = pretrained(encoder)
    precision = torch().bfloat16 if bfloat16 else torch().float32
    return network.to(checked_device(None), precision).eval(), tokenizer
