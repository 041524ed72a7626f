"""How the navigation skill asks which of some places is meant."""

from collections.abc import Sequence

from assistant.markdown import plain
from assistant.skills.navigation.conversation.arguments import End
from assistant.skills.navigation.conversation.memory import Endpoint
from assistant.skills.navigation.replies.clauses.typography import echo, sentences, set_off, spaced, tidy
from assistant.skills.navigation.replies.wording import Voice
from spaces.context import Context
from spaces.places import Place
from spaces.translation import gettext as _
from spaces.translation import listed, plural

BUILDINGS_NAMED = 12


def which_one(voice: Voice, point: Endpoint, end: End, shown: Sequence[str], rest: Sequence[Place]) -> str:
    """`shown` holds the labels of the numbered options, and `rest` the places that come after them."""
    said = (_("起点{words}") if end == "from" else _("终点{words}")).format(words=echo(point.words))
    foot = _("回复序号或楼名即可。")
    if len(shown) == 1:
        head, foot = _("{you}说的{said}是这里吗？"), _("是的话请回复“对”，不是的话请回复“不是”。")
    elif point.is_suggested:
        head, foot = _("{you}说的{said}是下面哪一处？"), _("回复序号即可，都不对请回复“都不是”。")
    elif point.offset:
        head = _("{said}还有 {count} 处，{you}指的是哪一处？")
    else:
        head = _("{said}有 {count} 处，{you}指的是哪一处？")
    if point.is_inferred:
        head = _("{you}是要去{place}吗？") if len(shown) == 1 else _("{you}是要去下面哪一处？")
    head = voice.say(head, said=said, count=len(shown) + len(rest), place=set_off(shown[0]))
    if point.is_suggested and not (point.offset or point.is_inferred):
        head = sentences(_("没有完全同名的地点。"), head)
    if rest and point.is_suggested:
        foot = _("回复序号或全名即可，回复“都不是”看其他相近的地点。")
    elif rest:
        foot = plural("另有 {n} 处，在{buildings}。回复序号或楼名即可，回复“都不是”看后面的。", len(rest))
        foot = foot.format(n=len(rest), buildings=spaced(_buildings(voice.context, rest)))
    options = "\n".join(f"{number}. {plain(label)}" for number, label in enumerate(shown, 1))
    return f"{tidy(head)}\n\n{options}\n\n{tidy(foot)}"


def _buildings(context: Context, places: Sequence[Place]) -> str:
    buildings = list(dict.fromkeys(context.building_of(place) or _("室外") for place in places))
    named = listed([plain(building) for building in buildings[:BUILDINGS_NAMED]])
    if len(buildings) <= BUILDINGS_NAMED:
        return named
    return _("{buildings}等 {count} 栋楼").format(buildings=named, count=len(buildings))
