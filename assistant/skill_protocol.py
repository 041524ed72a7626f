"""What a skill is. Its reader, or a model, turns words into a tool call; only its tools state facts."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import Any, Literal

from assistant.language.consent import NO_CONSENT, Consent
from assistant.language.reading import Reading
from assistant.language.spans import Span
from assistant.turns.geometry import Geometry
from assistant.turns.turn_writes import TurnWrites
from spaces.context import Context

EventType = Literal["thinking", "stage", "tool", "self_heal", "self_heal_ok"]
Event = dict[str, Any]


@dataclass
class Events:
    """What happens in a turn. Each text comes from a template, like the reply."""

    listener: Callable[[Event], None] | None = None
    log: list[Event] = field(default_factory=list)

    def emit(self, event_type: EventType, text: str, **details: Any) -> None:
        self.log.append({"type": event_type, "text": text, **details})
        if self.listener:
            self.listener(self.log[-1])


@dataclass
class Turn:
    """One message, as one skill sees it. Changes to `memory` and `habits` are stored with the answer."""

    context: Context
    text: str
    """For `Skill.read` and `Skill.ground`. A tool gets neither this nor `reading`: it has its arguments."""
    memory: dict[str, Any]
    """The skill's own JSON state in this conversation."""
    habits: dict[str, Any]
    """The skill's own JSON state that follows the user into their next conversation."""
    is_active: bool
    """Whether this skill gave the conversation's last answer that came from a skill."""
    events: Events = field(default_factory=Events)
    number: int = 1
    """The position of this message in its conversation.

    Whatever was said in between, off topic too, counts.
    """
    writes: TurnWrites = field(default_factory=TurnWrites)
    """A tool that writes calls `writes.begin()` first. Its answer then ends the turn."""
    reading: Reading | None = None
    consent: Consent = NO_CONSENT
    """What the message agrees to. No call can stand in for it, and a tool writes nothing without it."""
    geometry: Geometry | None = None
    """Set when the request names a `crs`. The answer's `state` then holds geometry, in the plan's metres."""

    def emit(self, event_type: EventType, text: str, **details: Any) -> None:
        self.events.emit(event_type, text, **details)


class Claim(IntEnum):
    """How much of a message a reader understood. The skill with the strongest claim gets the turn."""

    NONE = 0
    """Nothing, but the skill has a better answer than "off topic"."""
    PARTIAL = 1
    FULL = 2


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    claim: Claim = Claim.FULL
    gives_way: bool = False
    """Loses to an equal claim of another skill, whichever of the two answered last."""


@dataclass(frozen=True)
class Answer:
    outcome: str
    reply: str
    state: dict[str, Any]
    is_final: bool = True
    """False lets a model read the answer and try another call. If it does not, the answer stands."""


@dataclass(frozen=True)
class PlanInHand:
    """A trip or an outing that the conversation has been about, whether a draft or stored."""

    skill: str
    called: str
    """A pattern for the words that name it, such as 出差 or a venue."""
    days: tuple[date, date] | None
    """Its first and its last."""
    is_waiting_for_a_day: bool = False
    memory: dict[str, Any] | None = None
    """The skill's memory with this plan taken up again, if another has taken its place."""


class Ungrounded(Exception):
    """A model's call rests on something that the user did not say."""


@dataclass(frozen=True)
class Skill:
    """Its folder also holds `prompt.md`, which tells a model when and how to use the tools."""

    name: str
    title: str
    read: Callable[[Turn], ToolCall | None]
    """None: the message is not for this skill. Reading changes nothing."""
    tools: Mapping[str, Callable[..., Answer]]
    """Each takes the turn, then JSON values by keyword. Its signature and docstring are its schema.

    Keyword-only arguments are left out of the schema. They carry typed values from `read` and `ground`.
    """
    ground: Callable[[Turn, ToolCall], ToolCall]
    """Checks, before it runs, that a model's call is backed by the user's own words. Raises Ungrounded."""
    describe: Callable[[Turn], str]
    """The skill's state in this conversation, for a model."""
    introduce: Callable[[Context], str]
    """One sentence on what the skill can do, for the reply to a message that no skill takes."""
    unavailable: Callable[[Turn], Answer]
    """The honest answer when reading or a tool has failed."""
    lookups: Mapping[str, Callable[..., dict[str, Any]]] = field(default_factory=dict)
    """Tools that only tell a model something. They change nothing and never answer the user."""
    shows_hidden: Callable[[Context, dict[str, Any]], bool] | None = None
    """Whether a stored `state` holds something of the skill's own that lies in a space now hidden."""
    state: Callable[[Turn], str] | None = None
    """Its state among those of corpus/labels.toml, or "" with nothing under way.

    A skill without this reads `Turn.text` by itself, and its tools get the text too.
    """
    mark: Callable[[Context, str], Iterable[Span]] | None = None
    """The names of its own in a message: places or venues."""
    follow_ups: Collection[str] = ()
    """The tools that a model is told of only while `state` is not empty, to keep a first request short."""
    example: str = ""
    """A request that works on any campus, for a button in the welcome."""
    speaks_english: bool = False
    """Otherwise it gets no English turn, and the reply says that it is in Chinese only."""
    own_examples: Callable[[Context], list[str]] | None = None
    """More buttons for the welcome, which depend on who asks."""
    plans_in_hand: Callable[[Turn], list[PlanInHand]] | None = None
    """So that a message which names one reaches it after the talk has moved on."""
