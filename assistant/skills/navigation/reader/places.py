"""Marks the places in a message: the campus's own names first, then whatever else is said like a place."""

import re
from collections.abc import Callable, Iterator, Sequence

from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.asides import without_asides
from assistant.skills.navigation.reader.bays import BAY_WORDS, PARKED_AT
from assistant.skills.navigation.reader.foreign import translated
from assistant.skills.navigation.reader.message import is_small_talk
from assistant.skills.navigation.reader.sentence import (
    BAY,
    KNOWN,
    NUMBER,
    QUANTITY,
    THAT_PLACE,
    THIS_PLACE,
    UNKNOWN,
    VAGUE,
    Sentence,
    pattern,
)
from assistant.skills.navigation.reader.spoken import in_standard_words
from assistant.skills.navigation.reader.unknown_words import name_at
from spaces.resolver import Mention

FindMentions = Callable[[str], Sequence[Mention]]
_Edit = tuple[int, int, str]

LONGEST_UNKNOWN_NAME = 60

_COUNT = r"(?:(?<![a-z\d])\d+(?:\.\d+)?|(?<![第零一二两三四五六七八九十])[一二两三四五六七八九十百千]+)"
_QUANTITY = re.compile(
    r"(?<!\d)\d{1,2}:\d\d|[\d零幺一二三四五六七八九]{7,}"
    r"|(?:(?<![\d.])\d{1,2}|十[一二]?|[一二两三四五六七八九]) ?点"
    r"(?:半|钟|整|[一三]刻|[0-5]\d(?!\d)分?|[二三四五]?十五?分?)"
    r"|(?:(?<![a-z\d])\d{1,2}|十[一二]?|[二两三四五六七八九]) ?点"
    rf"|{_COUNT}月{_COUNT}[日号]"
    rf"|(?<!第)(?!一[个位]){_COUNT} ?(?:多|来|余)?(?:分钟|个?小时|个(?:人|学生|同学|老师)"
    r"|人(?![多少在呢])|位(?![置于])"
    r"|名(?![字称])|[元块岁米页%斤]|公里|年(?![会级])|分(?![会组])|[路次](?=公交|车|列车)|号线)"
    r"|(?<![a-z\d第])\d{2,} ?[个份张本件次字]"
)
_ONLY_A_NUMBER = re.compile(r"[\d零〇一幺二两三四五六七八九十百千 .-]+")
# A name that is broken off and begun again. Numerals and words of direction may truly come twice.
_FALSE_START = re.compile(
    r"(?:^|(?<=[,从到去在往回找个航呃嗯]))([^\W\da-z零幺一二三四五六七八九十从到去在往回不]{1,6}?)\1*(?=\1)"
)
# A character that no name contains, which keeps the index from reading across what is blanked out.
_BLANK = "丶"
_SPACE = re.compile(r"(?<![a-z\d]) +| +(?![a-z\d])")
_MEANS = pattern(r"(?:[坐乘搭走爬用等出下](?:不[了动]|[个了])?|不要|没有?|避开)@")
_MEANS_NAME = re.compile(r"直梯|[电楼扶客]梯")
_THIS_PLACE = re.compile(
    r"我?(?:当前|现在|目前)所?在?的?(?:位置|地方)|我的位置|我?这(?:里|儿|边)|此处|(?<=[从离])我?这(?=[到去怎出走有多远])"
)
_THAT_PLACE = re.compile(r"那(?:里|儿|边)|(?<=[从去到])那(?=[到去怎出走再])")
_POINTS_BACK = pattern(rf"(?<=@)[{THIS_PLACE}{THAT_PLACE}](?![到去])")

