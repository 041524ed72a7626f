"""What a message says of a class: whose it is, and which course."""

import re

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.skills.navigation.conversation.arguments import Topic
from spaces.context import Context
from spaces.timetable.notation.courses import courses_meant
from spaces.timetable.own_lessons import OwnLessons, may_have_lessons

CLASS_WORD = re.compile(r"[课节堂]|教室|早八|class|lesson|lecture|period|course|teach|timetable|schedule")

_PERSON = (
    r"老师|教授|讲师|助教|导师|导员|主任|院长|校长|书记|同学|同事|同桌|[室舍]友|朋友|对象|班长|别人"
    r"|[学师][长姐兄弟妹]|儿子|女儿|孩子|老[公婆]|[哥姐弟妹爸妈]|(?<![其吉])[他她]"
    r"|(?<![们的上个下])班|学号 ?\w+|(?:学生|研究生)(?=们?的?(?:下|现在| |在哪|有))"
)
_SURNAME = (
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭林罗郑梁谢宋唐许韩冯"
    "邓曹彭曾肖田董袁潘蒋蔡余杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范]"
)
_NAME = rf"(?:^|(?<=[, 问查下看道那]))(?!马上|周[末几]|谢谢)(?:[小老]{_SURNAME}|{_SURNAME}[一-鿿]{{1,2}}?)"
_ENGLISH_PERSON = (
    "prof|professor|dr|mr|mrs|ms|his|her|their|he|she|roommate|friend|classmate|colleague|supervisor|advisor"
    "|son|daughter|wife|husband"
)
_NO_OWNER = r"\w*(?:day|morrow|night|week|morning|noon|evening)|wh(?:at|en|ere)|it\b|that|how|let\b"
_NO_PERSON = (
    r"(?:i|im|we|you|u|it|there|me|us|my|our|the|an?|this|that|next|first|last|not|to|still|also|any|all|no"
    r"|class|lesson|lecture|course|lab|room|schedule|timetable|week|day|term|semester|which|who|now)(?:e?s)?\b"
)
_SOMEBODY = rf"(?:(?!{_NO_PERSON}|{_NO_OWNER})[a-z]+ ){{1,3}}"
# 张老师下节课 and 李明的课, but not 我是老师, 给同学上课 or 老师说. After a 我 the class is the caller's.
_OTHERS = re.compile(
    rf"(?:(?<![是给跟和为带])(?:{_PERSON})(?!们?[说让叫都好点催])"
    rf"|{_NAME}(?=的?(?:下一?[节堂]|现在|[ 课有呢])))"
    r"(?=[^,我]*(?:[课节堂呢]|在哪|教室|几点))"
    rf"|(?<!\ba )\b(?:{_ENGLISH_PERSON})\b(?![^,]*\b(?:my|i)\b)"
    rf"|\b(?!{_NO_OWNER})[a-z]+['’]s(?: +(?:next )?(?:class|le[sc]|time|sched)|\W*$)"
    # Whoever has the class, unless that is the caller: "does Tom have", "is Li Na teaching".
    rf"|\b(?:does|did|will|has|is) {_SOMEBODY}(?:have|got|teach|teaching|take|taking|attend|in class)\b"
    rf"|(?:^|, ?){_SOMEBODY}(?:has|teaches)\b(?![^,]*\b(?:my|i|me)\b)"
)
_FOR_A_NAME = re.compile(
    r"(?i:\b(?:class(?:es)?|timetable|schedule) (?:for|of)|^(?:what|how) about|^and(?: for)?) "
    rf"(?!(?i:{_NO_PERSON}|{_NO_OWNER}))(?P<name>[A-Z][a-z]+)"
)
_AN_ID = re.compile(r"(?:^|[,查看问下])(?![0-9]{3}\D)[a-z_-]*[0-9][a-z0-9_-]*的?(?:下一?[节堂]|课表)")
FREE_ROOM = re.compile(r"空(?:着|闲)?的?教室|没[课人]的教室|\b(?:free|empty|vacant) (?:class)?rooms?\b")
_OWN_OR_A_WALK = re.compile(r"[我俺咱去到走从离]|出发|来得及|赶|在哪|\b(?:my|i|me|from)\b")
_LEADING = (
    r"请问|麻烦|帮|带|查|看看|一下|[我俺那嗯的要想去教讲 ]|下一?[节次回堂]|上(?![海])|导航到|"
    r"\b(?:where|when|what|which|room|time|is|s|my|the|next|do|i|have|about|and)\b|['’]"
)
_TRAILING = (
    r"[这那]?门?课程?|[的是在去有呢啊呀吗来着了? ]|哪[个里儿间天]?|教室|几[点楼]|周几|星期几|"
    r"(?:什么|啥)(?:时候|时间|地方)|"
    r"上|开始|时间|地点|[怎咋]么?[走去]|下一?[节次回]|\b(?:class|lecture|lesson|held|in)\b"
)
_COURSE = re.compile(rf"(?:{_LEADING})*+(?P<name>.{{2,40}}?)(?P<asks>(?:{_TRAILING})*+)")
_ASKS = re.compile(r"哪|几|时[候间]|教室|[怎咋]么?[走去]|[去要]上|地点|呢|\bwhe[nr]")
# What stands before 课 and names no course: 这节, 待会儿, 有啥, 给学生上.
_NO_COURSE = re.compile(r"[节堂门个的有没上下啥么些会儿后来近我要去赶几在]|.{7}")
_NOTE = re.compile(r" ?[(（].*")


