"""What the skill does and does not do."""

from collections.abc import Sequence
from typing import Literal

from assistant.markdown import plain

Matter = Literal["applying", "purpose", "changing", "approval"]
Topic = Literal["buying", "planning", "expenses", "approving", "others"]
Unrecorded = Literal["transport", "budget"]

_UNRECORDED: dict[Unrecorded, str] = {"transport": "交通方式（航班、车次）", "budget": "预算"}
_DECLINED: dict[Topic, str] = {
    "buying": "我不能订票、改签或订酒店，请在审批通过后通过学校的订票渠道办理。",
    "planning": "我不能规划行程，也查不了车次、航班和目的地的情况。",
    "expenses": "我不能办理报销，请咨询财务部门。",
    "approving": "我不能代为审批，差旅单只能由审批人处理。",
    "others": "我只能查看和办理您本人的差旅单。",
}
_EXPLAINED: dict[Matter, str] = {
    "applying": "告诉我去哪个城市、哪天出发、哪天回来和出差事由，这几项都要填。您确认后我再提交。",
    "purpose": "事由必须填，审批人要看。一句话说明去做什么就行，比如“事由是参加学术会议”。",
    "changing": (
        "提交后可以修改或取消，告诉我是哪一趟就行。修改后要重新审批，取消后不可恢复。"
        "机票和酒店不会随之自动退订。"
    ),
    "approval": "提交后由审批人处理，多久批下来取决于审批人。可以随时问我“批了吗”。",
}


class Scope:
    @staticmethod
    def introduction() -> str:
        return "我可以帮您提交、查询、修改和取消差旅申请，比如“下周三去北京出差三天，参加学术会议”。"

    def declined(self, topic: Topic) -> str:
        return _DECLINED[topic]

    def explained(self, matter: Matter) -> str:
        return _EXPLAINED[matter]

    def unrecorded(self, matters: Sequence[Unrecorded]) -> str:
        return f"差旅单不记录{'和'.join(_UNRECORDED[each] for each in matters)}，您说的这部分没有填进去。"

    def unused_day(self, words: str) -> str:
        return f"您提到的“{plain(words)}”没有填进去。要用这个日期，请说“改成{plain(words)}”。"

    def ask_apart(self, words: str) -> str:
        return f"先办出差的事，“{plain(words)}”请再单独问我一次。"

    def one_at_a_time(self, later: str) -> str:
        return f"先办第一件事，办完再处理“{plain(later)}”。"

    def next_request(self, words: str) -> str:
        return f"接着办“{plain(words)}”。"

    def say_again(self, words: str) -> str:
        return f"“{plain(words)}”还没有办，请再说一遍。"

    def welcome(self) -> str:
        return "好的，有需要随时说。"

    def unavailable(self) -> str:
        return "差旅申请暂时无法办理，请稍后再试。"

    def refusal(self, refusal: Exception) -> str:
        return plain(str(refusal))
