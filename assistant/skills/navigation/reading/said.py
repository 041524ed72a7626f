"""The places of a message by role, each as its whole phrase."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.reading import pairs, role_repairs, second_thoughts
from assistant.skills.navigation.reading.english_phrases import english_phrases, said_in_english
from assistant.skills.navigation.reading.phrases.edges import folded
from assistant.skills.navigation.reading.phrases.vocabulary import (
    PLACE_ENDING,
    ROOM,
    depth,
    ends_in_a_verb,
    ends_like_a_name,
)
from assistant.skills.navigation.reading.phrases.whole import Phrase, whole_phrases
from spaces.resolver import KIND_WORDS, normalise

# 图书馆新馆 and A 楼 999 may be far from the name that they begin with.
_ANOTHER_PLACE = re.compile(rf"{PLACE_ENDING}|[\da-z零〇幺一二三四五六七八九十区座期]")
_OF_THE_ROUTE = ("navigate", "repeat_route", "ask_lift")


def phrases_of(turn: Turn, reading: Reading, parts: Sequence[Part]) -> list[Phrase]:
    if reading.language == "en":
        return english_phrases(reading, parts)
    names, audiences = turn.context.snapshot.directory.names, turn.context.role.audiences

    def fits(said: str) -> bool:
        return bool(names.suggest(normalise(said), audiences))

    return whole_phrases(reading.text, reading.spans, parts, fits, reading.talk)


@dataclass(frozen=True)
class Said:
    reading: Reading
    phrases: list[Phrase]

    @classmethod
    def of(cls, turn: Turn, reading: Reading) -> "Said":
        is_put_right = reading.intent == "navigate" and reading.of("right") and not reading.of("from", "to")
        if is_put_right and (reading.language == "en" or memory.has_route(turn)):
            reading = replace(reading, intent="correct")
        if reading.language == "en":
            return cls(reading, said_in_english(turn, reading))
        reading = role_repairs.with_names_parted(reading)
        parts = role_repairs.parts_of(turn, reading)
        phrases = second_thoughts.with_numbers_put_right(reading, phrases_of(turn, reading, parts))
        if missed := role_repairs.missed_parts(turn, reading, phrases):
            phrases = phrases_of(turn, reading, [*parts, *missed])
            phrases = second_thoughts.with_numbers_put_right(reading, phrases)
        if reading.intent in _OF_THE_ROUTE and (gate := second_thoughts.another_gate(turn, reading, phrases)):
            # The route has settled the role, whatever the reader's doubt.
            return cls(
                replace(reading, intent="navigate", detail_confidence=role_repairs.PASSED_OVER), [gate]
            )
        if reading.intent == "navigate" or (reading.intent == "choose" and reading.state != memory.OPTIONS):
            phrases = role_repairs.as_a_walk(turn, reading, phrases)
            phrases = pairs.with_the_pair_settled(turn, reading, phrases)
            phrases = pairs.with_the_room_named(turn, reading, phrases)
            phrases = second_thoughts.with_the_end_replaced(turn, reading, phrases)
        if reading.intent == "correct":
            phrases = second_thoughts.with_the_new_name_kept(turn, reading, phrases)
        return cls(reading, phrases)

    def phrase(self, role: str) -> Phrase | None:
        """Of several, one that holds a name of the campus: the first, unless the user then thought again."""
        found = [phrase for phrase in self.phrases if phrase.role == role]
        if len(found) < 2:
            return found[0] if found else None
        found = [phrase for phrase in found if phrase.is_marked] or found
        if len(found) > 1 and second_thoughts.SECOND_THOUGHT.search(
            folded(self.reading.text), found[0].end, found[-1].start
        ):
            return found[-1]
        if self.reading.language == "en" and role == "from":
            found.reverse()  # I was in the gym, and now I'm in the lobby
        starts = [
            it
            for it in found
            if role == "from" and role_repairs.is_a_plain_start(folded(self.reading.text), it)
        ]
        # Nobody sets out from two places, so a second 从 takes the first back.
        led = [it for it in starts if folded(self.reading.text)[: it.start].rstrip().endswith("从")]
        found = led[::-1] if len(led) > 1 else starts or found
        # Of 超市，校园超市 the fuller name is meant.
        fuller = [it for it in found if found[0].words in it.words]
        return max(fuller, key=lambda it: len(it.words))

    def words(self, role: str) -> str:
        return phrase.words if (phrase := self.phrase(role)) else ""

    @property
    def any_place(self) -> str:
        return next(filter(None, map(self.words, ("to", "from", "right", "option"))), "")

    @property
    def has_more_stops(self) -> bool:
        return bool(self.words("to")) and any(it.role == "via" for it in self.phrases)

    @property
    def is_bare(self) -> bool:
        return [normalise(phrase.words) for phrase in self.phrases] == [normalise(self.reading.text)]

    @property
    def shorter(self) -> dict[str, str]:
        """What to offer for each phrase, should it name nothing."""
        names = ((it, self._name_within(it) or it.shorter) for it in self.phrases)
        return {phrase.words: name for phrase, name in names if name}

    def _name_within(self, phrase: Phrase) -> str:
        """The 教务处 of 试卷 教务处 and the 西门 of the start 西门岗亭, but not the 图书馆 of 图书馆新馆."""
        text = self.reading.text
        inside = [it for it in self.reading.spans if phrase.start <= it.start and it.end <= phrase.end]
        name = next((it for it in reversed(inside) if it.kind in (Kind.PLACE, Kind.NUMBER)), None)
        if not name or self.reading.language == "en" or phrase.words != text[phrase.start : phrase.end]:
            return ""
        if (own := text[name.start : name.end]) == phrase.words:
            return ""
        lead = folded(text[phrase.start : name.start])
        tail, is_known = folded(text[name.end : phrase.end]), name.value is True
        is_a_landmark = phrase.role == "from" and is_known and not _ANOTHER_PLACE.search(tail)
        is_stray = len(tail) <= 1 and not ends_like_a_name(tail) and not tail.isnumeric()
        # What stands before a building or a kind of place may well tell which one: 先锋 1 号楼, 矮食堂.
        is_specific = is_known and depth(folded(own)) == ROOM and own not in KIND_WORDS
        is_after_talk = is_specific and (lead.endswith(" ") or ends_in_a_verb(lead))
        is_after_talk = is_after_talk and not (ends_like_a_name(lead.strip()) or lead.isascii())
        # 南门图书馆 and 大堂 教务处 may each be a walk, where 三教 致远讲堂 says where the hall lies.
        is_after_a_place = [it.value for it in inside] == [True, True] and lead.endswith(("门", " "))
        is_apart = not lead or ((is_after_talk or is_after_a_place) and depth(lead.strip()) == ROOM)
        return own if is_apart and (is_a_landmark or is_stray) else ""
