"""What a conversation is in the middle of, kept as JSON between turns. It holds ids, never records."""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Literal

from assistant.language.consent import Deed
from assistant.skill_protocol import Turn
from assistant.skills.travel.conversation.state.draft import Draft, Field

_DRAFTS = ("draft", "change", "dropped")
_DAYS = ("departure_date", "return_date", "not_before", "former_departure", "former_return")

Act = Literal["submit", "modify", "cancel", "cancel_bookings"]
DEEDS: dict[Act, Deed] = {
    "submit": "submit",
    "modify": "modify",
    "cancel": "cancel",
    "cancel_bookings": "refund",
}
Step = Literal["summary", "conflict", "approved", "done"]


@dataclass(frozen=True)
class Question:
    """A request for a yes. It can be answered only by the message after `number`."""

    act: Act
    number: int
    step: Step = "summary"
    terms: str = ""
    """Everything that the user was shown. A yes counts only while it is all still true."""
    order_id: str = ""
    booking_ids: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)


@dataclass
class Memory:
    draft: Draft | None = None
    change: Draft | None = None
    """The order `changing` as it would become. An application waits behind it."""
    changing: str = ""
    dropped: Draft | None = None
    """The application that the last reply gave up, for 继续 to bring back."""
    asked: list[Field] = field(default_factory=list)
    question: Question | None = None
    postponed: dict[str, Any] | None = None
    """The call that waits for the user to say which order is meant."""
    queued: list[str] = field(default_factory=list)
    """Further requests of a message, in the user's words, that wait for its first to be settled."""
    listed: list[str] = field(default_factory=list)
    focus: str = ""
    last_tool: str = ""
    policy_city: str = ""
    """The city whose limits the last reply gave, for 那就申请去那边 to mean."""

    @classmethod
    def recalled(cls, turn: Turn) -> "Memory":
        stored = dict(turn.memory)
        stored |= {name: _draft(stored[name]) for name in _DRAFTS if stored.get(name)}
        if stored.get("question"):
            stored["question"] = Question(**stored["question"])
        return cls(**stored)

    def store(self, turn: Turn) -> None:
        drafts = {name: getattr(self, name) for name in _DRAFTS}
        turn.memory.update(asdict(self) | {name: as_json(each) for name, each in drafts.items() if each})

    @property
    def work(self) -> Draft | None:
        return self.change or self.draft

    def forget_change(self) -> None:
        self.change, self.changing, self.asked = None, "", []

    def act(self, turn: Turn) -> Act | None:
        """What a yes would be about, however long ago the question was asked."""
        question = self.question
        if question and (question.step != "done" or question.number + 1 == turn.number):
            return question.act
        return "modify" if self.change else "submit" if self.draft else None


def as_json(draft: Draft) -> dict[str, Any]:
    return {name: str(value) if isinstance(value, date) else value for name, value in asdict(draft).items()}


def _draft(stored: dict[str, Any]) -> Draft:
    days: dict[str, Any] = {
        name: date.fromisoformat(day) for name, day in stored.items() if day and name in _DAYS
    }
    return Draft(**(stored | days))