_CUE = (
    r"(?<![自服])从(?![前头来此小不没未事而])|(?<![报签迟收得遇看听想感提周达])到达?(?![底时处期])|(?<![失除])去(?![年世掉除])"
    r"|前往|通往|抵达|导航(?!系统|软件|功能)至?|(?<=@)[至往→]|回(?![民收复答事来头去])|(?<![现正实存])在|离开?|找(?:不到)?|哪(?:里|儿)?有(?:没有)?|有没有|(?<=附近)有"
    r"|[起终]点[是为在:]?|目的地[是为:]|出发[地点][是为:]|[改换][成为]|不是|(?<=[,了对])是|我是说|说的是"
)
# 到时 and 去世 are words, but not after a place or in front of one: 从松涛楼到时光广场, 去世纪馆.
_BETWEEN_PLACES = rf"(?<=@)[到去](?!底|时候)|[到去](?=[时处期世](?!候)[^,@]{{1,6}}(?:{words.PLACE_ENDING}))"
_BREAK = pattern(rf",|{_CUE}|{_BETWEEN_PLACES}")
_LEAD = pattern(
    rf"(?:{words.FILLER}|{words.NEAREST}|{QUANTITY}|怎么走|详细|[我你您请帮给想要问查那就先再了个趟的是说“「\"'])*"
)
_TAIL = pattern(
    rf"{words.WAY_QUESTION}|{words.TRANSPORT}|{words.HOW_LONG}|{words.NEAREST}|{words.ERRAND}|{QUANTITY}|怎么|怎样|如何|应?该|出发|出来"
    r"|过[去来]|步行|走(?!廊)|门口|那[个间栋]|[这那][里儿边]|的话|的位置|[以之]后|需?要|有|想|我|是|最快|大概"
    r"|可以|能(?![源动])|(?<![网书水酒])吧|[呢吗啊呀了嘛呗哈啦”」\"]|过?$"
)
_UP_TO_AN_ENDING = re.compile(
    rf".+(?:{words.PLACE_ENDING}|(?:{words.WEAK_ENDING})$)(?:[a-z]?\d+[楼层室]?)?|[a-z\d]+[区教座]"
)
_QUALIFIES = re.compile(
    rf"(?:.+(?:{words.PLACE_ENDING}|{words.WEAK_ENDING}|[区层座教]))的?|[东西南北新老旧男女]|第?[\d一二三四五六七八九十]+号?|[a-z]"
)
_NO_NAME = pattern(
    rf"哪|什么|啥|几|多少|谁|[你他她它]|这个|^.?$|地方$|^[\W_]*$|^(?:{words.ANY_ROOM}|[上下]楼)$|[后时雨雪天]$|轮椅|无障碍$"
)
# Too wide to start from, so the start has to be asked for.
_SOMEWHERE = re.compile(
    r"(?:(?<=[从在])|(?<=[刚经快已]到)|(?<=到了))(?:学校|校园|校内|校外|路上|外面|家里?|楼[里下上]|门口)里?(?=$|[,到去呢了啊怎出])"
)
# What is done at a place, or a spot beside it, is no part of its name.
_DOES = re.compile(
    r"[上下]楼|[听看开做取拿交等见送借还坐乘和跟与或]|[正大]门|[出入]口|的?(?:教室|房间)|电梯[口厅间]"
)
_SAID_AS_PLACE = pattern(
    r"(?:[从到去至往]|导航|(?:我|现在)在|[起终]点[是为:]?|(?:哪[里儿]?|附近)有(?:没有)?)"
    r"(?:最近的|那个|一下|一趟|[呃嗯啊])*$"
)
_ASKED_ABOUT = pattern(
    r"该?(?:怎么|如何|咋)(?:走|去|过去)(?!@)|在(?:哪|几[楼层]|什么地方)|出发|(?<![赶回送带快点能先要得再就才都])到@"
)
_HOLDS_PLACES = re.compile(words.CONTAINER)
_NEIGHBOURS = pattern(r"@(?P<link>(?:里面?|内)?的(?:[这那][个间])?|那[个间]|-|里|)(?=@)")
_STOP = f"{_BREAK.pattern}|{_TAIL.pattern}"
_PART = pattern(
    rf"{KNOWN}(?:旁边|附近|对面|隔壁|[里后前]面|里|内|(?!{_STOP}))的(?P<name>(?:(?!{_STOP})[^@]){{2,8}})(?={_STOP})"
)
# 去图书馆的捷径 and 去图书馆的讲座 still go to the library.
_NO_PART = re.compile(
    r"[路线径道法式候向址图离航程课会赛展人车边]$|时间|位置|步骤|讲座|考试|活动|会议|报告|老师|同学|朋友|门口|里面|附近|最"
)
_ANY_PLACE = pattern("@")
_ANY_ROOM = re.compile(rf"(?:[这那哪][个间]|我的)?(?:{words.ANY_ROOM})")


def with_places_marked(text: str, find_mentions: FindMentions) -> Sentence:
    sentence = Sentence.of(text)
    sentence = translated(sentence.rewritten(_named(sentence, find_mentions))).sub(_SPACE, "")
    sentence = _joined(_without_means(in_standard_words(sentence)))
    sentence = sentence.sub(_SOMEWHERE, THIS_PLACE)
    sentence = sentence.sub(_THIS_PLACE, THIS_PLACE).sub(_THAT_PLACE, THAT_PLACE).sub(_POINTS_BACK, "")
    sentence = _with_unknown_parts(sentence)
    guesses = [edit for span in _slots(sentence.text) if (edit := _place_in(sentence, *span))]
    return without_asides(sentence.rewritten(guesses))


def _named(sentence: Sentence, find_mentions: FindMentions) -> list[_Edit]:
    """The index's mentions, apart from the numbers of bays, times and counts, and from false starts."""
    text = sentence.text
    mentions = find_mentions(sentence.original)
    others = [(*found.span(), BAY) for found in BAY_WORDS.finditer(text)]
    others += [(*found.span("bay"), BAY) for found in PARKED_AT.finditer(text)]
    others += [(*found.span(), QUANTITY) for found in _QUANTITY.finditer(text)]
    others += [
        (*found.span(), "")
        for found in _FALSE_START.finditer(text)
        if any(m.start <= found.end() < m.end for m in mentions)
    ]
    others = [
        (start, end, mark)
        for start, end, mark in others
        if not any(m.known and m.start <= start and end <= m.end for m in mentions)
    ]
    if any(m.start < end and start < m.end for m in mentions for start, end, _ in others):
        blanked = list(sentence.original)
        for start, end, _ in others:
            blanked[start:end] = _BLANK * (end - start)
        mentions = find_mentions("".join(blanked))
    named = [mention for mention in mentions if not _is_any_place(mention, text)]
    return others + [(m.start, m.end, _mark_of(m, text)) for m in named]


