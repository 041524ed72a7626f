"""A user's message while it is being answered, by the rules or by a model."""

import logging
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property

from assistant.language.reading import Reading
from assistant.models import Conversation
from assistant.skill_protocol import Answer, Events, PlanInHand, Skill, ToolCall, Turn
from assistant.skill_registry import speaking_skills
from assistant.turns.geometry import Geometry
from assistant.turns.turn_writes import TurnWrites
from assistant.turns.understanding import understand
from spaces.context import Context

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handling:
    """A skill's answer, and the turn that holds the state to store with it."""

    skill: Skill
    turn: Turn
    answer: Answer


@dataclass(frozen=True)
class Message:
    context: Context
    conversation: Conversation
    text: str
    events: Events
    writes: TurnWrites = field(default_factory=TurnWrites)
    geometry: Geometry | None = None
    plan_meant: PlanInHand | None = None
    """The one that the message names, if the talk has moved on from it."""

    @property
    def last_skill(self) -> str:
        """The one that the message answers."""
        return self.plan_meant.skill if self.plan_meant else self.conversation.active_skill

    @cached_property
    def skills(self) -> list[Skill]:
        return speaking_skills(self.context.role)

    @cached_property
    def reading(self) -> Reading:
        waiting = [state for state in self.states.values() if state not in ("", self.state)]
        return understand(self.context, self.text, self.state, waiting)

    def plans_in_hand(self) -> list[PlanInHand]:
        return [
            plan
            for skill in self.skills
            if skill.plans_in_hand and self.conversation.memory.get(skill.name)
            for plan in skill.plans_in_hand(self._unread(skill))
        ]

    @cached_property
    def states(self) -> dict[str, str]:
        """By skill. One that has never spoken has nothing under way."""
        spoken = [skill for skill in self.skills if skill.name in self.conversation.memory]
        return {skill.name: skill.state(self._unread(skill)) for skill in spoken if skill.state}

    @property
    def state(self) -> str:
        """That of the skill that spoke last."""
        return self.states.get(self.last_skill, "")

    def turn_for(self, skill: Skill) -> Turn:
        """To read from. It shares the stored state, which reading does not change."""
        turn = self._unread(skill)
        turn.reading, turn.consent = self.reading, self.reading.consent
        return turn

    def _unread(self, skill: Skill) -> Turn:
        taken_up = self.plan_meant.memory if self.plan_meant and self.plan_meant.skill == skill.name else None
        return Turn(
            self.context,
            self.text,
            memory=taken_up or self.conversation.memory.get(skill.name, {}),
            habits=self.conversation.habits.get(skill.name, {}),
            is_active=self.last_skill == skill.name,
            events=self.events,
            number=self.conversation.turn_count + 1,
            writes=self.writes,
            geometry=self.geometry,
        )

    def _for_a_tool(self, skill: Skill) -> Turn:
        """On a copy of the stored state, so that an attempt which is given up leaves nothing behind."""
        turn = self._unread(skill)
        turn.text = "" if skill.state else self.text
        turn.memory, turn.habits = (deepcopy(it) if it else {} for it in (turn.memory, turn.habits))
        return turn

    def handle(self, skill: Skill, call: ToolCall) -> Handling:
        turn = self._for_a_tool(skill)
        try:
            turn.consent = self.reading.consent
            return Handling(skill, turn, skill.tools[call.tool](turn, **call.arguments))
        except Exception:
            logger.exception("The %s skill's tool %s failed", skill.name, call.tool)
            self.writes.discard()
            return self.give_up(skill)

    def give_up(self, skill: Skill) -> Handling:
        turn = self._for_a_tool(skill)
        return Handling(skill, turn, skill.unavailable(turn))
