"""Makes up for a role that the learned reader left out, gave twice, or gave against the conversation."""

import re
from dataclasses import replace

from assistant.language.reading import SURE, Part, Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.conversation.naming import INTERCHANGEABLE
from assistant.skills.navigation.reading.phrases import vocabulary as words
from assistant.skills.navigation.reading.phrases.edges import ASKED_FOR, folded
from assistant.skills.navigation.reading.phrases.whole import Phrase
from assistant.skills.navigation.reading.second_thoughts import places_of
from spaces.places import CONTAINERS, SpaceType
from spaces.resolver import KIND_WORDS, category_of

ROLES = ("from", "to", "via", "no", "right", "option")
# Below this a name without a role is more likely an end that was missed than one mentioned in passing.
PASSED_OVER = 0.85

_POINTS = re.compile(r"我?[这那哪][里儿边个间]?|(?:当前|我的)位置")
# In 大堂到星巴克 the first name is no destination, whatever becomes of the second.
_ONWARD = re.compile(
    rf" ?[到至](?![底哪不了得时达])(?P<goal>[^,]+?)(?=$|,|[要得]?(?:{words.WAY_QUESTION}|{words.HOW_LONG}))"
)
# Without one of these, whatever is said after a question for the start is the start.
_ASKS = re.compile(rf"[去往找回呢改换是]|终点|目的地|最近|{words.WAY_QUESTION}|哪|几楼|[a-z]{{2}}|[要想先]到")
# 离西门远吗 leaves out the destination that is known.
_HOW_FAR_FROM = re.compile(r"[那它]?(?:距离?|离)(?!我|.*(?:最近|近的))")
_COMPARED = re.compile(r"[, ]*(?:还是|或者?|就?是|[和跟与])[, ]*")
_APART = re.compile(rf"[远近距离隔]|之间|{words.HOW_LONG}")
_IS_LEFT = re.compile(r" ?(?:出发|过[去来]|进)")
_GOES = ("去", "到", "至", "到达")
_SETS_OUT = re.compile(r"[从我人离刚出进起]|现在|过[去来]|门口|这[边儿里]")
_LEAVES = re.compile(r"(?:(?<![别不])从|[我人现][^, ]{0,3}在) ?$")
_REFUSES = re.compile(r"(?<![是用要])[不别]想?[从走去] ?$")
_PERIODS = re.compile(r"第?\d{1,2}(?: ?[-~到至] ?\d{1,2})? ?(?:节|周(?![一二三四五六日天末]))")
_ROLE_OF_A_LONE_NAME = {
    "correct": "right",
    "choose": "option",
    "describe_place": "to",
    "service_desk": "to",
    "ask_about": "to",
    "arrived": "from",
    "lost": "from",
}


def with_names_parted(reading: Reading) -> Reading:
    """我在大堂，服务台怎么走 names both ends, even where there is a 大堂服务台."""
    text, parts = folded(reading.text), reading.of(*ROLES)
    if len(parts) != 1 or len(parts[0].spans) != 1:
        return reading
    [name] = parts[0].spans
    comma = text.find(",", name.start, name.end)
    if comma < 0 or not (_LEAVES.search(text, 0, name.start) and ASKED_FOR.match(text, name.end)):
        return reading
    halves = (replace(name, end=comma), replace(name, start=comma + 1))
    return replace(
        reading,
        spans=tuple(half for span in reading.spans for half in (halves if span == name else (span,))),
        parts=(replace(parts[0], spans=halves),),
    )


def parts_of(turn: Turn, reading: Reading) -> list[Part]:
    parts = [part for part in reading.of(*ROLES) if not _is_stray(part, reading)]
    if reading.intent == "choose" and not parts:
        return [replace(part, role="option") for part in reading.parts if part.role not in ROLES]
    return [each for part in parts for each in _split(turn, part, reading)]


