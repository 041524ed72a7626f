"""Finds the user's words for a place that a model names."""

from collections.abc import Iterator, Sequence
from itertools import islice

from assistant.language.reading import Part
from assistant.language.spans import Kind
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import desk_places
from assistant.skills.navigation.conversation.arguments import THERE, End
from assistant.skills.navigation.conversation.memory import Trip
from assistant.skills.navigation.reading.marking import occurrences
from assistant.skills.navigation.reading.phrases.edges import folded, is_talk
from assistant.skills.navigation.reading.phrases.whole import MOST_PHRASES, Phrase
from assistant.skills.navigation.reading.said import Said, phrases_of
from spaces.context import Context
from spaces.resolver import normalise


def own_phrase(turn: Turn, said: Said, words: str, taken: Sequence[Phrase]) -> Phrase | None:
    """The whole phrase that has these words, or else names the same place, and is not yet taken."""
    key, meant = normalise(words), places_called(turn.context, words)
    for phrase in _candidates(turn, said, words):
        if any(phrase.start < other.end and other.start < phrase.end for other in taken):
            continue
        # A model that looked a place up tends to go on with its standard name.
        if normalise(phrase.words) == key or (meant and places_called(turn.context, phrase.words) == meant):
            return phrase
        # The reader ends the name there too, and what touches it looks like no name.
        if phrase.role != "model" and phrase.shorter and normalise(phrase.shorter) == key:
            return Phrase(phrase.role, phrase.start, phrase.end, True, phrase.shorter)
    return None


def _candidates(turn: Turn, said: Said, words: str) -> Iterator[Phrase]:
    reading = said.reading
    names = [(phrase.start, phrase.end) for phrase in phrases_of(turn, reading, ())]
    for start, end in islice([*occurrences(turn.text, words), *names], 2 * MOST_PHRASES):
        # 302 out of 3020 or 302 人 would be something else.
        if any(
            span.start < end
            and start < span.end
            and (span.kind == Kind.COUNT or span.start < start or end < span.end)
            for span in reading.spans
        ):
            continue
        # The other places keep 大堂 and 302 apart in 我在大堂 302 怎么走.
        others = [
            Part("other", it.words, it.start, it.end)
            for it in said.phrases
            if it.role and (it.end <= start or end <= it.start)
        ]
        found = phrases_of(turn, reading, [Part("model", turn.text[start:end], start, end), *others])
        for phrase in found:
            if phrase.start <= start < phrase.end and not _is_half_an_address(said, phrase):
                yield phrase
    yield from (phrase for phrase in said.phrases if phrase.role)


def _is_half_an_address(said: Said, phrase: Phrase) -> bool:
    """The 501 of 501，B 楼的."""
    return any(
        phrase.words in other.words.split() and other.words not in said.reading.text for other in said.phrases
    )


def kept_end(turn: Turn, end: End, words: str) -> str | None:
    """The argument for an end of the conversation that a model repeats. Empty keeps it where it is."""
    meant = places_called(turn.context, words)
    trip = Trip.recalled(turn)
    for held, point in trip.ends.items():
        place = point.place(turn.context)
        if normalise(words) == normalise(point.words) or (place and meant == {place.space_id}):
            if held == end:
                return ""
            if place:
                return THERE if held == "to" else place.name
    earlier = (point.place(turn.context) for point in trip.earlier_ends(turn.context).values())
    return next((place.name for place in earlier if place and meant == {place.space_id}), None)


def may_be_offered(turn: Turn, said: Said, words: str, origin: Phrase | None) -> bool:
    """Whether a destination that is not in the message may meet a need that is: 健身房 for 想撸铁."""
    context, reading = turn.context, said.reading
    directory, audiences = context.snapshot.directory, context.role.audiences
    match = directory.names.match(words, audiences)
    if not match.places or match.match_type == "fuzzy" or any(map(str.isdigit, normalise(words))):
        return False
    # A place that the user named, and a need that the campus knows, are better answered without the guess.
    if reading.flagged("need") or directory.needs.match(turn.text, audiences).places:
        return False
    others = [it for it in said.phrases if not (origin and it.start < origin.end and origin.start < it.end)]
    if any(it.is_marked or directory.names.match(it.words, audiences).suggestions for it in others):
        return False
    rest = turn.text[: origin.start] + turn.text[origin.end :] if origin else turn.text
    return not is_talk(folded(rest))


def places_called(context: Context, words: str) -> set[str]:
    """Their ids."""
    match = context.snapshot.directory.names.match(words, context.role.audiences)
    if not (match.places or match.out_of_scope):
        match = desk_places.match(context, words)
    return {place.space_id for place in match.places}
