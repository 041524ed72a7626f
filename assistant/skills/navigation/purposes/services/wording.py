"""What the skill says of a place's hours, phone, services and department."""

from datetime import date, datetime, time
from functools import reduce

from assistant.markdown import plain
from assistant.skills.navigation.conversation.arguments import Detail
from assistant.skills.navigation.purposes.when import When, time_name
from assistant.skills.navigation.replies.clauses import places
from assistant.skills.navigation.replies.clauses.typography import (
    echo,
    full_stop,
    sentences,
    set_off,
    tidy,
    with_commas,
    with_semicolons,
)
from assistant.skills.navigation.replies.wording import Voice
from spaces.context import Context
from spaces.details.hours import common_hours, parse_hours
from spaces.details.opening import Shut, closes_next, hours_in, opens_next
from spaces.places import CONTAINERS, Place
from spaces.timetable.own_lessons import PARTS
from spaces.translation import gettext as _
from spaces.translation import language, listed, noted, pgettext

SERVICES_LISTED = 12
LONGEST_ASIDE = 60


def offer(voice: Voice, place: Place, service: str, *, is_walked_to: bool) -> str:
    """The place that a need leads to. A walk tells by itself where it is, and whether it will be shut."""
    facts = [] if is_walked_to else [it for it in [places.location(voice.context, place)] if it]
    if place.hours:
        facts.append(_("开放时间 {hours}").format(hours=hours_in(voice.context, place.hours)))
    if place.phone:
        facts.append(_("电话 {phone}").format(phone=plain(place.phone)))
    where = noted(voice.name(place), with_commas(facts))
    # Staff write a service in Chinese only.
    is_named = service and language() == "zh"
    named = set_off(service) + "的事" * (service not in place.services) if is_named else ""
    # It often says what to bring.
    is_told = language() == "zh" and len(place.description) <= LONGEST_ASIDE
    aside = full_stop(plain(place.description).rstrip("。.")) if is_told else ""
    hours = _open_hours(voice.context, place)
    is_shut = hours and not is_walked_to and not parse_hours(hours).is_open(voice.context.now)
    shut = full_stop(_now(voice.context, hours)) if is_shut else ""
    return tidy(sentences(named + _("可以去{place}。").format(place=where), aside, shut))


def shut_on_arrival(context: Context, shut: Shut) -> str:
    opens = [_opens(context, shut.opens)] if shut.opens else []
    return with_commas([shut.message.rstrip("。."), *opens])


def shut_then(context: Context, place: Place, when: When) -> list[str]:
    """A warning, for a walk on a day or at a time that was named."""
    hours = _open_hours(context, place)
    days = [day for day in when.days or (context.now.date(),) if hours and not _spans(hours, day, when)]
    if not days:
        return []
    names = listed([time_name(day, context.now.date(), when.part, when.clock) for day in days])
    text = _("{place}{when}不开放（开放时间：{hours}）")
    return [text.format(place=context.name_of(place), when=names, hours=hours_in(context, hours))]


def nowhere(need: str) -> str:
    if not need:
        return _("没有查到这件事在哪里办，可以问问服务台。")
    return _("{need}这件事没有查到办理的地点，校园资料里还没有收录，可以问问服务台。").format(need=echo(need))


def which_place() -> str:
    return _("想问的是哪个地方？说名称或房间号都可以。")


def detail(voice: Voice, place: Place, topic: Detail, when: When) -> str:
    name, context = voice.name(place), voice.context
    if topic == "hours":
        return _hours(voice, place, when)
    if topic == "purpose":
        return _purpose(voice, place)
    if topic == "phone":
        text, value = _("{place}的电话：{value}"), place.phone
    else:
        text, value = _("{place}的所属部门：{value}"), place.department
    clauses = [text.format(place=name, value=plain(value) or pgettext("in a sentence", "暂无"))]
    if topic == "phone" and value and place.hours:
        clauses.append(_("开放时间 {hours}").format(hours=hours_in(context, place.hours)))
    return full_stop(tidy(with_commas(clauses)))


