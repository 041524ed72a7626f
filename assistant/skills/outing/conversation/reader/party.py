"""Works out who goes, who joins and who leaves."""

import re
from dataclasses import replace

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skills.outing.conversation.reader.ages import ages_in, tells_of_a_grown_child
from assistant.skills.outing.conversation.reader.doubts import is_party_in_doubt
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.heads import (
    ADULT,
    AND_I,
    CHILD,
    FRIEND,
    SOMEBODY,
    Heads,
    N,
    heads_in,
)
from assistant.skills.outing.planning.values import ADULT_AGE, ALONE, DATE, FAMILY, FRIENDS

# The unit, when a part stops at the numeral before it.
_UNIT = re.compile(rf" ?(?:周?岁|个月|[个位名口]?(?:大人|{SOMEBODY.pattern}|人)|[个位口大小])")
_IN_ALL = re.compile("[一总]共|全家|[我咱]们")
# 有两个不吃辣, but not 有五个人了 or 有五个人要去.
_SOME_OF_THEM = re.compile(
    rf"(?<![共只现在还])有{N}(?![个位]?人?[吧了啊呢]?(?:\W|$)|[个位]人?要?(?:一起|[去来]))|其中"
)
_PEOPLE = re.compile("[来多]?[个号]人")
_TAKEN_BACK = re.compile("不对|[说记搞]错|哦不")
_BESIDES_ME = re.compile(rf"(?:除了|不算|不含|不包括)我(?:自己)?[以之]?外?,?[还另]?有?{N}[个位名人]")
# 一个惊喜
_ONE_THING = re.compile(rf"一个(?![人大小]|{N}|{SOMEBODY.pattern})(?=[一-鿿])")
# 他爸开车 and 她妈妈五点来接 have no word of coming along.
_COMES_ALONG = re.compile("[也还又再加多添带捎叫喊拉约算漏跟同去换+]|来(?!接)|一[起块道]|得上|add|join")
# In 我老婆怀孕了也去 the network reads the need, and misses who has it.
_GOES_TOO = re.compile(
    rf"({SOMEBODY.pattern})[^,。;说]{{0,8}}?(?:,[但可]?是?[他她]?)?也[要想会得]?(?:一起|跟着|[去来])[去来]?[的了啊呀]?(?![\w?])"
)
# 就我和娃 leaves the other parent at home.
_ONLY_ME = re.compile(rf"(?:就|只有|只剩|光)我(?:自己)?[和跟带陪]着?(?:{CHILD})")
_BRINGS = re.compile(rf"带[上着]?(?:[他她我]的?)?({SOMEBODY.pattern})")


def is_somebody(words: str) -> bool:
    return bool(SOMEBODY.fullmatch(simplified(words)))


def is_hearsay(text: str) -> bool:
    """我老婆说可以 gives somebody's view, and no decision as 就它吧 would."""
    return bool(re.search(rf"(?:{SOMEBODY.pattern})说[^这它就那]*$", simplified(text)))


def with_a_companion(reading: Reading) -> Reading:
    """Said of a group, 小王要带女朋友 adds one to it, and names no new party."""
    brought = _BRINGS.search(simplified(reading.text))
    says_more = re.search(rf"[也还就只不没别改换都各每和跟]|{N}[个位人]|{CHILD}", reading.text)
    if not brought or says_more or not reading.of("party"):
        return reading
    others = [part for part in reading.parts if part.role not in ("party", "joins", "leaves")]
    return replace(reading, parts=(*others, Part("joins", brought[1], *brought.span(1))))


