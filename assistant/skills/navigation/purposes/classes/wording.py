"""What the skill says of the caller's lessons."""

from dataclasses import replace
from datetime import date, timedelta

from assistant.markdown import plain
from assistant.skills.navigation.purposes.when import FIRST, LAST, When, day_name, time_name
from assistant.skills.navigation.replies.clauses import places, routes
from assistant.skills.navigation.replies.clauses.contacts import open_map
from assistant.skills.navigation.replies.clauses.typography import (
    echo,
    full_stop,
    sentences,
    set_off,
    tidy,
    with_commas,
    with_semicolons,
)
from assistant.skills.navigation.replies.wording import Walk
from navigation.lessons.walks import LessonWalk
from spaces.context import Context
from spaces.places import Place
from spaces.timetable.own_lessons import Occurrence, has_timetable, may_have_lessons
from spaces.translation import gettext as _
from spaces.translation import listed, noted, plural

COURSES_LISTED = 12
_MINUTE = timedelta(minutes=1)


def no_lessons(context: Context) -> str:
    if not has_timetable(context):
        return _("学校还没有导入课表，暂时查不了课。告诉我教室，我可以指路。")
    if not may_have_lessons(context):
        return _("当前身份没有课表，用本人的校园账号登录后才能查课。告诉我教室，我可以指路。")
    return _("课表里没有查到这个账号的课。告诉我教室，我可以指路。")


def no_such_course(context: Context, said: str, courses: list[str]) -> str:
    if context.language == "en":
        # A name in English fits no name that the registrar wrote.
        text = _("没有查到{course}这门课，课名要和课表上的一致：{courses}。")
        return text.format(course=echo(said), courses=listed([plain(it) for it in courses[:COURSES_LISTED]]))
    return f"{'你' if context.role.code == 'student' else '您'}的课表里没有{echo(said)}这门课。"


def none_left(course: str) -> str:
    if course:
        return tidy(_("{course}后面没有课了。").format(course=set_off(course)))
    return _("课表里后面没有课了。")


def none_then(context: Context, course: str, when: When) -> str:
    text = _("{when}没有{course}课。") if course else _("{when}没有课。")
    told = tidy(text.format(when=_asked(context, when), course=set_off(course.removesuffix("课"))))
    days = when.days or (context.now.date(),)
    return sentences(told, full_stop(tidy(_swap(context, days[0]))) if len(days) == 1 else "")


def timetable(context: Context, lessons: list[Occurrence], when: When) -> str:
    head = plural("{when}有 {n} 次课：", len(lessons)).format(when=_asked(context, when), n=len(lessons))
    lines = []
    for lesson in lessons:
        day = _bare(day_name(lesson.starts.date(), context.now.date())) if len(when.days) > 1 else ""
        what = f"{_span(lesson)} {plain(lesson.course)}"
        clauses = [day.strip(), what, _where(context, lesson), _swap(context, lesson.starts.date())]
        line = noted(with_commas(filter(None, clauses)), _("已结束") if lesson.ends <= context.now else "")
        lines.append(f"- {tidy(line)}")
    return tidy(head) + "\n\n" + "\n".join(lines)


def free_days(context: Context, lessons: list[Occurrence], when: When) -> str:
    """And the lessons of the others."""
    taught = {lesson.starts.date() for lesson in lessons}
    if free := tuple(day for day in when.days if day not in taught):
        lead = none_then(context, "", replace(when, days=free))
    else:
        lead = _("每天都有课。") if len(when.days) > 1 else ""
    return sentences(lead, timetable(context, lessons, when))


