"""Days in a sentence: single phrases, joined into ranges and read against one another."""

import re
from dataclasses import replace
from datetime import date, timedelta

from assistant.dates.arithmetic import Days, Frame, coming_day, coming_weekday
from assistant.dates.mentions import DateMention, Moves, Problem
from assistant.dates.patterns import BARE_DAY, COUNTED, CUE
from assistant.dates.phrases import Phrase, find_phrases
from assistant.dates.readings import weekday_number
from assistant.language.text import NUMBER, NUMERALS, Sentence, value

ROUGHLY = timedelta(3)
_HOUR = rf"(?:[上中下]午|[早晚]上?|傍晚|凌晨|一早)?(?:{NUMBER}(?:点[半钟]?|:[0-9]{{2}}))?"
# What joins two days into a range: 到, -, 出发,待到.
_THROUGH = re.compile(rf"{_HOUR}(?:起|开始|出发)?(?:,?(?:一直)?[待呆住]?[到至]|-+)")
_AND = re.compile(r"[,、和与跟及]?")
_OR = re.compile(r",?(?:或者?是?|还是)")
_SAME_DAY = re.compile(r"[,(]?(?:也?就?是|即)?")
# What stands between a day and its correction: ,不对,应该是 or ,而是.
_CORRECTION = re.compile(r"[,.。!哦啊噢呃]*(?:不对|不是|说错了|错了|不)[,.。!]*(?:应该)?是?|,?而?是")
# After a day, marks it as the return: 回, 再从北京飞回, 结束.
_RETURNS = re.compile(
    rf"{_HOUR}(?:[之以]?前)?(?:[再就才要得]|必须|一定|务必){{0,3}}(?:从\w{{2,5}}?)?[赶飞往]?"
    r"(?:回(?![复答])|返|(?:会议?|活动|培训)?结束|离会|到家)"
)
# Before a day, marks it as the return: 返程日期是, 回程改到, 待到.
_RETURN_LABEL = re.compile(
    r"(?:返程|回程|返回|回来|结束)(?:的?(?:日期|时间|日子))?[得要需应]?"
    r"(?:[是为在:]|(?:[修更]?改|定|调整?|变更|[推延][迟后]?|顺延|提前|挪)[成为到在至])?$"
    r"|[待呆住直]到$"
)
# After a day, marks it as the departure: 出发, 从上海动身.
_LEAVES = re.compile(rf"{_HOUR}[再就才]?(?:从\w{{2,5}}?)?(?:出发|动身|启程|去|赴|前往)")
_ABOUT = re.compile(r"左右|前后|附近|那几天|那一?周|那个(?:星期|礼拜)")
# After a day, moves it: 前一天, 的后两天, 的第二天.
_NEIGHBOUR = re.compile(rf"的?(?:(?P<side>[前后])(?P<count>一|(?<=的.){NUMBER})天|(?<=的)(?:第二天|次日))")
_ENDS_THERE = rf"(?![{NUMERALS}月号./起些定共直]|{COUNTED})"
# The end of 周三到五, 周六日 and 12.28-30, which is no date on its own.
_CLOSING_WEEKDAY = re.compile(
    rf"[到至-]([一二三四五六日]){_ENDS_THERE}(?=\W|$|[去出在都有回的])|、?([二三四五六日])(?=\W|$|两天|[去出在都有])"
)
# The end of a range that lacks its 号: 到30, -30.
_CLOSING_DAY = re.compile(
    rf"[到至-]({NUMBER}){_ENDS_THERE}(?:(?=\W|$|[去出在都有回的])|(?<=-[0-9])"
    r"|(?<=[0-3][0-9]|十[一二三四五六七八九]|[二三]十)(?![教栋幢舍区]))"
)


def find_dates(
    text: str, today: date, *, anchor: date | None = None, looks_back: bool = False
) -> list[DateMention]:
    """The days that the text names, in its order.

    A bare 5 号 or 周五 is read from `anchor`, the day of departure, unless it is itself a departure.
    `looks_back` is for questions about records, where a day just past is not meant in next year or month.
    """
    sentence = Sentence(text)
    if not CUE.search(sentence.text):
        return []
    plain, phrases = sentence.text, find_phrases(sentence.text)
    mentions: list[DateMention] = []
    while phrases:
        previous = mentions[-1] if mentions else None
        frame = _frame(plain, phrases[0], previous, Frame(today, anchor, looks_back=looks_back))
        mention = _take_range(plain, phrases, frame)
        if frame.anchor and mention.last < frame.anchor and _is_return(plain, mention.start, mention.end):
            mention = replace(mention, problem=mention.problem or Problem.REVERSED)
        mentions.append(mention)
    return [_finished(mention, sentence, today) for mention in mentions]


def end_named(text: str, mention: DateMention) -> Moves | None:
    """The end of a trip that the words beside a day name: 周五回, 返程是 9 号, 8 号出发."""
    before, after = (Sentence(side).text for side in (text[: mention.start], text[mention.end :]))
    if _LEAVES.match(after):
        return Moves.DEPARTURE
    return Moves.RETURN if _is_return(before + after, len(before), len(before)) else None