def read_party(reading: Reading, is_planning: bool, wish: Wish) -> None:
    scenes, words = reading.flagged("scene"), _words(reading, "party")
    scene = scenes[0] if len(scenes) == 1 else ""
    unclaimed = simplified(reading.without(*{part.role for part in reading.parts} - {"party"}))
    is_counted = any(s.kind == Kind.COUNT and unclaimed[s.start] != " " for s in reading.spans)
    has_need = wish.has_needs or bool(wish.step_free)
    is_implied = bool(scenes or (is_counted and not has_need))
    if not words and (is_counted and not (reading.parts or has_need) if is_planning else is_implied):
        words = _ONE_THING.sub(" ", unclaimed)
        if is_counted:
            # Beside a count, a bare number is a sum or a room.
            words = re.sub(r"(?<![0-9])[0-9]{2,}(?![0-9]| ?[个位名人口岁])", " ", words)
    heads = heads_in(words)
    # 怀孕五个月 and 在一起三个月 are nobody's age.
    has_a_child = heads.has_children or re.search(CHILD, unclaimed) or "family" in scenes
    heads.ages = heads.ages or heads_in(unclaimed if has_a_child else unclaimed.replace("月", " ")).ages
    _complete_the_count(simplified(reading.text), heads)
    joins, leaves = _who_joins(reading, is_planning, has_need), _words(reading, "leaves")
    joins = _read_bare_ages(simplified(reading.text), heads, joins, wish)
    if is_planning and _is_of_some_of_them(reading, heads, has_need):
        heads, scene = Heads(ages=heads.ages, has_children=bool(heads.ages)), ""
    elif is_planning and scene != ALONE and not words and (joins or leaves or wish.wanted or wish.avoided):
        scene = ""
    is_of_something_else = joins or wish.has_budget or reading.intent in ("swap_stop", "accept_stop")
    if is_of_something_else and not re.search("[不没少减鸽退]|走了|有事|取消|去掉", reading.text):
        leaves = ""
    if not is_planning and joins:
        heads, joins = heads_in(f"{words},和{joins}"), ""
    elif joins and heads.others and not (heads.total or heads.adults or "我" in words):
        # 导师也来，还带俩师弟 names no whole party.
        heads, joins, scene = Heads(), _words(reading, "joins", "party"), ""
    elif joins and heads.ages and not heads.has_children and re.search(rf"[弟妹]|同学|{CHILD}", joins):
        # In 他妹妹也去，4 岁 the age is that of the one who joins.
        joins += "".join(f",{age}岁" for age in heads.ages if age not in heads_in(joins).ages)
        heads = Heads()
    if len(heads.ages) > 1 and not heads.children and _corrects_an_age(reading.text, heads.ages):
        heads.ages = heads.ages[-1:]
    _take(heads, scene, wish)
    # A child whose age is being told has not left.
    # Nor has one whose allergy is taken back.
    has_stayed = (bool(heads.ages) and not heads_in(leaves).ages) or "不过敏" in reading.text
    has_stayed = has_stayed or wish.is_child_grown
    leaves = "" if has_stayed and heads_in(leaves).has_children else leaves
    _take_changes(joins, leaves, "no_children" in reading.flags and not has_stayed, wish)
    _settle_the_total(reading, unclaimed, wish)
    said = ",".join(filter(None, (words, joins, leaves)))
    wish.doubt = "party" if is_party_in_doubt(simplified(reading.text), said, heads, wish) else wish.doubt


def _who_joins(reading: Reading, is_planning: bool, has_need: bool) -> str:
    words = _words(reading, "joins")
    if not words and has_need:
        unread = simplified(reading.without("party", "leaves"))
        words = ",".join(each[1] for each in _GOES_TOO.finditer(unread) if not re.search(CHILD, each[1]))
    is_borne_out = re.search(N, words) or _COMES_ALONG.search(simplified(reading.text))
    return words if is_borne_out or not is_planning else ""


def _read_bare_ages(text: str, heads: Heads, joins: str, wish: Wish) -> str:
    """Gives the words for who joins, with the age of a child among them."""
    if heads.ages or heads_in(joins).ages:
        return joins
    young = [age.years for age in ages_in(text) if age.years < ADULT_AGE]
    if joins:
        return joins + "".join(f",{age}岁" for age in young)
    heads.ages = young if heads.has_children or re.search(CHILD, text) else []
    wish.is_child_grown = tells_of_a_grown_child(text)
    return joins


def _is_of_some_of_them(reading: Reading, heads: Heads, has_need: bool) -> bool:
    """我对象不吃辣 and 有两个女生胆子小 do not say who goes."""
    if _SOME_OF_THEM.search(simplified(reading.text)) and not _IN_ALL.search(reading.text):
        return has_need or not (heads.has_children or heads.ages or reading.of("joins", "leaves"))
    return has_need and not (heads.total or heads.adults or heads.children)


def _settle_the_total(reading: Reading, unclaimed: str, wish: Wish) -> None:
    if wish.people and wish.more_people:
        # 我们五个，有一个来不了 leaves four, and 再加两个，一共五个 makes five.
        is_before = reading.of("party", "joins", "leaves")[0].role == "party" and wish.people > 1
        is_before = is_before and not reading.of("no")  # 不是四个是六个，又来了俩 gives the new number
        wish.people += wish.more_people * (is_before and not re.search("[共就剩只]|现在", unclaimed))
    if wish.people or wish.adults:
        wish.more_people = 0


def _complete_the_count(text: str, heads: Heads) -> None:
    """除了我还有四个人 are five, and 全家七个大人 leaves nobody to add."""
    if heads.has_children and not (heads.total or heads.adults or heads.others) and _ONLY_ME.search(text):
        heads.adults = 1
    if heads.total and _BESIDES_ME.search(text) and "共" not in text:
        heads.total += 1
    if heads.adults and re.search(rf"(?:全家|共){N}[个位名]?(?:{ADULT})", text):
        heads.others = 0
    if heads.total and re.search(rf"我家?有{N}[个位名][好老]?(?:{FRIEND})", text) and "共" not in text:
        heads.total, heads.others = 0, heads.total