def lesson_clause(context: Context, lesson: Occurrence, *, is_next: bool) -> str:
    """What, when and where."""
    today, ahead = context.now.date(), (lesson.starts.date() - context.now.date()).days
    text = _("下节课是{day} {span} 的{course}") if is_next else _("{day} {span} 是{course}")
    day = day_name(lesson.starts.date(), today)
    clauses = [
        text.format(day=day, span=_span(lesson), course=set_off(lesson.course)),
        _where(context, lesson),
    ]
    clauses += filter(None, [_swap(context, lesson.starts.date())])
    if ahead >= 7:
        clauses.append(plural("离现在还有 {n} 周", ahead // 7).format(n=ahead // 7))
    if lesson.starts < context.now:
        clauses.append(_("这节课已经结束") if lesson.ends <= context.now else _("这节课已经开始"))
    return with_commas(clauses)


def under_way_clause(context: Context, lesson: Occurrence) -> str:
    return with_commas([_("这门课现在正在上"), _where(context, lesson)])


def clash_clause(context: Context, other: Occurrence) -> str:
    return with_commas(
        [_("同一时间还有{course}").format(course=set_off(other.course)), _where(context, other)]
    )


def in_the_way_clause(context: Context, earlier: Occurrence) -> str:
    text = _("不过那时{course}还没下课，要到 {time}")
    return with_commas(
        [text.format(course=set_off(earlier.course), time=f"{earlier.ends:%H:%M}"), _where(context, earlier)]
    )


def said(*clauses: str) -> str:
    """As one sentence."""
    return full_stop(tidy(with_semicolons(filter(None, clauses))))


def walk_clause(context: Context, to_lesson: LessonWalk, walk: Walk) -> str:
    route = walk.journey.route
    assert route
    start = _start(context, to_lesson) or places.name(context, walk.start)
    length = _("从{start}过去{length}").format(start=start, length=routes.length(route))
    return with_commas([length, *_leaving(context, to_lesson)])


def route(context: Context, lesson: str, to_lesson: LessonWalk, walk: Walk, caveat: str) -> str:
    told = said(lesson, walk_clause(context, to_lesson, walk), caveat, *walk.notes)
    return sentences(told, open_map(walk.url))


def leaving_clause(context: Context, to_lesson: LessonWalk) -> str:
    """For a reply that tells the walk by itself, as far as the map goes."""
    start = _start(context, to_lesson)
    clauses = [_("起点是{start}").format(start=start)] if start else []
    if to_lesson.leave_by and not to_lesson.is_there:
        is_whole = not to_lesson.journey or to_lesson.journey.is_mapped
        clauses += _leaving(context, to_lesson) + ([] if is_whole else [_("只算地图上有的一段")])
    return with_commas(clauses)


def _start(context: Context, walk: LessonWalk) -> str:
    if not (walk.after and walk.after.room):
        return ""
    room = places.name(context, walk.after.room)
    return _("{course}的教室{room}").format(course=set_off(walk.after.course), room=room)


def _leaving(context: Context, walk: LessonWalk) -> list[str]:
    """Nobody is told to leave a lesson before its end."""
    if not walk.leave_by or walk.lesson.starts < context.now:
        return []
    time, minutes = f"{walk.leave_by:%H:%M}", walk.break_minutes or 0
    bell = walk.lesson.starts - minutes * _MINUTE if walk.is_break_too_short else context.now
    late = -((walk.leave_by - max(bell, context.now)) // _MINUTE)
    short = [plural("课间只有 {n} 分钟，来不及", minutes).format(n=minutes)] * walk.is_break_too_short
    if bell > context.now:
        return [
            *short,
            plural("下课就走也会迟到约 {n} 分钟（准时到要 {time} 出发）", late).format(time=time, n=late),
        ]
    if walk.is_late:
        return [
            *short,
            plural("现在就走也会迟到约 {n} 分钟（本该 {time} 出发）", late).format(time=time, n=late),
        ]
    return [_("最晚 {time} 出发").format(time=time)]


def _where(context: Context, lesson: Occurrence) -> str:
    if lesson.room:
        return _("教室在{room}").format(room=_room(context, lesson.room))
    if lesson.is_online:
        return _("线上上课")
    if lesson.where:
        return _("课表上的地点是{where}，地图上查不到").format(where=echo(lesson.where))
    return _("课表上没有排教室，地点暂无")


def _room(context: Context, room: Place) -> str:
    """One with a name is still found by its building and the number on its door."""
    address = plain(f"{context.building_of(room)} {room.room_number}") if room.own_name else ""
    return noted(places.name(context, room), "" if address in context.spoken_name_of(room) else address)


def _span(lesson: Occurrence) -> str:
    return f"{lesson.starts:%H:%M}-{lesson.ends:%H:%M}"


def _asked(context: Context, when: When) -> str:
    today = context.now.date()
    days = when.days or (today,)
    names = [time_name(day, today, when.part, when.clock) for day in days]
    name = listed(names)
    if len(days) > 2 and (days[-1] - days[0]).days < len(days):
        name = _("{first}到{last}").format(first=_bare(names[0]), last=_bare(names[-1]))
    if when.period in (None, FIRST, LAST):
        return name
    periods = f"{when.period}-{when.last_period}" if when.last_period else when.period
    return _("{day}第 {period} 节").format(day=name, period=periods)


def _bare(day: str) -> str:
    return day.removeprefix("on ")


def _swap(context: Context, day: date) -> str:
    """Why a day does not follow its weekday."""
    swaps = context.snapshot.schedule.swaps
    if day not in swaps:
        return ""
    if follows := swaps[day]:
        return _("当天调休，上{day}的课").format(day=_bare(day_name(follows, context.now.date())))
    return _("当天放假停课")
