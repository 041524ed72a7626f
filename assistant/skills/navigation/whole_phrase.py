"""What the user said for a place goes whole to the resolver: 丹枫 1 号楼 is never cut down to 1 号楼.

Words that touch a name belong to it, unless they are known to be words of the sentence. So a wording that
is missing here costs a "not found", and never a route to another place. This holds whatever made the call:
`mentions` widens the names before a reader sees them, and `with_whole_phrases` checks the call after it.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from assistant.skills.navigation.reader import HERE, THERE
from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.sentence import Sentence
from assistant.skills.navigation.reader.unknown_words import is_coined, name_at
from spaces.resolver import Mention, normalise

Span = tuple[int, int]

PLACE_ARGUMENTS = ("origin", "destination", "right", "words", "place")
LONGEST_QUALIFIER = 16
_LONGEST_WORD = 10

_MOTION = "从到去往至"
_TALK = (
    rf"{words.FILLER}|{words.NEAREST}|{words.TRANSPORT}|{words.ERRAND}|{words.CHANGE}|{words.CORRECTION}"
    r"|怎么样?|如何|出发|步行|导航|哪[里儿]?|[这那][里儿边间栋家]?|学校|校[园内]|隔壁|参观|[起终]点|目的地|位置|地址"
    r"|(?:\d+|[一二两三四五六七八九十]+) ?(?:点半?|分钟?|个?人|个)|\d+:\d+|[\W_丶]"
)
_BEFORE = re.compile(
    rf"(?:{_TALK}|[{_MOTION}在回找我你您咱俺们要请帮给把带说叫跟与或离距有看逛出过查搜问了个趟用借订停坐乘走搁打奔赴"
    r"就再还不没吗选完刚才已先亲课哥姐]|已经|地点|目标|清楚|[抵到直]达|[位处]于|[改换设定][为成]|[不就还但也那]是|记得|告知|预[约定]|定位|求助|靠近|途经|离开"
    r"|[绕避]开|进入|所在|楼[上下]|出发地|老师|同学|学[长姐]|(?:周|星期)[一二三四五六日天]|[a-z]{3}|\b(?:to|qu|go|at|in|is))$"
)
# These are words of the sentence too, but 求是 and 致和 are names.
_MAY_BE_TALK = re.compile(r"(?<!求)是|求(?!是)|[想和为进来上下对由自向朝经得]")
_ONLY_TALK = re.compile(rf"(?:{_MAY_BE_TALK.pattern}|[能会该可好也都又便并而但让得须需肯敢])*")
_AFTER = re.compile(
    rf"{_TALK}|{words.WAY_QUESTION}|{words.WHERE}|{words.HOW_LONG}|[上下][楼车]|[正大]?门口|[正大]门|[出入]口|电梯[口厅间]"
    rf"|教室|房间|车位|全程|对面|[里外]面|之间|[以之]后|[{_MOTION}在回找我你您要想是有了吗么不没就再离距和跟与或给走过咋该"
    r"听看开做取拿交等见送借还坐乘买吃喝用]|[a-z]{3}|(?:to|qu|go|at|in|is)\b"
)
_ENDS_A_NAME = re.compile(
    rf"(?:{words.PLACE_ENDING}|{words.WEAK_ENDING}|[区座幢期号门路街池像]|[a-z\d]|^[东西南北])$"
)
_BRACKET = re.compile(r" ?\((\w{1,8})\)")
_WORD = re.compile(rf"(?:(?!{_AFTER.pattern})[^的]){{1,{_LONGEST_WORD}}}")
_TAIL = re.compile(rf" ?\(?{_WORD.pattern}")
_CUE = re.compile(f"[{_MOTION}在]")
_WAY = re.compile(words.WAY_QUESTION)
_LED_TO = re.compile(rf"(?:[{_MOTION}]|导航|[我现]在|[起终]点[是为:]?) ?$")
_ASKED_ABOUT = re.compile(rf" ?(?:(?P<where>{words.WHERE})|(?P<onward>[到去]|出发)|{words.WAY_QUESTION})")


def widened(text: str, mentions: Sequence[Mention], may_mean_a_place: Callable[[str], bool]) -> list[Mention]:
    """Each name with its qualifiers, if the sentence or the campus shows that the whole means a place."""
    folded, whole = Sentence.of(text).text, list(mentions)
    for index in range(len(whole) - 1, 0, -1):
        if _are_one(folded, whole[index - 1], whole[index]):
            whole[index - 1 : index + 1] = [Mention(whole[index - 1].start, whole[index].end, known=False)]
    for index, mention in enumerate(whole):
        floor = whole[index - 1].end if index else 0
        ceiling = whole[index + 1].start if index + 1 < len(whole) else len(text)
        start, end = _start(folded, mention.start, floor), _end(folded, mention.end, ceiling)
        if not (_LED_TO.search(folded, 0, start) or _ASKED_ABOUT.match(folded, end)):
            start, end = mention.start, mention.end
        # A qualifier that has a word of the sentence in it, as 问渠 has, is known only by the campus's names.
        for first in range(max(floor, mention.start - _LONGEST_WORD), min(start, mention.start - 1)):
            lead = folded[first : mention.start]
            if "," not in lead and not is_talk(lead) and may_mean_a_place(text[first:end]):
                start = first
                break
        tail = _TAIL.match(folded, mention.end, ceiling)
        if tail and tail.end() > end and may_mean_a_place(text[start : tail.end()]):
            end = tail.end()
        if (start, end) != (mention.start, mention.end):
            whole[index] = Mention(start, end, known=False)
    return sorted([*whole, *_short_forms(folded, whole, may_mean_a_place)], key=lambda mention: mention.start)


def _short_forms(
    text: str, named: Sequence[Mention], may_mean_a_place: Callable[[str], bool]
) -> Iterator[Mention]:
    """The 学活 of 我在学活，去图书馆. With no other sign of a walk, 去上海 is left to other skills."""
    is_a_walk = bool(named or _WAY.search(text))
    for cue in _CUE.finditer(text):
        slot = _WORD.match(text, cue.end())
        if not slot or len(slot[0]) < 2 or any(m.start < slot.end() and slot.start() < m.end for m in named):
            continue
        if (is_a_walk or not normalise(slot[0]).isalpha()) and may_mean_a_place(slot[0]):
            yield Mention(*slot.span(), known=False)


def with_whole_phrases(text: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a call, with each place as long as the user said it."""
    folded, whole = Sentence.of(text).text, dict(arguments)
    said = {
        name: arguments[name] for name in PLACE_ARGUMENTS if arguments.get(name, "") not in ("", HERE, THERE)
    }
    # A room and its building that were said apart (201，在 B 楼) arrive with a space between them.
    pieces = {name: [phrase] if phrase in text else phrase.split() for name, phrase in said.items()}
    every = [piece for own in pieces.values() for piece in own]
    phrases = {piece: _phrases(text, folded, piece, every) for piece in every}
    for name, own in pieces.items():
        # Each time that the text has a piece serves one argument: 从 1 号楼到枫叶 1 号楼.
        longer = [phrases[piece].pop(0) if phrases[piece] else piece for piece in own]
        if longer != own:
            whole[name] = " ".join(longer)
    return whole