def not_their_own(reading: Reading, rest: str) -> Topic | None:
    """Whether it is about another person or a room, whatever the reader says. `rest` is without its times."""
    named = [
        it for it in reading.spans if it.kind == Kind.PLACE or (it.kind == Kind.NUMBER and it.value > 99)
    ]
    if FREE_ROOM.search(rest):
        return "occupancy"
    unnamed = _without_names(reading, rest, "from")
    plain, owner = _without_names(reading, rest, "course", "from"), _FOR_A_NAME.search(reading.text)
    is_named = owner and not reading.of("to") and owner["name"].lower() in plain
    if is_named or _OTHERS.search(plain) or _AN_ID.search(unnamed):
        return "people"
    for span in named:
        start, end = rest.rfind(",", 0, span.start) + 1, f"{rest},".find(",", span.end)
        is_the_subject = CLASS_WORD.search(rest, span.end, end) and not rest[: span.start].rstrip().endswith(
            "在"
        )
        is_asked_of = re.search(r"\b(?:is|are) there\b|\bwhat", rest[start : span.start])
        if (is_the_subject or is_asked_of) and not _OWN_OR_A_WALK.search(rest, start, end):
            return "occupancy"
    return None


def course_in(reading: Reading, rest: str, own: OwnLessons) -> str:
    """One of the caller's if the message has it, else the words that the reader took for a course."""
    whole = [name for course in own.courses() if (name := _NOTE.sub("", course)).lower() in rest]
    read = [words for part in reading.of("course") if (words := _without_times(part, rest))]
    candidates = [*read, *sorted(whole, key=len, reverse=True), *_names(reading, rest)]
    unknown = [
        words for words in read if len(words) > 1 and not re.fullmatch(f"(?:{_LEADING}|{_TRAILING})++", words)
    ]
    if not unknown:  # The answer to 舞蹈课在哪 is never another course's lesson.
        unknown = [it for it in _names(reading, rest) if f"{it}课" in rest and not _NO_COURSE.search(it)]
    # 英语口语 is not the caller's 英语.
    candidates = [it for it in candidates if not any(it in other and it != other for other in unknown)]
    return next(filter(own.courses_called, candidates), "") or next(iter(unknown), "")


def _without_times(part: Part, rest: str) -> str:
    """The reader may take 高数今天 for a course. `rest` is blank where the message has a time."""
    own = rest[part.start : part.end]
    return part.words[len(own) - len(own.lstrip()) : len(own.rstrip())]


def campus_course_in(context: Context, reading: Reading, rest: str) -> str:
    """In 机器学习在哪上, which the reader may not know for a class. It makes no query."""
    lessons = context.snapshot.schedule.lessons
    if not (lessons and _ASKS.search(rest) and may_have_lessons(context)):
        return ""
    names = _names(reading, rest)
    courses = {lesson.course for lesson in lessons} if names else ()
    return next((name for name in names if courses_meant(name, courses)), "")


def _names(reading: Reading, rest: str) -> list[str]:
    """What is left of each clause without its places and the words of a question."""
    clauses = (_COURSE.fullmatch(it.strip("。!")) for it in _without_names(reading, rest, "from").split(","))
    found = [it["name"].strip() for it in clauses if it]
    return [name for name in found if not re.fullmatch(f"(?:{_TRAILING})*+", name)]


def _without_names(reading: Reading, rest: str, *roles: str) -> str:
    known = [span for span in reading.spans if span.kind == Kind.PLACE and span.value]
    for start, end in [(it.start, it.end) for it in known] + [
        (it.start, it.end) for it in reading.of(*roles)
    ]:
        rest = rest[:start] + " " * (end - start) + rest[end:]
    return rest