def _finished(mention: DateMention, sentence: Sentence, today: date) -> DateMention:
    problem = mention.problem
    if (problem is None and mention.first < today) or (problem is Problem.VAGUE and mention.last < today):
        problem = Problem.PAST
    start, end = sentence.span(mention.start, mention.end)
    return replace(mention, start=start, end=end, problem=problem)


def _is_return(text: str, start: int, end: int) -> bool:
    return bool(_RETURNS.match(text, end) or _RETURN_LABEL.search(text[max(start - 12, 0) : start]))


def _frame(text: str, phrase: Phrase, previous: DateMention | None, given: Frame) -> Frame:
    start, end = phrase.start, phrase.end
    if previous and previous.problem is not Problem.NO_SUCH_DAY:
        if _CORRECTION.fullmatch(text, previous.end, start) or _OR.fullmatch(text, previous.end, start):
            return replace(given, corrects=previous.first)
        if _AND.fullmatch(text, previous.end, start) and not _is_return(text, previous.start, previous.end):
            return replace(given, anchor=previous.first)
        if _is_return(text, start, end) and not _is_return(text, previous.start, previous.end):
            return replace(given, anchor=previous.first)
    return replace(given, anchor=None) if _LEAVES.match(text, end) else given


def _take_range(text: str, phrases: list[Phrase], frame: Frame) -> DateMention:
    """Reads a day from the head of `phrases`, with whatever makes a range of it, and removes what it read."""
    is_weekday = phrases[0].is_weekday
    if len(phrases) > 1 and _THROUGH.fullmatch(text, phrases[0].end, phrases[1].start):
        # A range has its own first day, so the departure date does not apply.
        frame = replace(frame, anchor=None)
    mention = _take_day(text, phrases, frame)
    onward = Frame(frame.today, mention.first)
    if phrases and _THROUGH.fullmatch(text, mention.end, phrases[0].start):
        return _through(mention, _take_day(text, phrases, onward))
    if closing := (_CLOSING_WEEKDAY if is_weekday else _CLOSING_DAY).match(text, mention.end):
        name = closing[1] or closing[2]
        days = coming_weekday(weekday_number(name), onward) if is_weekday else coming_day(value(name), onward)
        if not phrases or phrases[0].start >= closing.end():
            return _through(mention, _mention(*closing.span(), days))
    while phrases and not mention.problem and _AND.fullmatch(text, mention.end, phrases[0].start):
        following = phrases[0].days(Frame(frame.today, mention.last))
        if following.problem or following.first != mention.last + timedelta(1):
            break
        mention = _through(mention, _take_day(text, phrases, Frame(frame.today, mention.last)))
    return mention


def _through(opening: DateMention, closing: DateMention) -> DateMention:
    problem = (
        opening.problem or closing.problem or (Problem.REVERSED if closing.last < opening.first else None)
    )
    return DateMention(opening.start, closing.end, opening.first, closing.last, True, problem)


def _mention(start: int, end: int, days: Days) -> DateMention:
    return DateMention(start, end, days.first, days.last, days.first != days.last, days.problem)


def _take_day(text: str, phrases: list[Phrase], frame: Frame) -> DateMention:
    phrase = phrases.pop(0)
    days, start, end = phrase.days(frame), phrase.start, phrase.end
    gap = _SAME_DAY.fullmatch(text, end, phrases[0].start) if phrases else None
    if gap and (agreed := _said_twice(phrase, phrases[0], gap[0], frame)):
        days, end = agreed, phrases.pop(0).end
        end += "(" in gap[0] and text.startswith(")", end)
    if about := _ABOUT.match(text, end):
        days, end = (
            Days(days.first - ROUGHLY, days.last + ROUGHLY, days.problem or Problem.VAGUE),
            about.end(),
        )
    elif near := _NEIGHBOUR.match(text, end):
        step = timedelta(value(near["count"] or "1") * (-1 if near["side"] == "前" else 1))
        days, end = Days(days.first + step, days.last + step, days.problem), near.end()
    while phrases and phrases[0].start < end:
        phrases.pop(0)
    return _mention(start, end, days)


def _said_twice(first: Phrase, second: Phrase, gap: str, frame: Frame) -> Days | None:
    """The day of 28 号（周一）, 明天 26 号 or 下周 30 号, or None when the two phrases are different days."""
    one, other = first.days(frame), second.days(frame)
    if first.is_weekday != second.is_weekday:
        weekday, named, days = (first, one, other) if first.is_weekday else (second, other, one)
        if days.first == days.last:
            agrees = (
                named == days if weekday.found["which"] else named.first.weekday() == days.first.weekday()
            )
            if agrees or days.problem:
                return days
            is_apart = gap == "," and _RETURNS.match(second.found.string, second.end)
            return None if is_apart else replace(days, problem=Problem.WEEKDAY_DISAGREES)
    if one == other or (not gap and other.first == other.last and one.first <= other.first <= one.last):
        return other
    if not gap and one.problem is Problem.VAGUE and second.found.re is BARE_DAY:
        # The 28 号 of 下个月底 28 号 lies in that period.
        within = second.days(replace(frame, anchor=one.first))
        return within if one.first <= within.first <= one.last else None
    return None
