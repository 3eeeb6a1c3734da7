"""Numbers in languages other than English, from Unicode's CLDR."""

from .language import (
    ENGLISH as ENGLISH,
    is_plainly_english as is_plainly_english,
    language_of as language_of,
)
from .reading import stated as stated