def _corrects_an_age(text: str, ages: list[int]) -> bool:
    has_grown = ages[1:] == [ages[0] + 1] and "岁了" in text and not re.search("一个|[大小]的|老[大二]", text)
    return has_grown or bool(re.search("[算错]|不[对是]|[不没未][到满]|其实", text))


def _take(heads: Heads, scene: str, wish: Wish) -> None:
    wish.ages, wish.has_children = heads.ages, heads.has_children or bool(heads.ages)
    wish.people, wish.children = heads.total or None, heads.children or None
    others = heads.others + (heads.some_friends and bool(heads.others or wish.has_children))
    wish.adults = heads.adults + others if heads.adults else 1 + others if others else None
    if heads.leaves_me_out and heads.others and not heads.adults:
        wish.adults = others
    if wish.people == 1 and (wish.has_children or others):
        wish.people, wish.adults = None, wish.adults or 1
    elif wish.people == 2 and heads.take_children_along and not wish.adults:
        wish.people, wish.adults = None, 2
    elif wish.has_children and wish.people == wish.adults:
        wish.people = None  # 我跟老伴两个人 leaves the children out
    if wish.has_children or scene == ALONE:
        scene = FAMILY if wish.has_children else "" if others or (wish.people or 1) > 1 else ALONE
    scene = FAMILY if (scene, heads.scene) == (DATE, FAMILY) else scene
    wish.scene = scene or heads.scene or (ALONE if wish.people == 1 else "")
    if wish.scene == DATE and (wish.people or wish.adults or 0) > 2:
        wish.scene = heads.scene if heads.scene != DATE else FRIENDS
    if wish.scene == ALONE:
        wish.people = 1


def _take_changes(joins: str, leaves: str, no_children: bool, wish: Wish) -> None:
    for words, sign in ((joins, 1), (leaves, -1)):
        heads = heads_in(words)
        children = max(heads.children, len(heads.ages), heads.has_children)
        adults = max(heads.total - children, heads.adults, heads.others + heads.some_friends)
        if heads.ages and heads.some_friends and not (heads.has_children or heads.others or heads.adults):
            adults = max(heads.total - children, 0)  # 他同学也去，七岁
        if words:
            wish.more_people += sign * (adults or int(not children))
            wish.more_children += sign * children
            wish.ages = heads.ages or wish.ages
    if no_children and (wish.more_children < 0 or not (leaves or wish.more_children)):
        wish.children, wish.more_children, wish.has_children, wish.ages = 0, 0, False, []
        wish.scene = "" if wish.scene == FAMILY else wish.scene


def _words(reading: Reading, *roles: str) -> str:
    text, found, done = simplified(reading.text), "", 0
    # The 六 of 周六 counts nobody, wherever the network ends the part.
    for span in reading.spans:
        if span.kind in (Kind.DATE, Kind.CLOCK):
            text = text[: span.start] + "," * (span.end - span.start) + text[span.end :]
    parts = reading.of(*roles)
    # In 我和老婆带娃，不对，就我和娃 the second party replaces the first.
    for back in _TAKEN_BACK.finditer(text):
        later = [part for part in parts if part.start >= back.end()]
        parts = later if any("我" in part.words for part in later) else parts
    counts = {span.end: span.start for span in reading.spans if span.kind == Kind.COUNT}
    for part in parts:
        around = [m for m in SOMEBODY.finditer(text) if m.start() < part.end and part.start < m.end()]
        start, end = (
            min([part.start, *(m.start() for m in around)]),
            max([part.end, *(m.end() for m in around)]),
        )
        start = max(done, counts.get(start, start)) if _PEOPLE.match(text, start) else start
        start -= text.endswith(tuple("和跟带请陪"), done, start)
        if end - start == 1 and not (around or re.fullmatch(N, text[start])):
            continue
        unit = _UNIT.match(text, end) if not around or re.match(N, text[end - 1]) else None
        # A gap of one character is a slip of the network, and no end of the phrase.
        is_joined = found and start - done <= 1
        found += "" if is_joined else ","
        start, done = done if is_joined else start, unit.end() if unit else end
        done -= text.startswith(("加我", "和我"), done - 1) and bool(re.match(AND_I, text[done - 1 :]))
        done += len(me[0]) if (me := re.match(AND_I, text[done:])) else 0
        found += text[start:done]
    return found.strip(",")
