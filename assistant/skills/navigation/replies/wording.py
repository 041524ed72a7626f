"""The navigation skill's replies. Each name, number and link in them is passed in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.markdown import plain
from assistant.skills.navigation.conversation.arguments import End, Topic
from assistant.skills.navigation.replies.clauses import places, routes
from assistant.skills.navigation.replies.clauses.contacts import desk_line, help_list, open_map
from assistant.skills.navigation.replies.clauses.limits import limits
from assistant.skills.navigation.replies.clauses.typography import (
    echo,
    full_stop,
    sentences,
    set_off,
    tidy,
    with_commas,
    with_semicolons,
)
from navigation.journeys import Journey
from navigation.routing.results import Route
from spaces.context import Context
from spaces.desks import DeskContact
from spaces.places import Place
from spaces.translation import gettext as _
from spaces.translation import noted, pgettext


@dataclass(frozen=True)
class Walk:
    start: Place
    destination: Place
    journey: Journey
    url: str
    from_lift_hall: bool
    is_nearest: bool
    caveats: Sequence[str]
    also_asked: Sequence[str]

    @property
    def notes(self) -> list[str]:
        return [*map(plain, self.caveats), *limits(self.also_asked)]


class Voice:
    """Students are addressed as 你, everyone else as 您."""

    def __init__(self, context: Context, *, map_locates: Callable[[], bool] = lambda: False) -> None:
        self.context = context
        self.you = _("你") if context.role.code == "student" else _("您")
        self._map_locates = map_locates

    def say(self, text: str, **values: object) -> str:
        """Fills in a translated text, and its `{you}`."""
        return text.format(you=self.you, **values)

    def name(self, place: Place) -> str:
        return places.name(self.context, place)

    def title(self, place: Place) -> str:
        return places.title(self.context, place)

    def whereabouts(self, place: Place | None) -> str:
        """A sentence, or nothing without a place."""
        return full_stop(places.whereabouts(self.context, place)) if place else ""

    def introduction(self) -> str:
        return self.say(_("我可以为{you}指路：告诉我从哪里出发、要去哪里，就能得到校内的步行路线。"))

    def route(self, walk: Walk) -> str:
        route = walk.journey.route
        assert route
        facts = [routes.length(route)]
        facts.append(self._floors(walk, route) if route.segments else _("具体走法请以地图为准"))
        if any(segment.segment_type == "outdoor" for segment in route.segments):
            facts.append(_("含室外路段"))
        start, goal = self._start(walk), self.title(walk.destination)
        if start == goal:
            start, goal = (places.with_address(self.context, end) for end in (walk.start, walk.destination))
        goal = _nearest(goal, walk.is_nearest)
        lead = self.say(
            _("{you}从{start}到{goal}，{facts}"), start=start, goal=goal, facts=with_commas(facts)
        )
        return sentences(full_stop(tidy(with_semicolons([lead, *walk.notes]))), open_map(walk.url))

    def approach(
        self, walk: Walk, doors: Sequence[str], unmapped_part: str, steps: str, desk: DeskContact | None
    ) -> str:
        """The walk between the doors that are mapped, if there is one, and where the map ends."""
        journey, route, title = walk.journey, walk.journey.route, self.title(walk.destination)
        nearest = (
            _("最近的是{place}。").format(place=title) if walk.is_nearest and journey.unmapped_goal else ""
        )
        lead = ""
        if route:
            start = set_off(doors[0]) if journey.unmapped_start else self._start(walk)
            goal = set_off(doors[1]) if journey.unmapped_goal else _nearest(title, walk.is_nearest)
            facts = [routes.length(route, follows_the_goal=True)]
            # 不用换层 would be a claim about the unmapped part too.
            if route.floor_change and not journey.unmapped_goal:
                facts.append(self._floors(walk, route))
            lead = _("从{start}到{goal}{facts}。").format(start=start, goal=goal, facts=with_commas(facts))
            lead = lead if route.reachable else _no_route(start, goal, route)
        text = tidy(sentences(nearest, lead, plain(unmapped_part), *map(full_stop, walk.notes)))
        return "\n\n".join(filter(None, (text, steps, help_list(self.context, desk, walk.url))))

    def already_there(self, start: Place, destination: Place, url: str) -> str:
        if start == destination:
            lead = self.say(_("起点和终点都是{start}，{you}已经到了。"), start=self.name(start))
        else:
            text = _("{goal}和{start}在同一处，{you}已经到了。")
            lead = self.say(text, goal=self.title(destination), start=self.name(start))
        return sentences(tidy(lead), open_map(url))

    def need_origin(self, destination: Place | None, words: str, url: str) -> str:
        lead = self.whereabouts(destination) or _("要找最近的{words}，还需要一个起点。").format(
            words=echo(words)
        )
        return sentences(tidy(lead), self.ask_for_start(url))

    def ask_for_start(self, url: str) -> str:
        question = _("{you}从哪里出发？可以直接告诉我，也可以{link}，{find}后查看路线。")
        return self.say(question, link=open_map(url), find=self._find_start)

    def need_destination(self, start: Place | None) -> str:
        lead = _("好的，从{start}出发。").format(start=self.name(start)) if start else ""
        return tidy(sentences(lead, self.say(_("{you}要去哪里？说房间号或地点名称都可以。"))))

    def no_open_choice(self, reply: str) -> str:
        return sentences(_("刚才的选项已经失效。"), reply)

    def no_more_options(self, words: str, desk: DeskContact | None, url: str) -> str:
        text = _("没有其他和{words}相符的地点了，请{you}核对一下名称或房间号。")
        return self.with_help(self.say(text, words=echo(words)), desk, url)

    def not_found(self, words: str, end: End | None, desk: DeskContact | None, url: str) -> str:
        if end == "from":
            text = _("没有查到起点{words}，请{you}核对房间号或名称，或换一个起点。")
        else:
            text = _("没有查到{words}，请{you}核对房间号或名称。")
        return self.with_help(self.say(text, words=echo(words)), desk, url)

    def none_of_a_kind(self, words: str, desk: DeskContact | None, url: str) -> str:
        text = _("没有查到{words}，校园资料里还没有收录，{you}可以就近问一问。")
        return self.with_help(self.say(text, words=echo(words)), desk, url)

    def not_mapped(self, where: str, door: str, desk: DeskContact | None, url: str) -> str:
        """`door` is how far a walk can go, once there is a start."""
        offer = self.say(_("{you}从哪里出发？我可以指路到{door}。"), door=set_off(door)) if door else ""
        return self.with_help(sentences(plain(where), offer), desk, url)

    def start_not_mapped(
        self, start: Place, destination: Place | None, desk: DeskContact | None, url: str
    ) -> str:
        lead = self.say(_("起点{start}暂未纳入室内导航，请{you}换一个附近的起点。"), start=self.name(start))
        return self.with_help(sentences(lead, self.whereabouts(destination)), desk, url)

    def out_of_scope(self, end: End | None, desk: DeskContact | None) -> str:
        text = _("{you}说的起点不在可导航范围。") if end == "from" else _("{you}说的地方不在可导航范围。")
        return self.with_help(self.say(text), desk, None)

    def unreachable(
        self, start: Place, destination: Place, route: Route, desk: DeskContact | None, url: str
    ) -> str:
        advice = self.say(_("{you}可以问问服务台，或换一个终点。"))
        if places.location(self.context, destination):
            advice = _("{where}，{advice}").format(
                where=places.whereabouts(self.context, destination), advice=advice
            )
        lead = _no_route(self.name(start), self.name(destination), route)
        return self.with_help(sentences(lead, advice), desk, url)

    def unavailable(self, desk: DeskContact | None, url: str) -> str:
        return self.with_help(
            self.say(_("导航服务暂时没有响应，现在给不出路线，请{you}稍后再试。")), desk, url
        )

    def room_type(self, place: Place | None) -> str:
        limit = self.say(_("房间的类型、用途和容量请{you}以空间主数据为准，我这里只负责指路。"))
        return tidy(sentences(self.whereabouts(place), limit))

    def desk_info(self, desk: DeskContact | None) -> str:
        return desk_line(self.context, desk, with_hours=True)

    def declined(self, topic: Topic, url: str | None) -> str:
        if url:
            text = _("{you}可以告诉我身边的房间号，也可以{link}后{find}。")
            offer = self.say(text, link=open_map(url), find=self._find_start)
        else:
            offer = self.say(_("需要找路的话，{you}告诉我起点和终点就行。"))
        return sentences(_("抱歉，{limit}。").format(limit=limits([topic])[0]), offer)

    def with_help(self, lead: str, desk: DeskContact | None, url: str | None) -> str:
        return f"{tidy(lead)}\n\n{help_list(self.context, desk, url)}"

    @property
    def _find_start(self) -> str:
        return pgettext("on the map", "定位") if self._map_locates() else pgettext("on the map", "搜索起点")

    def _start(self, walk: Walk) -> str:
        name = places.in_a_sentence(self.context, self.context.spoken_name_of(walk.start))
        if walk.from_lift_hall:
            return set_off(_("{place}电梯厅").format(place=name))
        return set_off(noted(name, places.stop_kind(walk.start)))

    def _floors(self, walk: Walk, route: Route) -> str:
        return routes.floors(self.context, walk.start, walk.destination, route)


def _nearest(title: str, is_nearest: bool) -> str:
    return pgettext("goal", "最近的{place}").format(place=title) if is_nearest else title


def _no_route(start: str, goal: str, route: Route) -> str:
    text = _("从{start}到{goal}暂时给不出路线：{obstacle}。")
    return text.format(start=start, goal=goal, obstacle=routes.obstacle(route))
