"""Walking directions on campus. See docs/start/navigation-skill.md."""

from assistant.skill_protocol import Skill
from assistant.skills.navigation.conversation import briefing, memory, tools
from assistant.skills.navigation.purposes import framing
from assistant.skills.navigation.purposes.grounding import grounded
from assistant.skills.navigation.purposes.tools import ask_about, find_service, next_class
from assistant.skills.navigation.reading.marking import mark
from assistant.skills.navigation.replies.buttons import NEAREST_TOILET, own_examples
from assistant.skills.navigation.replies.wording import Voice

SKILL = Skill(
    name="navigation",
    title="校园指路",
    read=framing.read,
    tools=tools.TOOLS | {tool.__name__: tool for tool in (next_class, find_service, ask_about)},
    lookups={"resolve_space": briefing.resolve_space},
    ground=grounded,
    describe=briefing.describe,
    introduce=lambda context: Voice(context).introduction(),
    unavailable=tools.unavailable,
    state=memory.state,
    mark=mark,
    follow_ups=("go_back", "correct", "choose", "more_options", "show_details", "remark"),
    example=NEAREST_TOILET,
    own_examples=own_examples,
    speaks_english=True,
)
