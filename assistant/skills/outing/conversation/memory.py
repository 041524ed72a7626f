"""The outing that a conversation is about. Venues are kept by id, so each turn sees them as they are now."""

from datetime import datetime
from decimal import Decimal
from typing import Self
from uuid import uuid4

from pydantic import BaseModel, Field

from assistant.skill_protocol import Turn
from assistant.skills.outing.conversation.request import Request
from assistant.skills.outing.planning.values import Stop
from assistant.skills.outing.reader import Situation, Stage
from assistant.skills.outing.records.catalogue import venue_by_id, venues_for
from spaces.context import Context

LAST_START, HAS_BOOKED = "last_start", "has_booked"
"""The keys of `Turn.habits`."""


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
    start_words: str = ""
    """A start that may mean several places."""
    answered_at: int = 0
    """The number of the last turn that this skill answered, or 0 if that answer expects no yes."""
    request: Request = Request()
    accepted: list[SavedStop] = []
    card: SavedStop | None = None
    options: list[Option] = []
    outings: list[str] = []
    """The keys of the booked outings that were last listed."""
    is_partly_booked: bool = False
    leaning: str = ""
    summary: str = ""
    """The constraints as they were last said back."""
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

    def keep(self, turn: Turn, is_a_prompt: bool = True) -> None:
        self.answered_at = turn.number if is_a_prompt else 0
        turn.memory.clear()
        turn.memory.update(self.model_dump(mode="json"))


def situation_of(turn: Turn) -> Situation:
    """From the stored form, since it is asked for on every message."""
    stored = turn.memory
    card = [stored["card"]] if stored.get("card") else []
    return Situation(
        today=turn.context.now.date(),
        stage=stored.get("stage", ""),
        is_active=turn.is_active,
        is_prompt=stored.get("answered_at") == turn.number - 1 and turn.is_active,
        awaits=stored.get("awaits", ""),
        options=tuple(option["name"] for option in stored.get("options", ())),
        venues=tuple(stop["name"] for stop in (*stored.get("accepted", ()), *card)),
        has_booked=bool(turn.habits.get(HAS_BOOKED)),
        catalogue=lambda: {venue.name: venue.segment for venue in venues_for(turn.context)},
    )
