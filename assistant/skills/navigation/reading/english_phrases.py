"""The places of an English message, each as its whole phrase: the law library is never the Library."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified
from assistant.skill_protocol import Turn
from assistant.skills.navigation.reading.phrases.whole import MOST_NAMES, MOST_PHRASES, Phrase
from spaces.places import CONTAINERS

_ROOM_NUMBER = re.compile(r"\d{3,4}")
_ONLY_A_ROOM = re.compile(r"(?:room |rm )?(?P<number>\d{3,4})", re.IGNORECASE)
_GOES_ON = re.compile(r"\b(?:to|from|at|in|and|then|or)\b", re.IGNORECASE)
_NO_PART_OF_A_NAME = (
    "the|an?|my|our|your|their|this|that|some|any|other|another|same|nearest|closest|nearby|next|right|correct"
    "|to|from|at|in|on|of|by|for|near|and|or|but|is|are|not|way|me|i|one|please"
)
_LEADING = re.compile(rf"(?:(?:{_NO_PART_OF_A_NAME}) +(?!(?:building|bldg|block|floor)\b|[^a-z])|the |\W)*")
_TRAILING = re.compile(r"(?: +(?:one|please|nearby|to|from|in|at|the|is)|['’]s|[^\w)])*$")
# Whatever stands between an article and a name says which one is meant.
_QUALIFIERS = re.compile(
    rf"\b(?:the|an?|nearest|closest) (?P<words>(?:(?!(?:{_NO_PART_OF_A_NAME})\b)[a-z'’]+[ -]){{1,3}})$"
)
_WORD_BEFORE = re.compile(rf"(?<![\w'’])(?!(?:{_NO_PART_OF_A_NAME})\b)[\w'’]+[ -]$")
_WORD_AFTER = re.compile(rf"[ -](?!(?:{_NO_PART_OF_A_NAME})\b)\w+")
_INSIDE = re.compile(r"(?:['’]s)? |,? (?:in|inside|of|on|at) (?:the )?")
_PLACE_ROLES = ("from", "to", "via", "no", "right", "option", "model", "other")
_LOOK_BACK = 80


def english_phrases(reading: Reading, parts: Sequence[Part]) -> list[Phrase]:
    """In order: a phrase for each part, and for each name or room number that is in none."""
    plain = simplified(reading.text)
    phrases: list[Phrase] = []
    for piece in sorted(_pieces(plain, reading, parts), key=lambda it: (it.start, not it.role)):
        if phrases and _is_one_phrase(plain, last := phrases[-1], piece):
            is_marked, end = last.is_marked or piece.is_marked, max(last.end, piece.end)
            phrases[-1] = Phrase(last.role or piece.role, last.start, end, is_marked)
        else:
            phrases.append(piece)
    return [_widened(plain, reading, phrase, phrases) for phrase in phrases]


def said_in_english(turn: Turn, reading: Reading) -> list[Phrase]:
    """The phrases for the reader's own parts."""
    phrases = _with_the_subject(reading, english_phrases(reading, reading.parts))
    return _with_addresses(turn, _with_rooms_put_right(reading, phrases))


def _with_the_subject(reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """The only name in a question about a place is that place, and not the one that was spoken of before."""
    if reading.intent in ("ask_about", "describe_place") and [it.role for it in phrases] == [""]:
        return [replace(phrases[0], role="to")]
    return phrases


def _with_rooms_put_right(reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """In "Building A 302, sorry, 304" the second room is in Building A too."""
    phrases = list(phrases)
    for at in range(1, len(phrases)):
        old, new = phrases[at - 1 : at + 1]
        was, now = _ROOM_NUMBER.search(old.words), _ONLY_A_ROOM.fullmatch(new.words)
        is_another_end = _GOES_ON.search(reading.text, old.end, new.start)
        if was and now and new.role not in ("", "no") and old.role in ("no", new.role) and not is_another_end:
            words = old.words.replace(was[0], now["number"])
            phrases[at - 1 : at + 1] = replace(old, role="no"), replace(new, words=words, shorter="")
    return phrases


def _with_addresses(turn: Turn, phrases: list[Phrase]) -> list[Phrase]:
    """A room and its building that are said apart are one place: "room 302, it's in Building A"."""
    names, audiences = turn.context.snapshot.directory.names, turn.context.role.audiences

    def holds_rooms(phrase: Phrase) -> bool:
        places = names.match(phrase.words, audiences).places
        return bool(places) and all(place.type in CONTAINERS for place in places)

    for role in ("from", "to", "right"):
        own = [phrase for phrase in phrases if phrase.role == role and phrase.is_marked]
        if len(own) != 2:
            continue
        inner, outer = sorted(own, key=holds_rooms)
        words = f"{inner.words} in {outer.words}"
        if holds_rooms(outer) and (not holds_rooms(inner) or names.match(words, audiences).places):
            whole = replace(inner, words=words, shorter="")
            phrases = [whole if phrase == inner else phrase for phrase in phrases if phrase != outer]
    return phrases


def _pieces(plain: str, reading: Reading, parts: Sequence[Part]) -> Iterator[Phrase]:
    names = [
        span
        for span in reading.spans
        if span.kind in (Kind.PLACE, Kind.VENUE)
        or (span.kind == Kind.NUMBER and _ROOM_NUMBER.fullmatch(plain, span.start, span.end))
    ][:MOST_NAMES]
    yield from (Phrase("", span.start, span.end, True) for span in names)
    for part in [part for part in parts if part.role in _PLACE_ROLES][:MOST_PHRASES]:
        start = next(_LEADING.finditer(plain, part.start, part.end)).end()
        end = next(_TRAILING.finditer(plain, start, part.end)).start()
        if start < end:
            yield Phrase(part.role, start, end, False)


def _is_one_phrase(plain: str, last: Phrase, piece: Phrase) -> bool:
    """They overlap, or the second says where the first is: the Starbucks in the Student Center."""
    if piece.start < last.end:
        return True
    is_joined = (
        last.role and piece.role in ("", last.role) and _INSIDE.fullmatch(plain, last.end, piece.start)
    )
    return bool(is_joined)


def _widened(plain: str, reading: Reading, phrase: Phrase, all_: list[Phrase]) -> Phrase:
    """With the words that touch a name and may belong to it. The name alone is then only offered."""
    start, end = phrase.start, phrase.end
    if phrase.is_marked and phrase.role not in ("", "option"):
        others: list[Phrase | Span] = [*(it for it in all_ if it is not phrase), *reading.spans]
        floor = max([start - _LOOK_BACK, 0, *(it.end for it in others if it.end <= start)])
        ceiling = min([len(plain), *(it.start for it in others if it.start >= end)])
        if qualifiers := _QUALIFIERS.search(plain, floor, start):
            start = qualifiers.start("words")
        elif (before := _WORD_BEFORE.search(plain, floor, start)) and before.start() not in reading.talk:
            start = before.start()
        if (after := _WORD_AFTER.match(plain, end, ceiling)) and after.start() + 1 not in reading.talk:
            end = after.end()
    shorter = reading.text[phrase.start : phrase.end] if (start, end) != (phrase.start, phrase.end) else ""
    return replace(phrase, start=start, end=end, words=reading.text[start:end], shorter=shorter)
