"""Replies while a draft is being filled in."""

from collections.abc import Sequence

from assistant.dates import Problem
from assistant.markdown import plain
from assistant.skills.travel.conversation.state.draft import Doubt, Draft, Field
from assistant.skills.travel.conversation.wording.pieces import TITLES, Pieces
from assistant.skills.travel.models import Order
from assistant.skills.travel.records.trip import MAX_DAYS, MAX_PURPOSE_LENGTH, MAX_YEARS_AHEAD, TRIP_FIELDS

LONGEST_QUOTE = 30
_ASKS = dict(
    zip(TRIP_FIELDS, ("从哪个城市出发", "去哪个城市", "哪天出发", "哪天回来", "出差事由是什么"), strict=True)
)
_LIKELY_ANSWERS = {
    "departure_city": ["从北京出发", "从上海出发", "从广州出发"],
    "destination": ["去北京", "去上海", "去广州", "去深圳"],
    "departure_date": ["明天出发", "下周一出发"],
    "return_date": ["当天回", "去两天", "去三天"],
    "purpose": ["参加学术会议", "调研", "参加培训"],
}
_DOUBTS: dict[str, str] = {
    Problem.PAST: "{}已经过去了。",
    Problem.NO_SUCH_DAY: "日历上没有{}这一天。",
    Problem.WEEKDAY_DISAGREES: "{}的日期和星期对不上。",
    Problem.REVERSED: "返回日期不能早于出发日期。",
    Problem.VAGUE: "{}还定不到具体哪一天。",
    Problem.TOO_FAR: f"{{}}太远了，只能申请 {MAX_YEARS_AHEAD} 年以内的出差。",
    "too_long": f"这样行程会超过 {MAX_DAYS} 天，请核对日期；确实这么久的话请分段申请。",
    "length_disagrees": "您说的天数和起止日期对不上。",
    "nothing_to_shift": "日期还没有定，没法提前或推后。",
    "how_far": "还不知道要挪几天。",
    "province": "{}是省级地区，需要具体到城市。",
    "several_cities": "一张差旅单只能填一个出发城市和一个目的地，{}请分开申请。",
    "added_city": "一张差旅单只能填一个目的地，{}需要另外申请，这一张的目的地没有变。",
    "unknown_city": "没有认出{}是哪个城市，请说国内的地级市或直辖市。",
    "same_city": "出发城市和目的地不能都是{}。",
    "long_purpose": f"事由最多 {MAX_PURPOSE_LENGTH} 个字，请说得简短些。",
}


class Filling(Pieces):
    def doubts(self, doubts: Sequence[Doubt]) -> str:
        def quoted(words: str) -> str:
            return f"“{plain(words[:LONGEST_QUOTE])}”" if words else "这个日期"

        sentences = (
            _DOUBTS.get(each.about, _DOUBTS[Problem.VAGUE]).format(quoted(each.words)) for each in doubts
        )
        return "".join(dict.fromkeys(sentences))

    def need(
        self,
        draft: Draft,
        missing: Sequence[Field],
        doubts: Sequence[Doubt] = (),
        before: Draft | None = None,
    ) -> str:
        known = [
            f"{title} {self._marked(draft, before, name)}"
            for name, title in TITLES.items()
            if getattr(draft, name)
        ]
        known += [f"共 {draft.days} 天"] if draft.days and not draft.return_date else []
        noted = f"已记下：{'，'.join(known)}。\n\n" if known else ""
        hint = "可以说“事由是……”。" if list(missing) == ["purpose"] else ""
        return f"{noted}{self.doubts(doubts)}请问{'、'.join(_ASKS[name] for name in missing)}？{hint}"

    def likely_answers(self, draft: Draft, missing: Sequence[Field]) -> list[str]:
        """For the first thing that is missing, without the city at the trip's other end."""
        other = draft.departure_city or draft.destination
        return [*(each for each in _LIKELY_ANSWERS[missing[0]] if not (other and other in each)), "放弃"]

    def ways_on(self) -> list[str]:
        return ["继续", "放弃"]

    def next_steps(self, is_pending: bool) -> list[str]:
        return [*(["批了吗", "修改差旅单"] if is_pending else []), "我的差旅单", "我要申请出差"]

    def replaced(self, draft: Draft, changing: str) -> str:
        if changing:
            return f"对 {changing} 的修改已放弃，没有提交。"
        return f"之前那份去{plain(draft.destination)}的申请已放弃，没有提交。" if draft.destination else ""

    def reminder(self, changing: str) -> str:
        return f"{f'对 {changing} 的修改' if changing else '刚才的出差申请'}还没有提交，说“继续”可以接着办。"

    def held(self, changing: str) -> str:
        return (
            f"好的，{'修改' if changing else '申请'}先不提交。要改哪里请直接说；说“继续”接着办，"
            f"说“算了”就放弃。"
        )

    def dropped(self) -> str:
        return "好的，这份申请已放弃，没有提交。改主意的话，说“继续”可以找回。"

    def left_alone(self, order: Order | None) -> str:
        return f"好的，差旅单{f' {order.pk} ' if order else ''}保持不变。"

    def nothing_to_confirm(self) -> str:
        return "现在没有等您确认的差旅事项。"