def as_a_walk(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """With at most one start and one destination, where the roles allow of only one walk."""
    phrases = _as_ends(turn, phrases)
    names = [it for it in phrases if it.is_marked]
    has_both = {"from", "to"} <= {it.role for it in names} and len({it.words for it in names}) > 1
    text = folded(reading.text)
    is_onward = any(_ONWARD.match(text, it.end) for it in phrases)
    is_a_request = "from_there" in reading.flags or (_ASKS.search(text) and not _HOW_FAR_FROM.match(text))
    if memory.awaited(turn) == "from" and not (has_both or is_onward or is_a_request):
        return [replace(it, role="from") if it.role == "to" else it for it in phrases]
    phrases = _with_building(reading, phrases)
    return _with_both_ends(reading, _with_another_goal(text, phrases))


def _is_stray(part: Part, reading: Reading) -> bool:
    """这里, which a flag stands for, or a lone character beside a name or a need that is the real answer."""
    if (periods := _PERIODS.match(reading.text, part.start)) and part.end <= periods.end():
        return True
    if len(part.words) > 1 or part.spans or reading.text.endswith(("从", *_GOES), 0, part.start):
        return bool(_POINTS.fullmatch(part.words))
    has_a_wish = "step_free" in reading.flags or reading.flagged("need")
    has_a_name = any(
        it.spans or words.ends_like_a_name(it.words) for it in reading.of(part.role) if it != part
    )
    return bool(_POINTS.fullmatch(part.words) or has_a_wish or has_a_name)


def _split(turn: Turn, part: Part, reading: Reading) -> list[Part]:
    """我在钟楼 食堂怎么走 names both ends, though the reader may give them one role."""
    text, gap = folded(reading.text), part.spans[0].end if part.spans else part.end
    are_names = len(part.spans) == 2 and words.depth(text[part.start : gap]) == words.ROOM
    is_alone = reading.of(*ROLES) == [part]
    if gap == part.end or text[gap] not in (" ," if is_alone else " "):
        return [part]
    if part.role == "no":
        is_put_right = is_alone and reading.intent == "correct" and _are_two_places(turn, part, reading)
        return _halves(part, reading, "no", "right") if is_put_right else [part]
    is_asked_for = (are_names or text.endswith("我在", 0, part.start)) and ASKED_FOR.match(text, part.end)
    is_left = are_names and text[gap] == " " and text.endswith("在", 0, part.start)
    is_a_walk = is_alone and reading.intent == "navigate" and not memory.awaited(turn)
    if not (is_asked_for or is_left or (is_a_walk and _are_two_places(turn, part, reading))):
        return [part]
    is_reversed = _IS_LEFT.match(text, part.end) and not _LEAVES.search(text, 0, part.start)
    return _halves(part, reading, *(("to", "from") if is_reversed else ("from", "to")))


def _halves(part: Part, reading: Reading, first: str, second: str) -> list[Part]:
    gap = part.spans[0].end
    return [
        Part(first, reading.text[part.start : gap], part.start, gap, part.spans[:1]),
        Part(second, reading.text[gap + 1 : part.end], gap + 1, part.end, part.spans[1:]),
    ]


def _are_two_places(turn: Turn, part: Part, reading: Reading) -> bool:
    """西门 三教 103: each names a place, neither holds the other, and together they name none."""
    if len(part.spans) != 2:
        return False
    text, first = reading.text, part.spans[0]
    said = [text[part.start : first.end], text[first.end + 1 : part.end].strip()]
    # 305 教室 is one room, but nobody calls a room 厕所.
    is_any = category_of(said[1]) in INTERCHANGEABLE
    is_its_kind = said[1] in KIND_WORDS and not is_any
    if text[: part.start].rstrip().endswith((*_GOES, "往", "找", "回")) or is_its_kind:
        return False
    match, audiences = turn.context.snapshot.directory.names.match, turn.context.role.audiences
    whole, ends = match(part.words, audiences), [match(each, audiences) for each in said]
    if whole.places or whole.out_of_scope or any(not it.places or it.match_type == "fuzzy" for it in ends):
        return False
    (start, *other_starts), goals = (it.places for it in ends)
    if other_starts or start.type in CONTAINERS:
        return False
    holders = {start.space_id, start.building_id, start.floor_id, start.campus_id}
    is_clear = len(goals) == 1 or is_any or start.type == SpaceType.ENTRANCE
    return is_clear and holders.isdisjoint(it.space_id for it in goals)


def missed_parts(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Part]:
    loose = [phrase for phrase in phrases if not phrase.role]
    given = {phrase.role for phrase in phrases} - {"", "no"}
    if reading.intent in _ROLE_OF_A_LONE_NAME:
        roles = [] if given else [_ROLE_OF_A_LONE_NAME[reading.intent]]
    elif reading.intent != "navigate":
        is_unsure = reading.state == memory.OPTIONS and reading.detail_confidence < PASSED_OVER
        roles = ["option"] if is_unsure and reading.intent == "wait" and not given else []
    elif reading.flagged("need"):
        loose = [it for it in loose if it.words not in KIND_WORDS]  # 哪有厕所，憋不住了 starts at no toilet
        roles = [] if given or reading.detail_confidence >= PASSED_OVER else ["from"]
    elif given:
        loose = [it for it in loose if words.depth(folded(it.words)) != words.FLOOR]
        loose = [it for it in loose if not ("from" in given and _is_the_old_start(turn, reading, it))]
        is_a_start = "from" not in given and any(is_a_plain_start(folded(reading.text), it) for it in loose)
        is_misplaced = any(
            it.role not in given and _PERIODS.match(reading.text, it.start) for it in reading.of("to")
        )
        is_doubtful = len(loose) == 1 and (
            is_a_start or is_misplaced or reading.detail_confidence < PASSED_OVER
        )
        roles = [end for end in ("from", "to") if is_doubtful and end not in given]
    elif (
        reading.confidence < SURE
        and not memory.awaited(turn)
        and len(reading.text) > sum(len(it.words) for it in loose)
    ):
        roles = []
    elif len(loose) > 1:
        roles = [] if _are_compared(folded(reading.text), *loose[:2]) else ["from", "to"]
    else:
        roles = [memory.awaited(turn) or "to"]
    if roles and (refused := [it for it in loose if _REFUSES.search(folded(reading.text), 0, it.start)]):
        # A name that is turned down is no end, whichever is missing.
        loose = [*refused, *(it for it in loose if it not in refused)]
        roles = ["no"] * len(refused) + roles[-max(len(loose) - len(refused), 1) :]
    return [Part(role, it.words, it.start, it.end) for role, it in zip(roles, loose, strict=False)]


def _is_the_old_start(turn: Turn, reading: Reading, name: Phrase) -> bool:
    """In 南门不让进，改从西门 it is named to be given up, and is no destination."""
    if not turn.memory or folded(reading.text).endswith((*_GOES, "回"), 0, name.start):
        return False
    start = memory.Trip.recalled(turn).place(turn.context, "from")
    return start in places_of(turn, name)


def _with_another_goal(text: str, phrases: list[Phrase]) -> list[Phrase]:
    """Nobody walks from a place to itself: 从大堂到 302，不是从 302 到大堂."""
    ends = {it.role: it for it in phrases if it.role in ("from", "to")}
    if len(ends) != 2 or ends["from"].words != ends["to"].words:
        return phrases
    start = ends["from"]
    goal = next((it for it in phrases if text[start.end : it.start].strip() in _GOES), None)
    is_denied = text[: start.start].rstrip("从 ").endswith("不是")
    return [start, replace(goal, role="to")] if goal and not is_denied else phrases


def _as_ends(turn: Turn, phrases: list[Phrase]) -> list[Phrase]:
    """A walk has no option or correction, so such a name is the end that is missing."""
    roles = {phrase.role for phrase in phrases}
    spare = next((it for it in phrases if it.role in ("right", "option", "via")), None)
    if not spare or "to" in roles:
        return phrases
    is_the_start = memory.awaited(turn) == "from" and "from" not in roles and spare.role != "via"
    return [replace(it, role="from" if is_the_start else "to") if it is spare else it for it in phrases]


def _with_building(reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """In 改 309 了，还是三教 the building is the room's. Nothing says that the walk starts there."""
    if [it.role for it in phrases] != ["to", "from"] or reading.detail_confidence >= PASSED_OVER:
        return phrases
    room, building = phrases
    depths = [words.depth(folded(it.words)) for it in phrases]
    if depths != [words.ROOM, words.BUILDING] or _SETS_OUT.search(folded(reading.text), room.end):
        return phrases
    is_a_question = ASKED_FOR.search(folded(reading.text), building.end)
    return phrases if is_a_question else [replace(room, words=f"{building.words} {room.words}", shorter="")]


def is_a_plain_start(text: str, phrase: Phrase) -> bool:
    return bool(_LEAVES.search(text, 0, phrase.start)) or text[phrase.end :].lstrip().startswith(_GOES)


def _are_compared(text: str, first: Phrase, second: Phrase) -> bool:
    """南门还是西门都行 and 图书馆和健身房哪个关得晚 are no walk from one to the other."""
    return bool(_COMPARED.fullmatch(text, first.end, second.start)) and not _APART.search(text, second.end)


def _is_headed_for(text: str, phrase: Phrase) -> bool:
    """到东门, but not 到东门了."""
    is_reached = phrase.role == "from" and text.startswith("了", phrase.end)
    return text.endswith(_GOES, 0, phrase.start) and not is_reached


def _with_both_ends(reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """An end that is missed would leave the last walk's in its place."""
    ends = [phrase for phrase in phrases if phrase.role in ("from", "to")]
    names = [phrase for phrase in ends if phrase.is_marked]
    ends = names if len(names) > 1 else ends
    text = folded(reading.text)
    if (
        len(ends) == 2
        and ends[0].words == ends[1].words
        and not any(is_a_plain_start(text, it) for it in ends)
    ):
        return [replace(ends[1], role="to")] if "to" in (ends[0].role, ends[1].role) else phrases
    # 302 离大堂多远 reads either way, and 我在大堂 settles which.
    here = next((it for it in ends if it.role == "from" and _LEAVES.search(text, 0, it.start)), None)
    if here and len(ends) == 3 and len(away := [it for it in ends if it.words != here.words]) == 1:
        return [here, replace(away[0], role="to")]
    if len({phrase.role for phrase in ends}) != 1:
        return phrases
    first = ends[0]
    if onward := _ONWARD.match(text, first.end):
        start, end = onward.span("goal")
        unread = Phrase("to", start, end, False, reading.text[start:end].strip())
        goal = next((it for it in phrases if it.start == start), unread)
    elif len(names) == 2 and first.words != names[1].words and not _is_headed_for(text, first):
        # 我车停在 B2，我在讲堂 starts where the speaker is.
        first, goal = sorted(
            names,
            key=lambda it: (not text.endswith("我在", 0, it.start), not _LEAVES.search(text, 0, it.start)),
        )
    else:
        return phrases
    if _are_compared(text, first, goal):
        return phrases
    others = [it for it in phrases if it not in (first, goal)]
    return [replace(first, role="from"), replace(goal, role="to"), *others]
