"""What was done to an order, and what is stored."""

from collections.abc import Sequence

from assistant.markdown import plain
from assistant.skills.travel.conversation.wording.pieces import Pieces
from assistant.skills.travel.models import Approval, Booking, Order, Profile
from assistant.skills.travel.records import queries
from assistant.skills.travel.records.policy import Breach, Limits
from assistant.skills.travel.records.statuses import ApprovalStatus

POSITIONS_OFFERED = 5


class Records(Pieces):
    def submitted(self, order: Order) -> str:
        return (
            f"已提交，差旅单号 **{order.pk}**。"
            f"\n\n{self._details(order.trip)}\n\n{self._progress(order.approval)}"
        )

    def duplicate(self, order: Order) -> str:
        return f"这趟行程已经提交过了，不会重复提交。\n\n{self.order(order)}"

    def same_as(self, other: Order) -> str:
        return f"这样改就和差旅单 {other.pk} 是同一趟行程了，所以没有修改。"

    def unchanged(self, order: Order) -> str:
        return f"这和差旅单 {order.pk} 现在的内容一样，没有做任何修改。"

    def modified(self, order: Order, bookings: Sequence[Booking]) -> str:
        affected = (
            f"\n\n这些预订不会自动变更，请核对；不需要的可以让我取消：\n\n{self._bookings(bookings)}"
            if bookings
            else ""
        )
        return (
            f"差旅单 **{order.pk}** 已修改，并重新发起了审批。\n\n{self._details(order.trip)}\n\n"
            f"{self._progress(order.approval)}{affected}"
        )

    def cancelled(self, order: Order) -> str:
        is_withdrawn = order.approval.status == ApprovalStatus.WITHDRAWN
        return f"差旅单 **{order.pk}**（{self._line(order.trip)}）已取消{'，审批已撤回' * is_withdrawn}。"

    def already_cancelled(self, order: Order) -> str:
        return f"差旅单 {order.pk}（{self._line(order.trip)}）之前已经取消了。"

    def no_such_order(self) -> str:
        return "没有找到您说的差旅单。可以说“我的差旅单”看看都有哪些。"

    def which_order(self, orders: Sequence[Order], total: int) -> str:
        return f"您说的是哪一张差旅单？\n\n{self._orders(orders, total)}\n\n请说序号、出发日期或单号。"

    def positions(self, count: int) -> list[str]:
        return [f"第 {number} 个" for number in range(1, min(count, POSITIONS_OFFERED) + 1)]

    def orders(self, orders: Sequence[Order], total: int, is_filtered: bool) -> str:
        if not orders:
            return "没有找到符合条件的差旅单。" if is_filtered else "您还没有差旅单。"
        return (
            f"{'符合条件的' if is_filtered else '您'}有 {total} 张差旅单：\n\n{self._orders(orders, total)}"
        )

    def order(self, order: Order) -> str:
        head = f"差旅单 **{order.pk}**（{order.get_status_display()}）："
        return f"{head}\n\n{self._details(order.trip)}\n\n{self._progress(order.approval)}"

    def approval(self, approval: Approval) -> str:
        return f"{self._progress(approval)}\n\n对应差旅单 {approval.order_id}：{self._line(approval.trip)}。"

    def no_approval(self) -> str:
        return "没有找到您的这项审批。"

    def profile(self, profile: Profile | None) -> str:
        if not profile:
            return "还没有您的差旅档案，所以申请时请告诉我出发城市。要建档请联系差旅管理人员。"
        facts = {
            "常驻城市": profile.base_city,
            "职级": profile.rank,
            "电话": profile.phone,
            "审批人": queries.name_of(profile.approver),
        }
        lines = "\n".join(f"- {title}：{plain(value) or '暂无'}" for title, value in facts.items())
        return f"您的差旅档案：\n\n{lines}\n\n如需更正，请联系差旅管理人员。"

    def policy(
        self, city: str | None, checked: Sequence[tuple[Limits, list[Breach]]], wanted: Sequence[str]
    ) -> str:
        if not any(limits.phrases for limits, _ in checked):
            return "还没有录入适用的差旅标准，请咨询差旅管理人员。"
        lines = []
        for limits, breaches in checked:
            where = f"{plain(city)}（{limits.tier_title}城市）" if city else f"{limits.tier_title}城市"
            line = f"- {where}：{'，'.join(limits.phrases) or '暂无'}。"
            if breaches:
                line += f"**超标**：{'；'.join(breach.message for breach in breaches)}。"
            elif wanted:
                is_set = all(getattr(limits, name) is not None for name in wanted)
                line += "您说的**符合标准**。" if is_set else "您问的这一项暂无标准。"
            lines.append(line)
        rank = checked[0][0].rank
        return f"{f'按您的职级（{plain(rank)}），' if rank else '通用的'}差旅标准是：\n\n" + "\n".join(lines)

    def _orders(self, orders: Sequence[Order], total: int) -> str:
        lines = [
            f"{number}. **{order.get_status_display()}** {self._line(order.trip)}，"
            f"{plain(order.purpose)}（{order.pk}）"
            for number, order in enumerate(orders, 1)
        ]
        more = (
            f"\n\n还有 {total - len(orders)} 张较早的，可以按城市、日期或状态来查。"
            if total > len(orders)
            else ""
        )
        return "\n".join(lines) + more
