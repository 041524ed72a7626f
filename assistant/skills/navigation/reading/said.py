"""The places of a message by role, each as its whole phrase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.language.reading import Part, Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.reading import role_repairs, second_thoughts
from assistant.skills.navigation.reading.english_phrases import english_phrases, said_in_english
from assistant.skills.navigation.reading.phrases.edges import folded
from assistant.skills.navigation.reading.phrases.whole import Phrase, whole_phrases
from spaces.resolver import normalise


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
        if reading.language == "en":
            if reading.intent == "navigate" and reading.of("right") and not reading.of("from", "to"):
                reading = replace(reading, intent="correct")
            return cls(reading, said_in_english(turn, reading))
        reading = role_repairs.with_names_parted(reading)
        parts = role_repairs.parts_of(turn, reading)
        phrases = second_thoughts.with_numbers_put_right(reading, phrases_of(turn, reading, parts))
        if missed := role_repairs.missed_parts(turn, reading, phrases):
            phrases = phrases_of(turn, reading, [*parts, *missed])
            phrases = second_thoughts.with_numbers_put_right(reading, phrases)
        if reading.intent == "navigate" or (reading.intent == "choose" and reading.state != memory.OPTIONS):
            phrases = role_repairs.as_a_walk(turn, reading, phrases)
            phrases = second_thoughts.with_the_end_replaced(turn, reading, phrases)
        return cls(reading, phrases)

    def phrase(self, role: str) -> Phrase | None:
        """Of several, one that holds a name of the campus: the first, unless the user then thought again."""
        found = [phrase for phrase in self.phrases if phrase.role == role]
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
        found = starts or found
        # Of 超市，校园超市 the fuller name is meant.
        fuller = [it for it in found if found[0].words in it.words]
        return max(fuller, key=lambda it: len(it.words), default=None)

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
        return {phrase.words: phrase.shorter for phrase in self.phrases if phrase.shorter}
