"""The start that a message gives, when its destination is no name."""

from assistant.language.reading import Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.conversation.arguments import HERE, THERE
from assistant.skills.navigation.reading.phrases.edges import folded
from assistant.skills.navigation.reading.role_repairs import is_a_plain_start
from assistant.skills.navigation.reading.said import Said


def origin_of(turn: Turn, reading: Reading) -> str:
    said, text = Said.of(turn, reading), folded(reading.text)
    plain = (
        it.words for it in said.phrases if it.is_marked and it.role != "no" and is_a_plain_start(text, it)
    )
    if origin := said.words("from") or next(plain, ""):
        return origin
    if "from_there" in reading.flags and memory.has_route(turn):
        return THERE
    return HERE if "from_here" in reading.flags else ""