def _is_any_place(mention: Mention, text: str) -> bool:
    """Neither 教室 nor the 一层 of 哪一层 is a place in particular."""
    is_asked = text.endswith(("哪", "哪部", "哪个"), 0, mention.start)
    return is_asked or (not mention.known and bool(_ANY_ROOM.fullmatch(text, mention.start, mention.end)))


def _mark_of(mention: Mention, text: str) -> str:
    if mention.known:
        return KNOWN
    return NUMBER if _ONLY_A_NUMBER.fullmatch(text, mention.start, mention.end) else UNKNOWN


def _without_means(sentence: Sentence) -> Sentence:
    """The lift of 坐电梯 is a way to go, not a place to go to."""
    edits = []
    for found in _MEANS.finditer(sentence.text):
        name = Sentence.of(sentence.words(found.end() - 1, found.end())).text
        if means := _MEANS_NAME.search(name):
            edits.append((found.end() - 1, found.end(), means[0]))
    return sentence.rewritten(edits)


def _joined(sentence: Sentence) -> Sentence:
    """Names said as one stay one, even when the campus has no such place: B 楼的大堂 is not A 楼's."""
    position = 0
    while found := _NEIGHBOURS.search(sentence.text, position):
        start, end = found.start(), found.end() + 1
        first, second = (Sentence.of(sentence.words(at, at + 1)).text for at in (start, end - 1))
        marks = sentence.text[start] + sentence.text[end - 1]
        is_spaced = sentence.spans[start][1] < sentence.spans[start + 1][0]
        is_apart = is_spaced and sentence.text.endswith("在", 0, start) and BAY not in marks
        if first == second:
            sentence = sentence.rewritten([(start, end - 1, "")])
        elif marks[1] == BAY or "的" in found["link"] or (_HOLDS_PLACES.search(first) and not is_apart):
            sentence = sentence.rewritten([(start, end, BAY if BAY in marks else KNOWN)])
        else:
            position = found.end()
    return sentence


def _with_unknown_parts(sentence: Sentence) -> Sentence:
    """A 楼的星巴克 and A 楼星巴克 are unknown places, and not A 楼."""
    text, edits = sentence.text, []
    for at in (at for at, mark in enumerate(text) if mark == KNOWN):
        whole, linked = sentence.spelled(KNOWN, at, at + 1), _PART.match(text, at)
        name = linked["name"] if linked else name_at(text, at + 1)
        end = linked.end() if linked else at + 1 + len(name)
        is_name = not (name in whole or _NO_PART.search(name) or _NO_NAME.search(name) or is_small_talk(name))
        if is_name and _HOLDS_PLACES.search(whole) and _is_said_as_place(text, at, end):
            edits.append((at, end, UNKNOWN))
    return sentence.rewritten(edits)


def _is_said_as_place(text: str, start: int, end: int) -> bool:
    return bool(_SAID_AS_PLACE.search(text, 0, start) or _ASKED_ABOUT.match(text, end))


def _slots(text: str) -> Iterator[tuple[int, int]]:
    """The stretches between words of direction, without the talk around them."""
    start = 0
    for end, following in [*(found.span() for found in _BREAK.finditer(text)), (len(text), 0)]:
        lead = _LEAD.match(text, start, end)
        first = lead.end() if lead else start
        tail = _TAIL.search(text, first, end)
        yield first, tail.start() if tail else end
        start = following


def _place_in(sentence: Sentence, start: int, end: int) -> _Edit | None:
    slot = sentence.text[start:end].removesuffix("的")
    if named := _ANY_PLACE.search(slot):
        return _widened(slot, start, named.start())
    if _NO_NAME.search(slot) or len(slot) > LONGEST_UNKNOWN_NAME:
        return None
    if shaped := _UP_TO_AN_ENDING.match(slot):
        return start, start + shaped.end(), UNKNOWN
    return (start, start + len(slot), VAGUE) if _is_said_as_place(sentence.text, start, end) else None


def _widened(slot: str, offset: int, at: int) -> _Edit | None:
    """A known name with an unknown one attached is another place: 游泳馆大堂, 新图书馆, A 楼天台."""
    before, after = slot[:at], slot[at + 1 :]
    if slot[at] in (THIS_PLACE, THAT_PLACE) or _ANY_PLACE.search(after):
        return None
    start = 0 if _QUALIFIES.fullmatch(before) and not _NO_NAME.search(f"{before}处处") else at
    attached = None if _NO_NAME.search(after) or _DOES.match(after) else _UP_TO_AN_ENDING.fullmatch(after)
    end = len(slot) if attached else at + 1
    if (start, end) == (at, at + 1):
        return None
    return offset + start, offset + end, BAY if slot[at] == BAY else UNKNOWN
