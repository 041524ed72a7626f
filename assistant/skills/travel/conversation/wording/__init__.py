"""Everything that the skill says. Stored text and users' words pass through `plain`."""

from assistant.skills.travel.conversation.wording.asking import Asking
from assistant.skills.travel.conversation.wording.booked import Booked
from assistant.skills.travel.conversation.wording.filling import Filling
from assistant.skills.travel.conversation.wording.for_a_model import briefing
from assistant.skills.travel.conversation.wording.records import Records
from assistant.skills.travel.conversation.wording.scope import Scope

__all__ = ["Voice", "briefing"]


class Voice(Scope, Filling, Asking, Records, Booked):
    pass
