"""What was booked, what was not, and what was cancelled."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from django.utils import timezone

from assistant.dates import spelled
from assistant.markdown import plain
from assistant.skills.outing.conversation.wording import stops
from assistant.skills.outing.conversation.wording.adjustments import faults
from assistant.skills.outing.conversation.wording.terms import hours
from assistant.skills.outing.models import Booking
from assistant.skills.outing.planning.results import Dropped
from assistant.skills.outing.planning.values import DELIVERY, KINDS
from spaces.context import Context

DONE, PARTLY, REPEATED = "全部订好了。", "只订到了一部分。", "这份行程已经订过了，没有重复预订。"
NONE_BOOKED = "一站也没能订上。"
GONE = "这次出游的预订已经取消了。"
NOTHING_HELD = "你目前没有已预订的出游。"
NO_SUCH_OUTING = "没有找到你说的那次出游，所以没有取消任何预订。"
CANNOT_CHANGE = f"已经订好的行程不能直接改。可以先说“{stops.CANCEL}”，再重新安排。"
HOW_TO_CANCEL = f"不去的话，说“{stops.CANCEL}”就会释放名额。"


def day_of(booking: Booking) -> date:
    return timezone.localtime(booking.starts_at).date()


def timeline(context: Context, held: Sequence[Booking]) -> str:
    def line(each: Booking) -> str:
        way = "配送到场"
        if each.kind != DELIVERY:
            way = stops.walk(context, each.from_poi_id, each.poi_id, each.walk_minutes, each.is_step_free)
        return (
            f"- **{_hours(each)} {_name(each)}** {KINDS[each.kind]}确认号 {each.confirmation}；"
            f"{stops.price(each.cost, each.party)}；{way}"
        )

    first = held[0]
    title = f"{spelled(day_of(first), context.now.date())}，{first.party} 人，行程编号 {first.outing_id}："
    total = stops.price(sum((each.cost for each in held), Decimal(0)), first.party)
    return "\n".join([title, "", *map(line, held), "", f"合计：{total}。"])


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


def cancelled(released: Sequence[Booking], today: date) -> str:
    lines = (
        f"- {spelled(day_of(each), today)}{_hours(each)} {_name(each)}，确认号 {each.confirmation}"
        for each in released
    )
    return "\n".join(["已取消下面的预订，名额已经释放。此前没有收取费用，所以不涉及退款。\n", *lines])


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
