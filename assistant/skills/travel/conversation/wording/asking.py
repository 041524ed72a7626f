"""Summaries, conflicts and the questions that ask for a yes."""

from collections.abc import Sequence

from assistant.dates import spelled
from assistant.markdown import plain
from assistant.skills.travel.conversation.state.draft import Draft
from assistant.skills.travel.conversation.state.memory import Act, Step
from assistant.skills.travel.conversation.wording.pieces import VERBS, Pieces
from assistant.skills.travel.models import Booking, Order
from assistant.skills.travel.records.conflicts import Conflict, ConflictType, Severity
from assistant.skills.travel.records.policy import Breach
from assistant.skills.travel.records.trip import Trip


class Asking(Pieces):
    def summary(self, trip: Trip, breaches: Sequence[Breach], before: Draft | None) -> str:
        return f"请核对这份差旅申请：\n\n{self._details(trip, before)}{self._breaches(breaches)}"

    def what_to_change(self, order: Order, trip: Trip, is_about_dates: bool) -> str:
        question = "要改成哪天出发，或哪天回来？" if is_about_dates else "要改哪一项，改成什么？"
        return f"差旅单 {order.pk} 现在是：\n\n{self._details(trip, order.trip)}\n\n{question}"

    def likely_changes(self) -> list[str]:
        return ["晚一天回", "整体推迟一天", "提前一天去", "事由不对", "不改了"]

    def changes(
        self, order: Order, trip: Trip, bookings: Sequence[Booking], breaches: Sequence[Breach]
    ) -> str:
        affected = f"\n\n这些预订可能受影响：\n\n{self._bookings(bookings)}" if bookings else ""
        return (
            f"请核对差旅单 {order.pk}（{order.get_status_display()}）的修改：\n\n"
            f"{self._details(trip, order.trip)}{self._breaches(breaches)}{affected}\n\n修改后需要重新审批。"
        )

    def cancelling(self, order: Order, bookings: Sequence[Booking]) -> str:
        booked = f"它还有 {len(bookings)} 项预订，取消后我会再问您是否退订。" if bookings else ""
        return (
            f"要取消的是差旅单 {order.pk}（{order.get_status_display()}）："
            f"\n\n{self._details(order.trip)}\n\n"
            f"**取消后不可恢复**，审批也会一并撤回。{booked}"
        )

    def outdated(self) -> str:
        return "情况刚刚有变化，所以还没有办理，请重新核对。"

    def conflicts(self, conflicts: Sequence[Conflict]) -> str:
        return "\n\n".join(map(self._conflict, conflicts))

    def question(self, act: Act, step: Step, conflicts: Sequence[Conflict], order: Order | None) -> str:
        verb = VERBS[act]
        if step == "conflict":
            return f"这项冲突需要您单独确认。明知有冲突，仍要{verb}吗？"
        if step == "approved":
            effect = "原审批将作废，需要重新审批" if act == "modify" else "不可恢复，已有的预订也可能受影响"
            return f"差旅单 {order} **已经审批通过**，{verb}后{effect}。请再确认一次：确定{verb}吗？"
        if any(conflict.severity != Severity.LOW for conflict in conflicts):
            return f"要调整行程，还是继续{verb}？"
        return f"确认{verb}吗？"

    def answers(self, act: Act, step: Step) -> list[str]:
        verb = VERBS[act]
        yes = f"我知道有冲突，仍然{verb}" if step == "conflict" else f"确认{verb}"
        return [
            yes,
            *{"cancel": ["不取消"], "cancel_bookings": ["保留预订"]}.get(act, [f"先不{verb}", "放弃"]),
        ]

    def _breaches(self, breaches: Sequence[Breach]) -> str:
        return "".join(f"\n\n提示：{breach.message}，是否批准由审批人决定。" for breach in breaches)

    def _conflict(self, conflict: Conflict) -> str:
        other = f"差旅单 {conflict.order_id}（{self._line(conflict.other)}）"
        lead = {Severity.LOW: "提示：", Severity.MEDIUM: "**请注意**：", Severity.HIGH: "**严重冲突**："}[
            conflict.severity
        ]
        day, cities = spelled(conflict.day, self.today), [plain(city) for city in conflict.cities]
        hours = f"{round(conflict.minutes / 60, 1):g} 小时"
        if conflict.type == ConflictType.SAME_CITY_OVERLAP:
            return f"{lead}与{other}同城且时间重叠，请留意是否重复。"
        if conflict.type == ConflictType.CROSS_CITY_OVERLAP:
            return f"{lead}与{other}时间重叠，您不可能同时在两个城市。"
        if conflict.type == ConflictType.TIGHT_CONNECTION:
            return f"{lead}与{other}衔接太紧，{day}要走 {' → '.join(cities)}，路上约 {hours}。建议错开一天。"
        return (
            f"{lead}与{other}前后相接，前一天在{cities[0]}，{day}却从{cities[1]}出发，两地相距约 {hours}。"
            f"建议改从{cities[0]}出发，或留出路上的时间。"
        )
