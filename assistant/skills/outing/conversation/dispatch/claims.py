"""The messages that are this skill's by what is on show, whatever the network makes of them."""

import re
from dataclasses import replace

from assistant.language.consent import CONDITION
from assistant.language.reading import COMMON, Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import NUMBER
from assistant.skill_protocol import Turn
from assistant.skills.outing.conversation.reader.repairs import ANY_RESTAURANT
from assistant.skills.outing.conversation.state.memory import HAS_BOOKED, Memory, is_planning
from assistant.skills.outing.conversation.wording import buttons
from assistant.skills.outing.planning.values import EAT

NAME = "outing"
LONGEST_START = 16
QUESTION = re.compile("[吗?？啥咋几哪]|什么|怎么|多少")
_STOP = re.compile(rf"(?:第 ?{NUMBER} ?|最后一|[头下]一)站")
_MOVES_THE_START = re.compile("集合地?点[改换挪定][到成在为]?$")
_MEAL = re.compile("[午晚]饭|吃饭的|那家")
_GIVES_UP = re.compile("不去?玩了|(?:娃|孩子|玩|出游)的就?算了")
_GOES_AFTER_ALL = re.compile("继续|(?:算了|[那我们想了,， ])*(?:还是[要想]?|又想)去玩?[了吧]?")
_BOOKS_A_TABLE = re.compile(f"[订定约](?:一?[个家间下])?{ANY_RESTAURANT}")


def claimed(turn: Turn, reading: Reading) -> Reading | None:
    """A button, a venue's name or the start that was asked for is ours, and so is the way to a stop."""
    said = turn.text.strip(" 。.！!")
    sure = replace(reading, skill=NAME, confidence=1.0, detail_confidence=1.0)
    is_open = turn.is_active or (turn.memory.get("stage") and said in buttons.ALWAYS_OURS)
    is_the_command = said == buttons.COMMAND and turn.habits.get(HAS_BOOKED) and "trip" not in reading.state
    if said in buttons.INTENTS and (is_open or is_the_command):
        intent, *flags = buttons.INTENTS[said].split()
        return replace(sure, intent=intent, parts=(), flags=frozenset(flags))
    if turn.is_active and said.startswith(buttons.ONLY):
        return replace(sure, intent="cancel_outing")
    if turn.is_active and reading.spans and said == buttons.swap(str(reading.spans[0].value)):
        return replace(sure, intent="swap_stop", parts=(), flags=frozenset())
    if wish := _as_a_change_of_mind(turn, sure, said) or _as_a_wish_to_book(sure):
        return wish
    if turn.is_active and is_planning(turn) and (start := _as_a_start(sure, reading.is_sure)):
        return start
    if turn.memory.get("stage") in ("card", "ready", "booked") and (way := _as_the_way_to_a_stop(turn, sure)):
        return way
    if turn.is_active and turn.memory.get("awaits") == "start" and len(said) <= LONGEST_START:
        match = turn.context.snapshot.directory.names.match(said, turn.context.role.audiences)
        is_an_answer = (
            reading.skill == COMMON
            and reading.intent != "off_topic"
            and not (said.isdigit() and len(said) > 1)
        )
        is_in_a_sentence = (
            any(part.words != said for part in reading.of("from")) and match.match_type == "fuzzy"
        )
        if (match.places or match.out_of_scope) and not (is_an_answer or is_in_a_sentence):
            return replace(sure, intent="give_start")
    return None


def _as_a_change_of_mind(turn: Turn, reading: Reading, said: str) -> Reading | None:
    """继续 and 还是去吧 take a draft up again, and 周六不玩了，娃要上课 gives one up."""
    if not turn.is_active or QUESTION.search(said) or CONDITION.search(said):
        return None
    goes_on = said == "继续" and is_planning(turn)
    if goes_on or (turn.memory.get("given_up") and _GOES_AFTER_ALL.fullmatch(said)):
        return replace(reading, intent="show_outing", parts=(), flags=frozenset())
    is_unread = reading.intent == "plan_outing" and not (reading.parts or reading.flags)
    return replace(reading, intent="drop") if is_unread and _GIVES_UP.search(said) else None


