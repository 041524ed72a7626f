"""Place names as people type and dictate them, matched against the campus. See docs/internals/resolver.md."""

from spaces.resolver.index import Match, NameIndex
from spaces.resolver.partial_names.name_parts import fit
from spaces.resolver.spans.mentions import Mention
from spaces.resolver.text import normalise
from spaces.resolver.words.vocabulary import (
    CATEGORY_WORDS,
    KIND_WORDS,
    category_named,
    category_of,
    is_common_noun,
)

__all__ = [
    "CATEGORY_WORDS",
    "KIND_WORDS",
    "Match",
    "Mention",
    "NameIndex",
    "category_named",
    "category_of",
    "fit",
    "is_common_noun",
    "normalise",
]
