"""Replies about flights, trains and hotels."""

from collections.abc import Sequence

from assistant.skills.travel.conversation.wording.pieces import Pieces
from assistant.skills.travel.models import Booking
from assistant.skills.travel.records.statuses import BookingKind


class Booked(Pieces):
    def kinds(self, kinds: Sequence[str]) -> str:
        return "".join(f"，{BookingKind(kind).label}" for kind in kinds)

    def bookings(self, bookings: Sequence[Booking], total: int) -> str:
        if not bookings:
            return "没有找到符合条件的预订。"
        part = f"，下面是最近的 {len(bookings)} 项" if total > len(bookings) else ""
        return f"找到 {total} 项预订{part}：\n\n{self._bookings(bookings)}"

    def nothing_to_unbook(self, found: Sequence[Booking]) -> str:
        return f"这些预订都已经取消了：\n\n{self._bookings(found)}" if found else "没有找到可以取消的预订。"

    def cancelling_bookings(self, bookings: Sequence[Booking]) -> str:
        return f"这些预订还有效：\n\n{self._bookings(bookings)}\n\n要取消这些预订吗？取消后不可恢复。"

    def bookings_kept(self) -> str:
        return "好的，预订没有取消。"

    def bookings_cancelled(self, bookings: Sequence[Booking]) -> str:
        if all(booking.is_cancelled for booking in bookings):
            return f"预订已取消：\n\n{self._bookings(bookings)}"
        return (
            f"{self._bookings(bookings)}\n\n没有得到订票服务的确认，上面标明的票**尚未取消**。"
            "可以稍后让我再取消一次，或联系差旅管理人员退票。"
        )