def _phrases(text: str, folded: str, piece: str, others: Sequence[str]) -> list[str]:
    """The phrases that hold the piece. For a single argument, the piece by itself comes first."""
    taken = [
        found.span() for other in others if other != piece for found in re.finditer(re.escape(other), text)
    ]
    phrases = []
    for found in re.finditer(re.escape(piece), text):
        if any(start <= found.start() and found.end() <= end for start, end in taken):
            continue
        floor = max((end for _, end in taken if end <= found.start()), default=0)
        ceiling = min((start for start, _ in taken if start >= found.end()), default=len(text))
        phrases.append(text[_start(folded, found.start(), floor) : _end(folded, found.end(), ceiling)])
    return sorted(phrases, key=lambda phrase: phrase != piece) if others.count(piece) == 1 else phrases


def _start(text: str, start: int, floor: int) -> int:
    floor = max(floor, start - LONGEST_QUALIFIER)
    joint = floor + len(text[floor:start].rstrip(" -"))
    is_owner = text.endswith("的", floor, joint) and not _ends_in_talk(text, joint)
    first = stop = joint - is_owner
    while first > floor and not _ends_in_talk(text, first) and text[first - 1] != "的":
        first -= 1
    if _ONLY_TALK.fullmatch(text, first, stop):
        first = stop
    elif not _is_a_name(text, first, stop):
        first = max((word.end() for word in _MAY_BE_TALK.finditer(text, first, stop)), default=first)
    qualifier = text[first:stop]
    # 新开的 and 你说的 describe a place, and 东北 in 东北东北院 is a false start.
    if is_owner and not (_ENDS_A_NAME.search(qualifier) or name_at(qualifier, 0) == qualifier):
        return start
    return start if text.startswith(qualifier[:2], start) else first


def _ends_in_talk(text: str, at: int) -> bool:
    return bool(_BEFORE.search(text, max(at - _LONGEST_WORD, 0), at))


def _is_a_name(text: str, start: int, end: int) -> bool:
    """致和, and the 人民共和 of 去人民共和楼, hold a word of the sentence. 考场是 and 是新 are no names."""
    return is_coined(text[start]) and (end - start == 2 or text.endswith(tuple(_MOTION), 0, start))


def _end(text: str, end: int, ceiling: int) -> int:
    ceiling = min(ceiling, end + LONGEST_QUALIFIER)
    if bracket := _BRACKET.match(text, end, ceiling):
        end = end if _AFTER.search(bracket[1]) else bracket.end()
    joint = ceiling - len(text[end:ceiling].lstrip(" -"))
    is_part = text.startswith("的", joint, ceiling) and not _AFTER.match(text, joint)
    last = first = joint + is_part
    if text[first - 1 : first + 1].isascii() and joint > end:
        return end  # the next word of an English sentence, or another number
    while last < ceiling and not _AFTER.match(text, last) and text[last] != "的":
        last += 1
    # What is done at a place is said in endless ways, so only what looks like a name counts.
    if _ENDS_A_NAME.search(text[first:last]):
        return last
    name = "" if is_part or text.startswith("路线", last) else name_at(text[:last], first)
    return first + len(name) if name else end


def is_talk(text: str) -> bool:
    while found := _BEFORE.search(text) or _MAY_BE_TALK.match(text, len(text) - 1):
        text = text[: found.start()]
    return not text


def _are_one(text: str, first: Mention, second: Mention) -> bool:
    """北门食堂 is one place. 我在大堂 302 怎么走 names two, and B 楼 B 楼 201 is a false start."""
    one, other = text[first.start : first.end], text[second.start : second.end]
    if first.end != second.start or other.startswith(one):
        return False
    asked = _ASKED_ABOUT.match(text, second.end)
    if text.endswith(("在", "从"), 0, first.start):
        return bool(asked and asked["onward"])
    if _LED_TO.search(text, 0, first.start):
        return True
    return bool(asked and (asked["where"] or asked["onward"] or not other.isascii()))
