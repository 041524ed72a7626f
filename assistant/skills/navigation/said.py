"""The places of a message by role. It makes up for a role that the reader left out, or gave twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.language.reading import Part, Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation import memory
from assistant.skills.navigation.phrases.whole import Phrase, whole_phrases
from spaces.resolver import normalise

ROLES = ("from", "to", "via", "no", "right", "option")
# Below this a name without a role is more likely an end that was missed than one mentioned in passing.
PASSED_OVER = 0.75

_POINTS = re.compile(r"我?[这那哪][里儿边个间]?|(?:当前|我的)位置")
_ROLE_OF_A_LONE_NAME = {"correct": "right", "choose": "option", "describe_place": "to", "service_desk": "to"}


def phrases_of(turn: Turn, reading: Reading, parts: Sequence[Part]) -> list[Phrase]:
    names, audiences = turn.context.snapshot.directory.names, turn.context.role.audiences
    return whole_phrases(
        reading.text, reading.spans, parts, lambda words: bool(names.suggest(normalise(words), audiences))
    )


@dataclass(frozen=True)
class Said:
    reading: Reading
    phrases: list[Phrase]

    @classmethod
    def of(cls, turn: Turn, reading: Reading) -> "Said":
        parts = [part for part in reading.of(*ROLES) if not _POINTS.fullmatch(part.words)]
        phrases = phrases_of(turn, reading, parts)
        if missed := _missed_parts(turn, reading, phrases):
            phrases = phrases_of(turn, reading, [*parts, *missed])
        return cls(reading, _with_one_role_each(turn, reading, phrases))

    def phrase(self, role: str) -> Phrase | None:
        """Of several, one that holds a name of the campus, and then the one said last."""
        found = [phrase for phrase in reversed(self.phrases) if phrase.role == role]
        return max(found, key=lambda phrase: phrase.is_marked, default=None)

    def words(self, role: str) -> str:
        return phrase.words if (phrase := self.phrase(role)) else ""

    @property
    def any_place(self) -> str:
        return next(filter(None, map(self.words, ("to", "from", "right", "option"))), "")

    @property
    def has_more_stops(self) -> bool:
        return bool(self.words("via") and self.words("to"))

    @property
    def is_bare(self) -> bool:
        return [normalise(phrase.words) for phrase in self.phrases] == [normalise(self.reading.text)]

    @property
    def shorter(self) -> dict[str, str]:
        return {phrase.words: phrase.shorter for phrase in self.phrases if phrase.shorter}


def _missed_parts(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Part]:
    loose = [phrase for phrase in phrases if not phrase.role]
    given = {phrase.role for phrase in phrases} - {"", "no"}
    if reading.intent in _ROLE_OF_A_LONE_NAME:
        roles = [] if given else [_ROLE_OF_A_LONE_NAME[reading.intent]]
    elif reading.intent != "navigate":
        roles = []
    elif reading.flagged("need"):
        roles = [] if given or reading.detail_confidence >= PASSED_OVER else ["from"]
    elif given:
        is_doubtful = len(loose) == 1 and reading.detail_confidence < PASSED_OVER
        roles = [end for end in ("from", "to") if is_doubtful and end not in given]
    else:
        roles = ["from", "to"] if len(loose) > 1 else [memory.awaited(turn) or "to"]
    return [Part(role, it.words, it.start, it.end) for role, it in zip(roles, loose, strict=False)]


def _with_one_role_each(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """Only the ends count in a walk, and of two names for one end the first is the start."""
    if reading.intent != "navigate" and (reading.intent != "choose" or reading.state == memory.OPTIONS):
        return phrases
    roles = [phrase.role for phrase in phrases]
    spare = [index for index, role in enumerate(roles) if role in ("right", "option", "via")]
    if spare and "to" not in roles:
        is_the_start = memory.awaited(turn) == "from" and "from" not in roles and roles[spare[0]] != "via"
        roles[spare[0]] = "from" if is_the_start else "to"
    ends = [index for index, role in enumerate(roles) if role in ("from", "to") and phrases[index].is_marked]
    is_given_twice = len({phrases[at].words for at in ends}) == len(ends) == 2 and not {"from", "to"} <= set(
        roles
    )
    if is_given_twice and reading.detail_confidence < PASSED_OVER:
        roles[ends[0]], roles[ends[1]] = "from", "to"
    return [replace(phrase, role=role) for phrase, role in zip(phrases, roles, strict=True)]
