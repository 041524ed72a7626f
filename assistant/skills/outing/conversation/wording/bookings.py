"""What was booked, what was not, and what was cancelled."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from django.utils import timezone

from assistant.dates import spelled
from assistant.markdown import plain
from assistant.skills.outing.conversation.wording import buttons, questions, stops
from assistant.skills.outing.conversation.wording.adjustments import faults
from assistant.skills.outing.conversation.wording.terms import hours
from assistant.skills.outing.models import Booking
from assistant.skills.outing.planning.results import Dropped
from assistant.skills.outing.planning.values import DELIVERY, KINDS
from spaces.context import Context

DONE, PARTLY, REPEATED = "全部订好了。", "只订到了一部分。", "这份行程已经订过了，没有重复预订。"
NONE_BOOKED = "一站也没能订上。"
GONE = "这次出游的预订已经取消了。"
NOTHING_HELD = "目前没有已预订的出游。"
NO_SUCH_OUTING = "没有找到那次出游，所以没有取消任何预订。"
NO_SUCH_STOP = "没认出说的是哪一站，预订都没有动。要取消哪一站？"
CANNOT_CHANGE = "订好的行程不能整体改时间、人数或预算，要先取消，再按新条件重新安排。"
REPLAN = f"新的条件已经记下，说“{buttons.GO_ON}”就重新安排。"
BOOKED_ELSEWHERE = "这次出游不是在当前对话里订的，不能直接更换。可以先取消，再另外安排。"
WHICH_STOP = "想换哪一站？"
NOT_EXCHANGED = "情况有变化，没能换成，原来的预订没有动。"
HOW_TO_CANCEL = f"不去的话，说“{buttons.CANCEL}”就会释放名额；也可以只取消或更换某一站。"


def day_of(booking: Booking) -> date:
    return timezone.localtime(booking.starts_at).date()


def line(context: Context, each: Booking) -> str:
    way = "配送到场"
    if each.kind != DELIVERY:
        way = stops.walk(context, each.from_poi_id, each.poi_id, each.walk_minutes, each.is_step_free)
    return (
        f"**{_hours(each)} {_name(each)}** {KINDS[each.kind]}确认号 {each.confirmation}；"
        f"{stops.price(each.cost, each.party)}；{way}"
    )


def timeline(context: Context, held: Sequence[Booking]) -> str:
    first = held[0]
    title = f"{spelled(day_of(first), context.now.date())}，{first.party} 人，行程编号 {first.outing_id}："
    total = stops.price(sum((each.cost for each in held), Decimal(0)), first.party)
    return "\n".join([title, "", *(f"- {line(context, each)}" for each in held), "", f"合计：{total}。"])


def unbooked(missed: Sequence[Dropped]) -> str:
    return "\n\n".join(
        f"> 没订上：{stops.name_of(each.stop.venue)}（{faults(each.faults)}），也没有符合条件的可以替换。"
        for each in missed
    )


def which(outings: Sequence[Sequence[Booking]], today: date) -> str:
    lines = (f"{number}. {label(held, today)}" for number, held in enumerate(outings, 1))
    return "\n".join(["要取消哪一次？\n" if len(outings) > 1 else "是要取消这一次吗？\n", *lines])


def label(held: Sequence[Booking], today: date) -> str:
    start = timezone.localtime(held[0].starts_at)
    return f"{spelled(start.date(), today)}{start:%H:%M} 起：{'、'.join(map(_name, held))}"


def about_to_cancel(chosen: Sequence[Booking], today: date) -> str:
    question = f"要取消下面{f'这 {len(chosen)} 项' if len(chosen) > 1 else '这一项'}预订吗？现在还没有取消。"
    return f"{question}\n\n{_listed(chosen, today)}"


def cancelled(released: Sequence[Booking], today: date) -> str:
    return f"已取消下面的预订，名额已经释放。此前没有收取费用，所以不涉及退款。\n\n{_listed(released, today)}"


def about_to_exchange(old: Booking) -> str:
    return f"要把 {_hours(old)} 的{_name(old)}改订成下面这个吗？其他各站不变；新的订上了，原来的才会取消。"


def exchanged(old: Booking, new: Booking) -> str:
    return f"已改订 {_hours(new)} 的{_name(new)}，原来的预订（{old.confirmation}）已取消。"


def no_substitute(old: Booking) -> str:
    return f"在不影响其他各站的前提下，没有找到合适的来替换{_name(old)}。原来的预订没有动。"


def no_other_time(old: Booking, in_the_way: Sequence[Booking]) -> str:
    if in_the_way:
        others = "、".join(f"{_hours(each)} 的{_name(each)}" for each in in_the_way)
        return (
            f"{_name(old)}改不到那个时间：还订着 {others}，各站的先后顺序不能变。"
            "可以先取消那一站，再改时间。原来的预订没有动。"
        )
    return (
        f"{_name(old)}改不到那个时间：和其他各站冲突、超出了出游的时段，或者那时没有空位。原来的预订没有动。"
    )


def aside(kind: str, has_bookings: bool) -> str:
    if kind == "outing_terms":
        return questions.TERMS
    if kind == "thanks":
        return "不客气，玩得开心！" if has_bookings else "不客气。"
    return "好，预订都保留着，没有改动。" if has_bookings else "好的。"


def _listed(held: Sequence[Booking], today: date) -> str:
    return "\n".join(
        f"- {spelled(day_of(each), today)}{_hours(each)} {_name(each)}，确认号 {each.confirmation}"
        for each in held
    )


def called_off(gone: Iterable[Booking], today: date) -> str:
    return "\n\n".join(
        f"> {spelled(day_of(each), today)}{_hours(each)} {_name(each)}的预订（{each.confirmation}）"
        f"已被工作人员取消，原因：{plain(each.cancel_reason) or '未说明'}"
        for each in gone
    )


def kept(left: Sequence[Booking]) -> str:
    return f"{'、'.join(map(_name, left))}的预订仍然保留。" if left else ""


def more(count: int) -> str:
    return f"另有 {count} 次更晚的出游没有列出。" if count > 0 else ""


def booked_event(booking: Booking) -> str:
    return f"{KINDS[booking.kind]}：{booking.marked_name}，确认号 {booking.confirmation}"


def _name(booking: Booking) -> str:
    return stops.marked(booking.name, booking.is_invented)


def _hours(booking: Booking) -> str:
    return hours(timezone.localtime(booking.starts_at), timezone.localtime(booking.ends_at))
