"""What opens the files of earlier releases. Users keep those, so nothing here may be deleted.

Each function takes what a file holds, and gives it in today's terms. An index needs none, since it
is analysed again from its texts if its `ANALYSIS` is out of date.
"""

import re

from ..basics.arrays import State

# The earliest files were fitted when bertscore took the last layer of all but nine models.
_NINE = "bert-base-multilingual-cased|(?:bert-large|bert-base|distilbert-base)-uncased"
_NINE += "|distilroberta-base|(?:xlm-)?roberta-(?:base|large)"
_UNSET_LAYER = re.compile(rf'(bertscore\(model="(?!(?:[^"]*/)?(?:{_NINE})/?")[^"]*", layer=)None')
# A spec of `numbers` that says nothing of fractions was fitted with 3/4 as two numbers.
_UNSET_FRACTIONS = re.compile(r'(?<![\w-])(numbers\(language="[^"]*")\)')
# One that says nothing of languages was fitted when the built-in vectors knew only English.
_ON_THE_VECTORS = (
    "static-embedding|word-alignment|reader|built-in-(?:familiarity|length|fallback|conflict)"
)
_UNSET_LANGUAGES = re.compile(rf"(?<![\w-])(?:{_ON_THE_VECTORS})\((?!multilingual=)")

# Format 1 has these names for the kinds of evidence, so grades are also written with them.
STORED_EVIDENCE = {"overlap model": "built-in model"}


def combiner(content: State) -> State:
    if "training_pairs" not in content:
        for saved in content["measures"]:
            if "spec" in saved:
                saved["spec"] = _UNSET_LAYER.sub(r"\1-1", saved["spec"])
    return {"training_pairs": None} | content | {"learner": {"top": 1} | content["learner"]}


def spec(saved: str) -> str:
    saved = _UNSET_LANGUAGES.sub(r"\g<0>multilingual=False, ", saved)
    return _UNSET_FRACTIONS.sub(r"\1, fractions=False)", saved)


def evidence_weights(saved: State) -> State:
    """The earliest grades gave no weight to the word vectors."""
    names = {stored: name for name, stored in STORED_EVIDENCE.items()}
    weights = {names.get(stored, stored): weight for stored, weight in saved.items()}
    return {"aligned words": 0.0, "closest cosine": 0.0} | weights


def is_multilingual(grades: State) -> bool:
    """The earliest grades were fitted when the built-in vectors knew only English."""
    return bool(grades.get("multilingual", False))