def _as_a_wish_to_book(reading: Reading) -> Reading | None:
    """The network sees a blank for the name, so it takes 帮我订个餐厅 for the booking of a room."""
    kinds = {span.kind for span in reading.spans}
    wish = replace(reading, intent="plan_outing", parts=tuple(p for p in reading.parts if p.role != "to"))
    if reading.topic == "booking" and Kind.VENUE in kinds:
        return wish
    is_declined = reading.topic in ("booking", "buying") and Kind.CITY not in kinds
    is_a_table = is_declined and _BOOKS_A_TABLE.search(reading.text)
    return replace(wish, flags=reading.flags | {"meal_only"}) if is_a_table else None


def _as_a_start(reading: Reading, is_sure: bool) -> Reading | None:
    """No walk is under way that a start could begin or a correction could mend."""
    roles = {part.role for part in reading.parts} - {"no"}
    if reading.flags or reading.intent not in ("navigate", "correct"):
        return None
    # 东门修路，改西门 takes one place back, and the plan has no other place than its start.
    is_replaced = roles == {"to"} and reading.spans_of("no", Kind.PLACE) and not QUESTION.search(reading.text)
    if roles == {"from"} or is_replaced or (reading.intent == "correct" and roles == {"right"}):
        return replace(reading, intent="plan_outing")
    places = [s for role in roles for s in reading.spans_of(role, Kind.PLACE) if s.value]
    # A campus may have places called 集合点, and then the network sees a walk between two places.
    meant = [span for span in places if _MOVES_THE_START.search(reading.text, 0, span.start)]
    if not meant and reading.state == "outing_asked_start" and not is_sure:
        # An answer to 从哪里出发 may weigh several places, and the last one stands.
        meant = reading.spans_of("from", Kind.PLACE) or places
    if not meant or QUESTION.search(reading.text):
        return None
    last = max(meant, key=lambda span: span.start)
    start = Part("from", reading.text[last.start : last.end], last.start, last.end, (last,))
    return replace(reading, intent="plan_outing", parts=(start,))


def _as_the_way_to_a_stop(turn: Turn, reading: Reading) -> Reading | None:
    """从西门去第一站 names no destination that navigation could find."""
    if _is_of_the_restaurant(turn, reading):
        stop = Part("stop", ANY_RESTAURANT, at := reading.text.find(ANY_RESTAURANT), at + len(ANY_RESTAURANT))
        return replace(reading, intent="show_stop_details", parts=(*reading.of("from"), stop))
    if reading.intent not in ("navigate", "next_class"):
        return None
    is_a_walk = reading.intent == "navigate" and turn.is_active
    named = [*_STOP.finditer(reading.text)] or [*_MEAL.finditer(reading.text if is_a_walk else "")][:1]
    # Only a start may stand beside the stop. Any other place is navigation's.
    starts = [p for p in reading.of("from") if len(named) == 1 and p.end <= named[0].start()]
    places = {span for span in reading.spans if span.kind in (Kind.PLACE, Kind.VENUE)}
    if places - {span for part in starts for span in part.spans} or re.search("课|公交|地铁", turn.text):
        return None
    if named:
        stop = Part("stop", named[-1][0], *named[-1].span())
        return replace(reading, intent="show_stop_details", parts=(*starts, stop), flags=frozenset())
    return None


def _is_of_the_restaurant(turn: Turn, reading: Reading) -> bool:
    """Straight after a reply with a meal in it, 餐厅在哪 does not ask for the campus's canteens."""
    is_asked = reading.intent in ("navigate", "ask_about") and turn.is_active and not reading.flags
    if not is_asked or [part.words for part in reading.of("to")] != [ANY_RESTAURANT]:
        return False
    memory = Memory.recalled(turn)
    return any(stop and stop.segment == EAT for stop in (memory.card, *memory.accepted))
