"""One answer of the skill in the making: the turn, its memory, and the `state` that goes with the reply."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation.state.draft import Draft
from assistant.skills.travel.conversation.state.memory import Memory, as_json
from assistant.skills.travel.conversation.wording import Voice
from assistant.skills.travel.models import Order
from assistant.skills.travel.records.conflicts import Conflict
from assistant.skills.travel.records.statuses import OrderStatus
from assistant.skills.travel.records.trip import TRIP_FIELDS, Trip


class Exchange:
    def __init__(self, turn: Turn, tool: str) -> None:
        self.turn, self.context = turn, turn.context
        self.today: date = turn.context.now.date()
        self.voice = Voice(self.today)
        self.memory = memory = Memory.recalled(turn)
        # Whatever this turn does, the last turn's questions are no longer open after it.
        self.question, self.postponed = memory.question, memory.postponed
        memory.question, memory.postponed, memory.last_tool = None, None, tool
        self.policy_city, memory.policy_city = memory.policy_city, ""
        self.dropped, memory.dropped = memory.dropped, None
        self.draft_before = memory.draft
        """As the last reply showed it, so that the next can mark what has changed."""

    def answer(
        self,
        outcome: str,
        *paragraphs: str,
        order: Order | None = None,
        trip: Trip | None = None,
        conflicts: Sequence[Conflict] = (),
        answers: Sequence[str] = (),
    ) -> Answer:
        """`answers` are what the user might say next, for a client to offer as buttons."""
        if order:
            self.memory.focus = order.pk
        self.memory.store(self.turn)
        draft = as_json(draft_of(trip) if trip else self.memory.work or Draft())
        state = {
            "draft": {name: draft[name] for name in TRIP_FIELDS},
            "order": {"order_id": order.pk, "status": str(order.status)} if order else None,
            "conflicts": [
                {"type": str(each.type), "severity": str(each.severity), "order_id": each.order_id}
                for each in conflicts
            ],
            "answers": list(answers or self._next_steps(order)),
        }
        return Answer(outcome, "\n\n".join(filter(None, paragraphs)), state)

    def aside(
        self, outcome: str, *paragraphs: str, order: Order | None = None, answers: Sequence[str] = ()
    ) -> Answer:
        """An answer that leaves a draft waiting, and says so."""
        answers = self.voice.ways_on() if self.memory.work else answers
        return self.answer(outcome, *paragraphs, self.reminder(), order=order, answers=answers)

    def _next_steps(self, order: Order | None) -> list[str]:
        if self.memory.work:
            return self.voice.ways_on()
        return self.voice.next_steps(is_pending=order is not None and order.status == OrderStatus.SUBMITTED)

    def reminder(self) -> str:
        return self.voice.reminder(self.memory.changing) if self.memory.work else ""


def draft_of(trip: Trip) -> Draft:
    return Draft(**asdict(trip))
