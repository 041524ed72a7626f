"""Finds the user's words for a place that a model names."""

from assistant.skill_protocol import Turn, Ungrounded
from assistant.skills.navigation.memory import Trip
from assistant.skills.navigation.mentions import Span, mentions, occurrences, places_called
from assistant.skills.navigation.reader import HERE, THERE, End
from assistant.skills.navigation.reader.message import Message
from assistant.skills.navigation.reader.sentence import BAY, KNOWN, QUANTITY, UNKNOWN
from spaces.resolver import normalise
from spaces.resolving import MAX_QUERY_LENGTH

ENDS: dict[str, End] = {"origin": "from", "destination": "to"}


def own_words(turn: Turn, message: Message, name: str, words: str) -> str:
    """For the argument `name`. Empty keeps an end that the conversation already has. Raises Ungrounded."""
    if not words or words in (HERE, THERE):
        return words
    if len(words) > MAX_QUERY_LENGTH:
        raise Ungrounded(f"{name} is too long")
    named = _named_spans(turn, message)
    # A room and its building that were said apart (201，在 B 楼) are one name.
    addresses = [spot.words for spot in message.ends.said if spot.words not in turn.text and not spot.is_bay]
    said = [
        turn.text[start:end] for start, end in occurrences(turn.text, words) if _is_whole(start, end, named)
    ]
    said += [address for address in addresses if normalise(address) == normalise(words)]
    # A model that looked a place up tends to go on with its standard name.
    if meant := places_called(turn.context, words):
        names = [turn.text[start:end] for start, end in named if _is_whole(start, end, named)]
        said += [other for other in (*addresses, *names) if places_called(turn.context, other) == meant]
    for found in said:
        if name == "query" or not any(found in address.split() for address in addresses):
            return found
    if name in ENDS and not said and (kept := _kept_end(turn, ENDS[name], words, meant)) is not None:
        return kept
    raise Ungrounded(f"{name} is not the user's words")


def _is_whole(start: int, end: int, named: list[Span]) -> bool:
    """302 out of B楼302, 3020, 302车位 or 302人 would be something else."""
    return not any(first < cut < last for first, last in named for cut in (start, end))


def _named_spans(turn: Turn, message: Message) -> list[Span]:
    """The index's names, and what the reader joined on: B 楼的那个 501, A 楼星巴克, 302 人."""
    found = [(mention.start, mention.end) for mention in mentions(turn.context, turn.text)]
    starts, sentence = {start for start, _ in found}, message.sentence
    return found + [
        (start, end)
        for mark, (start, end) in zip(sentence.text, sentence.spans, strict=True)
        if mark in (BAY, QUANTITY) or (mark in (KNOWN, UNKNOWN) and start in starts)
    ]


def _kept_end(turn: Turn, end: End, words: str, meant: set[str]) -> str | None:
    trip = Trip.recalled(turn)
    for held, point in trip.ends.items():
        place = point.place(turn.context)
        if normalise(words) == normalise(point.words) or (place and meant == {place.space_id}):
            if held == end:
                return ""
            if place:
                return THERE if held == "to" else place.name
    return None
