"""Holds a model's calls to what the user said, so that it cannot name a place, or choose one, for them."""

import re
from typing import Any

from assistant.language.consent import position_in
from assistant.language.spans import Kind
from assistant.skill_protocol import ToolCall, Turn, Ungrounded
from assistant.skills.navigation.conversation.arguments import HERE, THERE, End
from assistant.skills.navigation.conversation.briefing import options_shown
from assistant.skills.navigation.reading.framing import reading_of, wishes
from assistant.skills.navigation.reading.own_words import kept_end, may_be_offered, own_phrase
from assistant.skills.navigation.reading.phrases.edges import folded, is_talk
from assistant.skills.navigation.reading.phrases.vocabulary import GOES_BACK, WAY_QUESTION
from assistant.skills.navigation.reading.phrases.whole import Phrase
from assistant.skills.navigation.reading.said import Said
from spaces.resolver import KIND_WORDS, normalise
from spaces.resolving import MAX_QUERY_LENGTH

_ENDS: dict[str, End] = {"origin": "from", "destination": "to"}
_WANTED_PLACES = (*_ENDS, "right", "words")
_PLACE_ARGUMENTS = (*_WANTED_PLACES, "wrong", "place", "near", "query")

_SAYS_NEAR = re.compile(r"近|near|close")
_SPEAKS_OF_STEPS = re.compile(
    r"梯|台阶|无障碍|轮椅|[能可]以?[走爬]|普通|正常|stair|step|lift|elevator|wheelchair"
)
_DOUBTS = re.compile(r"不(?!错|就是)|没(?!错|问题|毛病)|[别否吗]|(?<![没不])错|\bno|n't|wrong")
# A clause that ends in 不要, or what follows a 不: the 第一个 of 不要第一个，要第二个.
_REFUSED = re.compile(
    r"[^,]*不[要对行是]了?(?=$|,)|(?:不(?!错)|别(?!的))[是要想去选用]*(?:(?![是要选就])[^,])*|\bnot\b[^,]*"
)
_DENIED = re.compile(
    r"(?:(?<!是)不是|[不别][想要]?[去在从])[要想]?[去到从在]? ?$|\bnot (?:to |from )?(?:the )?$"
)
_TAKEN_BACK = re.compile(r"[, 哦啊呃]*(?:不对|说错了),? ?[是去]")
_LEADS = {
    "from": re.compile(r"从 ?$|(?<!far )\bfrom (?:the )?$"),
    "to": re.compile(r"(?:去|从[^,]+到) ?$|\b(?:get|go|me|way) to (?:the )?$"),
}
_ASKS_THE_WAY = re.compile(rf" ?(?:(?:怎么)?(?:{WAY_QUESTION}))?\W*")


def grounded(turn: Turn, call: ToolCall) -> ToolCall:
    said, text = Said.of(turn, reading_of(turn)), folded(turn.text)
    phrases: dict[str, Phrase] = {}
    arguments = _in_own_words(turn, said, call, phrases)
    for name in phrases.keys() & _WANTED_PLACES:
        _check_use(text, name, phrases[name], is_alone=len(phrases) == 1)
    if call.tool != "resolve_space":
        _check_plain_walk(text, said, call.tool, phrases)
    if arguments.get("nearest") and not _SAYS_NEAR.search(_REFUSED.sub(",", text)):
        del arguments["nearest"]
    if call.tool == "choose":
        _check_choice(turn, said, arguments)
    if call.tool in ("navigate", "show_details", "go_back"):
        _check_no_end_is_left_out(text, said, phrases)
    if call.tool in ("navigate", "choose", "go_back"):
        arguments["step_free"] = _step_free(
            text, wishes(said.reading)["step_free"], arguments.get("step_free")
        )
    if call.tool == "navigate":
        _fill_in(said, arguments, phrases)
    return ToolCall(call.tool, arguments)


def _in_own_words(turn: Turn, said: Said, call: ToolCall, phrases: dict[str, Phrase]) -> dict[str, Any]:
    """The call's arguments. A destination that was inferred is marked, so that the user is asked."""
    arguments = dict(call.arguments)
    for name in _PLACE_ARGUMENTS:
        words = arguments.get(name, "").strip()
        if len(words) > MAX_QUERY_LENGTH:
            raise Ungrounded(f"{name} is too long")
        if words in ("", HERE, THERE):
            continue
        is_a_goal = (call.tool, name) == ("navigate", "destination")
        if (own := _own_words(turn, said, name, words, phrases)) is not None:
            arguments[name] = own
        elif is_a_goal and may_be_offered(turn, said, words, phrases.get("origin")):
            arguments |= {name: words, "is_inferred": True}
        else:
            raise Ungrounded(f"{name} is not the user's whole words")
    return arguments


