"""What the skill says that it does not do."""

from collections.abc import Sequence

from assistant.skills.navigation.replies.clauses.typography import with_semicolons
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

_LIMITS = {
    "parking": gettext_noop("我查不了空余车位，也不能引导到具体车位，只能指路到停车场"),
    "booking": gettext_noop("我不能预约或借用场地，请通过学校的预约渠道办理"),
    "access": gettext_noop("能否进门由门禁系统决定，我无法查询或开通，有路线也不代表有通行权限"),
    "reminder": gettext_noop("我不能设置提醒或定时推送，出发前问我一句就好"),
    "guidance": gettext_noop("我没有 AR、语音播报或全程跟随的导航，只提供文字路线和地图链接"),
    "positioning": gettext_noop("我无法得知实时位置"),
    "occupancy": gettext_noop("我查不了房间的使用情况和课程安排"),
    "people": gettext_noop("我不提供人员的位置或联系方式"),
    "devices": gettext_noop("我不能查看或控制设备，设备问题请找服务台"),
    "private": gettext_noop("办公区和设备用房不在可导航范围"),
    "transport": gettext_noop("我只提供步行路线，不含乘车和骑行"),
    "stairs": gettext_noop("我按最快的走法规划，不能指定只走楼梯"),
    "stops": gettext_noop("一次只规划一段，到了再告诉我下一站"),
}


def limits(topics: Sequence[str]) -> list[str]:
    return [_(_LIMITS[topic]) for topic in dict.fromkeys(topics) if topic in _LIMITS]


def with_notes(reply: str, also_asked: Sequence[str]) -> str:
    if not (notes := limits(also_asked)):
        return reply
    return f"{reply}\n\n" + _("另外，{notes}。").format(notes=with_semicolons(notes))
