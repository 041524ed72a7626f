"""One turn of the skill: its memory, and the reply as it is put together."""

from collections.abc import Iterable, Sequence

from assistant.skill_protocol import Answer, Turn
from assistant.skills.outing.conversation.state import answer_state
from assistant.skills.outing.conversation.state.memory import Memory
from assistant.skills.outing.conversation.wording import adjustments, cautions
from assistant.skills.outing.models import Booking
from assistant.skills.outing.planning.results import Adjustment

_SHOW_VENUES = ("card", "details", "plan_ready", "booked", "partly_booked")


class Exchange:
    def __init__(self, turn: Turn, recommended: str = "") -> None:
        self.turn, self.context = turn, turn.context
        self.memory = Memory.recalled(turn)
        self.is_an_answer = turn.is_active and self.memory.answered_at == turn.number - 1
        """Whether the last reply was this skill's, and asked for a yes."""
        self.asked, self.proposed = "", None
        # A question about what is booked stands for one turn, or a later 好的 would answer it.
        if self.memory.awaits in ("which", "cancel", "swap"):
            self.asked = self.memory.awaits if self.is_an_answer else ""
            if self.memory.awaits == "swap":
                self.proposed, self.memory.card = self.memory.card if self.asked else None, None
            self.memory.awaits = ""
        self.recommended = recommended
        """The venue that a model asks for on the next card."""
        self.is_a_prompt = True
        """Whether a bare yes in the next message answers this reply."""
        # Nothing but the model's failure is healed before a tool runs.
        has_failed = any(event["type"] == "self_heal" for event in turn.events.log)
        self._paragraphs = [f"> {adjustments.MODEL_FAILED}"] * has_failed

    @property
    def agrees_to_book(self) -> bool:
        """Not 就这个, which accepts cards and may be said once too often."""
        consent = self.turn.consent
        is_agreed = "book" in consent.agrees_to or (self.asked == "swap" and consent.says_to_exchange)
        is_a_yes = is_agreed and "accept" not in consent.asks_for
        is_asked = self.is_an_answer and self.asked in ("", "swap")
        # After another skill's reply, 订吧 may be about what that one said.
        is_asked_for = "book" in consent.asks_for and (self.turn.is_active or consent.names_the_plan)
        return is_asked_for or (is_a_yes and is_asked)

    def say(self, *paragraphs: str) -> None:
        self._paragraphs += filter(None, paragraphs)

    def is_news(self, text: str) -> bool:
        """True once in a plan."""
        if text in self.memory.told:
            return False
        self.memory.told.append(text)
        return True

    def heal(self, reason: str, trouble: str, remedy: str) -> None:
        self.turn.emit("self_heal", trouble, reason=reason)
        self.turn.emit("self_heal_ok", remedy, reason=reason)
        self.say(adjustments.in_reply(trouble, remedy))

    def report(self, changes: Iterable[Adjustment]) -> None:
        for change in changes:
            self.heal(*adjustments.told(change))

    def answer(
        self,
        outcome: str,
        *paragraphs: str,
        actions: Sequence[str] = (),
        choices: Sequence[str] = (),
        booked: Sequence[Booking] | None = None,
    ) -> Answer:
        memory = self.memory
        if outcome in _SHOW_VENUES and memory.stage and booked != []:
            # Above the card, since a phone's buttons cover the end of a long reply.
            self.say(cautions.unchecked(memory.request))
        self.say(*paragraphs)
        constraints = answer_state.of_request(self.context, memory.request)
        party = constraints["party_size"]
        card = memory.card if booked is None or memory.awaits == "swap" else None
        if booked is None:
            stops = [answer_state.of_stop(stop, party) for stop in memory.accepted]
        else:
            stops = [answer_state.of_stop(each, each.party) for each in booked]
        shown = answer_state.state_of(constraints, answer_state.of_stop(card, party) if card else None, stops)
        memory.keep(self.turn, self.is_a_prompt)
        extras = {"actions": list(actions), "choices": list(choices)}
        return Answer(outcome, "\n\n".join(self._paragraphs), shown | extras)
