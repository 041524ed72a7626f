"""The outing that a conversation is about. Venues are kept by id, so each turn sees them as they are now."""

from datetime import datetime
from decimal import Decimal
from typing import Literal, Self
from uuid import uuid4

from pydantic import BaseModel, Field

from assistant.skill_protocol import Turn
from assistant.skills.outing.conversation.reader.frames import Doubt
from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.planning.values import Stop
from assistant.skills.outing.records.catalogue import venue_by_id
from spaces.context import Context

Stage = Literal["", "asking", "card", "ready", "stuck", "booked"]
LAST_START, HAS_BOOKED = "last_start", "has_booked"
"""The keys of `Turn.habits`."""
SET_ASIDE = "set_aside"
"""The key of `Turn.memory` for the conversation's other outings, each a stored `Memory`."""


class SavedStop(BaseModel):
    venue_id: str
    name: str
    segment: str
    starts_at: datetime
    ends_at: datetime
    cost: Decimal
    from_poi_id: str
    walk_minutes: int
    queue_minutes: int

    @classmethod
    def of(cls, stop: Stop) -> Self:
        venue = stop.venue
        return cls(venue_id=venue.id, name=venue.name, segment=venue.segment, **vars(stop))

    def restored(self, context: Context) -> Stop | None:
        """None once the venue is gone or hidden."""
        if not (venue := venue_by_id(context, self.venue_id)):
            return None
        return Stop(
            venue=venue,
            starts_at=self.starts_at.astimezone(context.now.tzinfo),
            ends_at=self.ends_at.astimezone(context.now.tzinfo),
            **self.model_dump(include={"cost", "from_poi_id", "walk_minutes", "queue_minutes"}),
        )


class Option(BaseModel):
    """A start or a venue that the last list gave a number."""

    id: str
    name: str


class Memory(BaseModel):
    key: str = Field(default_factory=lambda: uuid4().hex)
    stage: Stage = ""
    awaits: str = ""
    """What was asked: `start`, `when`, `which` outing, or whether to `cancel` or `swap` what is booked."""
    start_words: str = ""
    """A start that may mean several places."""
    answered_at: int = 0
    """The number of the last turn that this skill answered, or 0 if that answer expects no yes."""
    request: Request = Request()
    accepted: list[SavedStop] = []
    card: SavedStop | None = None
    options: list[Option] = []
    lists_options: bool = False
    """The card was shown with its alternatives, and not alone."""
    outings: list[str] = []
    """The keys of the booked outings that were last listed."""
    in_question: list[str] = []
    """The confirmation numbers of the stops that the last question showed."""
    exchanged: list[SavedStop] = []
    """The booked plan as it would be with the card in place of that stop."""
    replanned: Request | None = None
    """What to plan once those are cancelled, or the conditions once a meal is moved."""
    given_up: "Memory | None" = None
    """A draft that can still be taken up again."""
    earlier_needs: list[str] = []
    """The diets and unchecked needs of an outing that was cancelled."""
    is_partly_booked: bool = False
    doubt: Doubt = ""
    """Asked about with the next card."""
    leaning: str = ""
    summary: str = ""
    """The constraints as they were last said back."""
    facts: dict[str, str] = {}
    """The same, one by one."""
    rejected: list[str] = []
    skipped: list[str] = []
    """By the user."""
    unfilled: list[str] = []
    """Segments that had no candidate under the present constraints."""
    told: list[str] = []
    """The defaults, hints and adjustments that the user has already been told of."""

    @classmethod
    def recalled(cls, turn: Turn) -> Self:
        return cls.model_validate(turn.memory)

    @property
    def needs(self) -> list[str]:
        """Those of the last outing, whatever became of it."""
        request = (self.given_up or self).request
        return [*request.diets, *request.unchecked] or self.earlier_needs

    def ended(self) -> "Memory":
        return Memory(earlier_needs=self.needs)

    def keep(self, turn: Turn, is_a_prompt: bool = True) -> None:
        self.answered_at = turn.number if is_a_prompt else 0
        others = {name: value for name, value in turn.memory.items() if name == SET_ASIDE}
        turn.memory.clear()
        turn.memory.update(self.model_dump(mode="json") | others)


def is_planning(turn: Turn) -> bool:
    return turn.memory.get("stage", "") not in ("", "booked")


def state_of(turn: Turn) -> str:
    """For the learned reader. From the stored form, since it is asked for on every message."""
    stored = turn.memory
    stage, awaits = stored.get("stage", ""), stored.get("awaits", "")
    if (
        turn.is_active
        and stored.get("answered_at") == turn.number - 1
        and awaits in ("which", "cancel", "swap")
    ):
        return "outing_card" if awaits == "swap" else "outing_confirm_cancel"
    if stage == "asking":
        return "outing_asked_time" if awaits == "when" else "outing_asked_start"
    if is_planning(turn):
        return "outing_plan" if stage == "ready" else "outing_card"
    return (
        "outing_booked"
        if turn.is_active and (stage or stored.get("outings") or stored.get("given_up"))
        else ""
    )
