"""Where the outing starts, in the user's words. The resolver says what they mean."""

from assistant.skills.outing.reader.reading import FindPlaces, Situation
from assistant.skills.outing.reader.sentence import Sentence, pattern
from assistant.skills.outing.reader.tastes import THINGS

_BEFORE = (
    r"(?:从|(?<![现正实])在|[起发]点(?:是|在|[改换设定][成到为在])?|出发地(?:是|[改换][成到为])?"
    r"|(?<=[刚经我们])到了?)$"
)
_AFTER = r"(?:门口|这边|这里|那边|那里|这儿|那儿)?(?:出发|集合|碰头|见面|附近|周边|周围|旁边|开始)"
_ALONE = r"(?:门口|这边|那边|这儿|那儿)?[见等走]?吧?(?=$|,)"
_NO_PLACE = rf"(?:人均|每人|预算|超过|[总一]共)[0-9]+|[吃喝](?:{THINGS})|同[学事]|[朋室舍]友|孩子"
_OUR = (
    r"^(?:我们?|咱们?)的?(?:办公[楼室]|教学楼|单位|学[校院]|[上开][班课会]的)"
    r"(?:所在的|那[个栋]|就?[是在]|的)?"
)
# 从枫叶东门出发 starts at no gate of this campus, and is left for `take_unknown_start` to take whole.
_QUALIFIED = r"(?:从|(?<![现正实])在)(?!学校|校[园内]|[这那我咱])[^,·从在到去的0-9午晚早周天]{1,6}$"
_SETS_OUT = r"(?:门口|这边|这里|那边)?(?:出发|集合|碰头|见面)"
_DENIED = r"不(?:是从?|从|在)$"
_NAME = r"(?P<name>[^,·从在]{1,20}?)(?:门口|这边|这里|那边)?"
_LOOKS_LIKE_A_PLACE = r"(?:[楼门馆厅室堂场站院区园店舍寓心口街路厦湖]|[0-9]{3})"
_UNKNOWN = (
    rf"(?<!不)从{_NAME}(?:出发|走|过去|过来|开始|动身)",
    rf"(?<![现不])在{_NAME}(?:集合|碰头|见面|出发)",
    rf"(?:起点|出发地点?)(?:是|在|[改换][成到为]){_NAME}(?=$|[,·吧])",
    rf"(?:我们?|人)(?:现在)?在(?P<name>[^,·]{{0,16}}{_LOOKS_LIKE_A_PLACE})",
    rf"(?:^|(?<=[,·]))(?P<name>[^,·从在]{{0,12}}{_LOOKS_LIKE_A_PLACE})出发",
)
_AROUND_AN_ANSWER = (
    r"^(?:那就?|就|还是|我们?|现在|人|是|在|从|嗯|哦|,)+|(?:门口|这边|那边|这里|附近|出发|走|[吧啊呀呢了,])+$"
)


def take_known_start(sentence: Sentence, find_places: FindPlaces, situation: Situation) -> str:
    """Comes first, since a name may hold a number, a child or a dish."""
    text, start, is_asked = sentence.rest, "", situation.awaits == "start"
    alone = []
    for first, last in _places(text, find_places):
        before, after = pattern(_BEFORE).search(text[:first]), pattern(_AFTER).match(text, last)
        if pattern(r"[岁元块人个点]|以[内下]").match(text, last) and text[last - 1].isdigit():
            continue
        if pattern(_QUALIFIED).search(text[:first]) and pattern(_SETS_OUT).match(text, last):
            continue
        if pattern(_DENIED).search(text[:first]):
            sentence.blank(first, last)
        elif before or after or (is_asked and not start and _may_be_an_answer(text, first, last)):
            start = text[first:last]
            sentence.blank(before.start() if before else first, after.end() if after else last)
        elif sentence.begins_a_clause(first) and (ending := pattern(_ALONE).match(text, last)):
            alone += [] if text[first:last].isdigit() else [(first, last, ending.end())]
    # A place that is a clause of its own, in a message that says more: 明晚四个人吃火锅，东门.
    if not start and len(alone) == 1 and alone[0][2] - alone[0][0] < len(text):
        first, last, end = alone[0]
        start = text[first:last]
        sentence.blank(first, end)
    return start


def _places(text: str, find_places: FindPlaces) -> list[tuple[int, int]]:
    """A sum or a drink that runs into a name, as in 人均 60 学生中心集合, would pass for a part of it."""
    return find_places(pattern(_NO_PLACE).sub(lambda found: "," * len(found[0]), text))


def take_unknown_start(sentence: Sentence) -> str:
    return next((found["name"] for source in _UNKNOWN if (found := sentence.take_last(source))), "")


def without_description(words: str) -> str:
    """The A 楼 of 我们办公楼 A 楼. Not so in 我们小区东门, which is another gate."""
    return pattern(_OUR).sub("", words) or words


def is_as_before(words: str) -> bool:
    return bool(pattern(r"老地方|[上那]次|一样|照旧").search(words))


def bare_answer(text: str) -> str:
    return pattern(_AROUND_AN_ANSWER).sub("", text)


def _may_be_an_answer(text: str, first: int, last: int) -> bool:
    is_a_sum = text[first:last].isdigit() and pattern(r"人均|预算|每人|[总一]共").search(text[:first][-6:])
    return not is_a_sum and not text.endswith(("去", "到", "回", "找"), 0, first)


def looks_like_a_place(words: str) -> bool:
    return bool(pattern(rf"{_LOOKS_LIKE_A_PLACE}$").search(words))
