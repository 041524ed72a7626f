"""How a trip, an approval and a booking are written, in whichever reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from assistant.dates import spelled
from assistant.markdown import plain
from assistant.skills.travel.conversation.state.draft import Draft
from assistant.skills.travel.conversation.state.memory import Act
from assistant.skills.travel.models import Approval, Booking
from assistant.skills.travel.records import queries
from assistant.skills.travel.records.statuses import ApprovalStatus, OrderStatus
from assistant.skills.travel.records.trip import TRIP_FIELDS, Trip

TITLES = dict(zip(TRIP_FIELDS, ("出发城市", "目的地", "出发日期", "返回日期", "事由"), strict=True))
VERBS: dict[Act, str] = {"submit": "提交", "modify": "修改", "cancel": "取消", "cancel_bookings": "取消预订"}


@dataclass(frozen=True)
class Pieces:
    today: date

    def _value(self, trip: Trip | Draft, name: str) -> str:
        value = getattr(trip, name)
        return spelled(value, self.today) if isinstance(value, date) else plain(value)

    def _marked(self, trip: Trip | Draft, before: Trip | Draft | None, name: str) -> str:
        """With the value that it replaces, if it replaces one."""
        if before and getattr(before, name) not in (None, getattr(trip, name)):
            return f"{self._value(before, name)} → **{self._value(trip, name)}**"
        return self._value(trip, name)

    def _details(self, trip: Trip, before: Trip | Draft | None = None) -> str:
        return "\n".join(
            f"- {title}：{self._marked(trip, before, name)}"
            + (f"，共 {trip.days} 天" * (name == "return_date"))
            for name, title in TITLES.items()
        )

    def _line(self, trip: Trip) -> str:
        back = "当天往返" if trip.days == 1 else f"至 {self._value(trip, 'return_date')}"
        cities = f"{plain(trip.departure_city)} → {plain(trip.destination)}"
        return f"{cities}，{self._value(trip, 'departure_date')}{back}"

    def _progress(self, approval: Approval) -> str:
        if approval.status == ApprovalStatus.PENDING:
            approver = f" {plain(queries.name_of(approval.approver))} " if approval.approver else "审批人"
            return f"审批单 {approval.pk} 待审批，正在等{approver}处理。"
        comment = f"，审批意见：{plain(approval.comment).rstrip('。')}" if approval.comment else ""
        advice = "修改后可以重新审批。" if approval.order.status == OrderStatus.REJECTED else ""
        return f"审批单 {approval.pk} {approval.get_status_display()}{comment}。{advice}"

    def _bookings(self, bookings: Sequence[Booking]) -> str:
        def line(booking: Booking) -> str:
            is_stuck = booking.cancel_requested_at and not booking.is_cancelled
            status = "已申请退订，尚未取消" if is_stuck else booking.get_status_display()
            amount = f"，{booking.amount.normalize():f} 元" if booking.amount is not None else ""
            what = f"{booking.get_kind_display()} {booking.pk}：{plain(booking.description)}{amount}"
            return f"- {what}（{status}；差旅单 {booking.order_id}）"

        return "\n".join(map(line, bookings))