def _own_words(turn: Turn, said: Said, name: str, words: str, phrases: dict[str, Phrase]) -> str | None:
    """Adds the phrase that it finds to `phrases`."""
    if phrase := own_phrase(turn, said, words, list(phrases.values())):
        phrases[name] = phrase
        return phrase.words
    if normalise(words) not in normalise(turn.text):
        if name in _ENDS and (kept := kept_end(turn, _ENDS[name], words)) is not None:
            return kept
        # 他们电话多少 and 不是那儿 point at an end that the user gave earlier.
        if name in ("near", "place", "wrong") and any(
            kept_end(turn, end, words) == "" for end in _ENDS.values()
        ):
            return words
        # 想方便一下 asks for a kind of place, and names none.
        if name == "destination" and normalise(words) in KIND_WORDS:
            return words
    return None


def _check_use(text: str, name: str, phrase: Phrase, *, is_alone: bool) -> None:
    """不去 302 and 从大堂 mean what they say, whatever else is in the sentence."""
    if _DENIED.search(text, 0, phrase.start) or _TAKEN_BACK.match(text, phrase.end):
        raise Ungrounded("the user took that place back")
    is_a_start = name == "destination" and _LEADS["from"].search(text, 0, phrase.start)
    is_a_goal = name == "origin" and is_alone and _LEADS["to"].search(text, 0, phrase.start)
    if (is_a_start or is_a_goal) and not GOES_BACK.search(text):
        raise Ungrounded("the ends are swapped")


def _check_plain_walk(text: str, said: Said, tool: str, phrases: dict[str, Phrase]) -> None:
    """A message that is no more than 大堂到 302 怎么走 has one meaning."""
    names = sorted((it for it in said.phrases if it.is_marked), key=lambda it: it.start)
    if len(names) != 2:
        return
    start, goal = names
    before, between, after = text[: start.start], text[start.end : goal.start], text[goal.end :]
    if between.strip() in ("到", "去") and is_talk(before) and _ASKS_THE_WAY.fullmatch(after):
        given = [phrases[name].start for name in _ENDS if name in phrases]
        if tool != "navigate" or given not in ([start.start, goal.start], [start.start], [goal.start]):
            raise Ungrounded("the message plainly asks for another walk")


def _check_no_end_is_left_out(text: str, said: Said, phrases: dict[str, Phrase]) -> None:
    """An end left to memory, while the message names a new one, would give a route to the old one."""
    for name, end in _ENDS.items():
        named = None if name in phrases else said.phrase(end)
        if named and not _is_used(named, phrases) and _LEADS[end].search(text, 0, named.start):
            raise Ungrounded("an end that the user named is left out")


def _is_used(named: Phrase, phrases: dict[str, Phrase]) -> bool:
    return any(it.start < named.end and named.start < it.end for it in phrases.values())


def _check_choice(turn: Turn, said: Said, arguments: dict[str, Any]) -> None:
    text, number = folded(turn.text), arguments.get("number")
    if arguments.get("words") or arguments.get("nearest"):
        return
    labels = [normalise(label) for label in options_shown(turn)]
    if number is None or (number == 1 and len(labels) == 1):
        if _DOUBTS.search(text):
            raise Ungrounded("the user did not say yes")
        return
    affirmed = _REFUSED.sub(lambda refused: "," * len(refused[0]), text)
    numbers = {
        span.value for span in said.reading.spans if span.kind == Kind.NUMBER and affirmed[span.start] != ","
    }
    numbers |= {position_in(clause) for clause in affirmed.split(",")}
    numbers |= {len(labels)} if -1 in numbers else set()
    key = normalise(affirmed)
    pairs = {key[at : at + 2] for at in range(len(key) - 1)} | set(key) & set("东西南北")
    telling = [pair for pair in pairs if sum(pair in label for label in labels) == 1]
    numbers |= {at for at, label in enumerate(labels, 1) if any(pair in label for pair in telling)}
    if number not in numbers:
        raise Ungrounded("the user did not point at that option")


def _step_free(text: str, read: bool | None, given: bool | None) -> bool | None:
    """Models fill in `false` for what was not said, which would send a wheelchair to the stairs."""
    if given is None or read:
        return read
    return given if given or read is False or _SPEAKS_OF_STEPS.search(text) else None


def _fill_in(said: Said, arguments: dict[str, Any], phrases: dict[str, Phrase]) -> None:
    """What the model left out, and the reader is sure of."""
    reading = said.reading
    if "from_here" in reading.flags and not arguments.get("origin"):
        arguments["origin"] = HERE
    if not reading.is_sure or reading.intent != "navigate":
        return
    for name, end in _ENDS.items():
        if not arguments.get(name) and (named := said.phrase(end)) and not _is_used(named, phrases):
            arguments[name] = named.words
    arguments["also_asked"] = wishes(reading)["also_asked"] or arguments.get("also_asked", ())
