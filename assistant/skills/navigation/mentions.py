"""The names in a message and the places that they stand for, desks included. Nothing is logged or shown."""

import re
from collections.abc import Iterator
from functools import lru_cache

from assistant.skills.navigation import desk_places
from assistant.skills.navigation.reader.phrase_edges import LONGEST_QUALIFIER, is_talk
from assistant.skills.navigation.whole_phrase import widened, with_whole_phrases
from spaces.context import Context
from spaces.desks import list_desks
from spaces.resolver import Mention, normalise
from spaces.resolver.text import fold
from spaces.resolving import MAX_QUERY_LENGTH

Span = tuple[int, int]

_desk_key = lru_cache(maxsize=4096)(normalise)


def mentions(context: Context, text: str) -> list[Mention]:
    """The index finds names as they are spelled. A whole message may also be one in pinyin or misspelled."""
    names = context.snapshot.directory.names
    found = list(names.mentions(text))
    for start, end in [span for name in _desks_said(context, text) for span in occurrences(text, name)]:
        apart = [other for other in found if other.end <= start or end <= other.start]
        if all(start <= other.start and other.end <= end for other in found if other not in apart):
            found = [*apart, Mention(start, end, known=True)]
    found.sort(key=lambda mention: mention.start)
    if whole := widened(text, found, lambda words: names.suggest(normalise(words), context.role.audiences)):
        return whole
    is_a_name = len(text) <= MAX_QUERY_LENGTH and names.match(text, context.role.audiences).places
    return [Mention(0, len(text), known=True)] if is_a_name else []


def is_said_like_a_name(context: Context, text: str) -> bool:
    """Whether the whole text may be short for a name, or is a known one with qualifiers."""
    names = context.snapshot.directory.names
    if not 1 < len(text) <= LONGEST_QUALIFIER or is_talk(text):
        return False
    parts = ({"place": text[mention.start : mention.end]} for mention in names.mentions(text))
    return any(with_whole_phrases(text, part)["place"] == text for part in parts) or bool(
        names.suggest(normalise(text), context.role.audiences)
    )


def _desks_said(context: Context, text: str) -> list[str]:
    key, stored = normalise(text), [desk.name for desk in context.snapshot.desks]
    if stored and not any(name in text or _desk_key(name) in key for name in stored):
        return []
    return [desk.name for desk in list_desks(context)]


def places_called(context: Context, words: str) -> set[str]:
    """Their ids."""
    match = context.snapshot.directory.names.match(words, context.role.audiences)
    if not (match.places or match.out_of_scope):
        match = desk_places.match(context, words)
    return {place.space_id for place in match.places}


def occurrences(text: str, words: str) -> Iterator[Span]:
    """Where the text has the words, whatever their width, case, spacing and numerals."""
    folded, key = fold(text), normalise(words)
    for found in re.finditer(re.escape(words), text):
        yield found.span()
    for found in re.finditer(re.escape(key), folded.key) if key else ():
        yield folded.starts[found.start()], folded.ends[found.end() - 1]
