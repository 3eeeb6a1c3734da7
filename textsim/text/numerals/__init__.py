"""Numbers in languages other than English, from Unicode's CLDR."""

from .reading import ENGLISH as ENGLISH, IN_WORDS as IN_WORDS, hint as hint, stated as stated