def _purpose(voice: Voice, place: Place) -> str:
    services = [plain(service) for service in _services(voice.context, place)]
    offered = listed(services[:SERVICES_LISTED]) + "…" * (len(services) > SERVICES_LISTED)
    description = plain(place.description).rstrip("。.")
    clauses = [
        _("{place}的简介：{value}").format(
            place=voice.name(place), value=description or pgettext("in a sentence", "暂无")
        ),
        _("可办事项：{value}").format(value=offered or pgettext("in a sentence", "暂无")),
    ]
    told = full_stop(tidy(with_semicolons(clauses)))
    return told if description or services else sentences(told, voice.room_type(place))


def _services(context: Context, place: Place) -> list[str]:
    """A building's or a floor's are also those of the places in it."""
    section = context.snapshot.directory.sections.get(place.part, ()) if place.type in CONTAINERS else ()
    inside = [it for it in section if place.space_id in (it.building_id, it.floor_id) and context.sees(it)]
    return list(dict.fromkeys(service for it in (place, *inside) for service in it.services))


def _holders(context: Context, place: Place) -> list[Place]:
    """A room is also shut while its floor or building is."""
    around = (context.place(key) for key in (place.floor_id, place.building_id))
    return [it for it in around if it and it != place and common_hours(place.hours, it.hours) != place.hours]


def _open_hours(context: Context, place: Place) -> str:
    return reduce(common_hours, (it.hours for it in _holders(context, place)), place.hours)


def _hours(voice: Voice, place: Place, when: When) -> str:
    context, missing = voice.context, pgettext("in a sentence", "暂无")
    clauses = [
        _("{place}的开放时间：{value}").format(
            place=voice.name(it), value=hours_in(context, it.hours) or missing
        )
        for it in (place, *_holders(context, place))
    ]
    hours, days = _open_hours(context, place), when.days or (context.now.date(),)
    # Without hours of its own, a place is only known to be shut with its building.
    if when:
        asked = [
            _on(context, hours, day, when)
            for day in days
            if hours and (place.hours or not _spans(hours, day, when))
        ]
    elif place.hours:
        asked = [_now(context, hours)]
    else:
        asked = [_("现在不开放")] if hours and not parse_hours(hours).is_open(context.now) else []
    return tidy(sentences(*(full_stop(with_semicolons(it)) for it in (clauses, asked) if it)))


def _now(context: Context, hours: str) -> str:
    if not parse_hours(hours).is_open(context.now):
        opens = opens_next(hours, context.now)
        return with_commas([_("现在不开放"), *([_opens(context, opens)] if opens else [])])
    closes = closes_next(hours, context.now)
    until = [_("{when}关门").format(when=_moment(context, closes))] if closes else []
    return with_commas([_("现在开放"), *until])


def _opens(context: Context, moment: datetime) -> str:
    return _("{when}开门").format(when=_moment(context, moment))


def _moment(context: Context, moment: datetime) -> str:
    return time_name(moment.date(), context.now.date(), clock=moment.time())


def _on(context: Context, hours: str, day: date, when: When) -> str:
    name, spans = time_name(day, context.now.date(), when.part, when.clock), _spans(hours, day, when)
    if not spans:
        return _("{when}不开放").format(when=name)
    return noted(_("{when}开放").format(when=name), "" if when.clock else listed(spans))


def _spans(hours: str, day: date, when: When) -> list[str]:
    """Those in which it is open at the time asked."""
    if when.clock:
        return [f"{when.clock:%H:%M}"] * parse_hours(hours).is_open(datetime.combine(day, when.clock))
    begins, ends = (
        it.hour * 60 + it.minute for it in (PARTS[when.part] if when.part else (time(), time.max))
    )
    today = parse_hours(hours).week[day.weekday()]
    return [
        f"{_clock(opens)}-{_clock(closes)}" for opens, closes in today if opens < ends and closes > begins
    ]


def _clock(minutes: int) -> str:
    hour, minute = divmod(minutes if minutes <= 24 * 60 else minutes - 24 * 60, 60)
    return f"{hour:02}:{minute:02}"
