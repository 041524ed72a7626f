"""Where else to turn: a desk, and the map."""

from assistant.markdown import link, plain
from assistant.skills.navigation.replies.clauses.typography import with_commas
from spaces.context import Context
from spaces.desks import DeskContact
from spaces.details.opening import hours_in
from spaces.translation import gettext as _
from spaces.translation import noted, pgettext


def open_map(url: str) -> str:
    return link(_("在地图中打开"), url)


def help_list(context: Context, desk: DeskContact | None, url: str | None) -> str:
    lines = [desk_line(context, desk, with_hours=False)]
    lines += [_("地图：{link}").format(link=open_map(url))] if url else []
    return "\n".join(f"- {line}" for line in lines)


def desk_line(context: Context, desk: DeskContact | None, *, with_hours: bool) -> str:
    if not desk:
        return _("服务台：联系方式暂无")
    missing = pgettext("in a sentence", "暂无")
    facts = [
        _("电话 {phone}").format(phone=plain(desk.phone or missing)),
        _("位置 {location}").format(location=plain(desk.location or missing)),
    ]
    if with_hours or not desk.is_open:
        text = _("值班时间 {hours}") if desk.is_open else _("现在无人值班，值班时间 {hours}")
        facts.append(text.format(hours=plain(hours_in(context, desk.hours) if desk.hours else missing)))
    line = _("{desk}：{facts}").format(desk=plain(desk.name), facts=with_commas(facts))
    return noted(line, link(_("查看位置"), desk.link) if desk.link else "")
