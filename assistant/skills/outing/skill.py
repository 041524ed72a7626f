"""Outings in conversation. See docs/start/outing-skill.md."""

from assistant.skill_protocol import Skill
from assistant.skills.outing.conversation import model_context, tools
from assistant.skills.outing.conversation.dispatch import calls
from assistant.skills.outing.conversation.dispatch.grounding import grounded
from assistant.skills.outing.conversation.state.memory import state_of
from assistant.skills.outing.conversation.state.plans_in_hand import plans_in_hand
from assistant.skills.outing.conversation.wording import buttons
from assistant.skills.outing.conversation.wording.questions import INTRODUCTION
from assistant.skills.outing.records.catalogue import shows_hidden_venue
from spaces.translation import gettext_noop

SKILL = Skill(
    name=calls.NAME,
    title=gettext_noop("游玩规划"),
    read=calls.read,
    state=state_of,
    plans_in_hand=plans_in_hand,
    mark=calls.mark,
    example=buttons.EXAMPLES[0],
    follow_ups=tools.FOLLOW_UPS,
    tools=tools.TOOLS,
    lookups={"outing_candidates": model_context.outing_candidates},
    ground=grounded,
    describe=model_context.describe,
    introduce=lambda context: INTRODUCTION,
    unavailable=tools.unavailable,
    shows_hidden=shows_hidden_venue,
)
