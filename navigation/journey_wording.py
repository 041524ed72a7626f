"""Says where the map's knowledge of a journey ends, in the same plain text for chat and the map page."""

from functools import reduce

from navigation.journeys import Journey, Stop, mapped_stop, place_of
from navigation.nearby import KIND_NAMES
from navigation.routing.instructions.wording import spaced
from navigation.toilets import is_adapted, is_not_adapted, is_toilet
from spaces.context import Context
from spaces.places import CONTAINERS, Place, SpaceType
from spaces.resolver import category_of
from spaces.translation import gettext as _
from spaces.translation import noted
from spaces.translation.labels import with_article


def door_of(context: Context, place: Place | None) -> str:
    """Where the walk to an unmapped place ends. Empty if no walk comes near it."""
    if not (place and mapped_stop(context, place)):
        return ""
    if context.language == "en":
        door = _("{building}门口") if context.building_poi(place) else _("{building}附近的路上")
        return door.format(building=with_article(context.building_of(place)))
    return _joined(place.building, "门口" if context.building_poi(place) else "附近的路上")


def unmapped_part(context: Context, journey: Journey) -> str:
    """Such as `4201 在 2F，楼内暂未纳入室内导航。`, and empty for a journey that is mapped throughout."""
    places = [place for place in (journey.unmapped_start, journey.unmapped_goal) if place]
    if not places:
        return ""
    if context.language == "en":
        return _in_english(context, places, _caveat(context, journey, places))
    if journey.in_one_building:
        clauses = _floors(context, journey)
        if not journey.unmapped_goal:  # the last clause is of the goal, which 那里 would point to
            return _sentence(clauses, "起点暂未纳入室内导航", _caveat(context, journey, places))
    else:
        # The sentence about the walk has named the buildings already.
        clauses = [_where(place, names_building=not journey.is_walkable) for place in places]
        if journey.is_walkable and journey.unmapped_goal and journey.unmapped_goal.type == SpaceType.BUILDING:
            clauses.pop()
        if start := journey.unmapped_start:
            clauses[0] = (
                _joined("起点是", start.name) if start.type in CONTAINERS else _joined("起点", clauses[0])
            )
            if journey.unmapped_goal and journey.unmapped_goal.type not in CONTAINERS:
                clauses[1] = _joined("终点", clauses[1])
    return _sentence(clauses, _what_is_unmapped(context, places), _caveat(context, journey, places))


def _caveat(context: Context, journey: Journey, places: list[Place]) -> str:
    if not (journey.in_one_building or all(mapped_stop(context, place) for place in places)):
        return _("，给不出路线")
    if not (journey.in_one_building or all(map(context.building_poi, places))):
        return _("，路边到楼门的一段地图上也没有")
    return _("，有没有无障碍通道也暂无资料") if journey.accessible else ""


def unmapped_place(context: Context, place: Place) -> str:
    """For an end whose other end is not known yet."""
    caveat = "" if mapped_stop(context, place) else _("，给不出路线")
    if context.language == "en":
        return _in_english(context, [place], caveat)
    return _sentence([_where(place, names_building=True)], _what_is_unmapped(context, [place]), caveat)


def toilet_caveats(
    context: Context, start: Stop, goal: Stop, *, accessible: bool, is_nearest: bool
) -> list[str]:
    """What is not known of the toilet that a walk leads to, or of a nearer one."""
    here, toilet = place_of(context, start), place_of(context, goal)
    if not (toilet and is_toilet(toilet)):
        return []
    caveats = []
    if accessible and is_not_adapted(toilet):
        caveats.append(_("资料显示这个洗手间没有无障碍设施，轮椅可能进不去"))
    elif accessible and not is_adapted(toilet):
        caveats.append(_("不确定这个洗手间是否有无障碍设施，暂无这方面的资料"))
    if is_nearest and here and here.building_id and not _are_toilets_known(context, here):
        caveats.append(_("{building}里有没有洗手间暂无资料").format(building=_before_chinese(context, here)))
    return caveats


def _are_toilets_known(context: Context, place: Place) -> bool:
    """A building that is mapped inside is known to have none, if it shows none."""
    section = context.snapshot.directory.sections.get(place.part, ())
    return any(is_toilet(it) and context.sees(it) for it in section) or _has_mapped_rooms(context, place)


def _sentence(clauses: list[str], unmapped: str, caveat: str) -> str:
    return "，".join([*clauses, unmapped]) + caveat + "。"


def _in_english(context: Context, places: list[Place], caveat: str) -> str:
    """Each place has a sentence of its own, where the Chinese strings clauses together."""
    sentences = []
    for place in places:
        name, building = context.name_of(place), context.building_of(place)
        if place.type in CONTAINERS:
            text = _("已找到{name}。").format(name=with_article(name))
        elif not building:
            text = _("{name}在室外。").format(name=name)
        else:
            name = (
                name
                if place.own_name or place.name_en
                else _("房间 {number}").format(number=place.room_number)
            )
            name = noted(name, "" if place.room_number in name else place.room_number)
            text = _("{name}在{building} {floor}。") if place.floor else _("{name}在{building}。")
            text = text.format(name=name, building=with_article(building), floor=place.floor)
        sentences.append(text)
    return " ".join([*sentences, f"{_what_is_unmapped(context, places)}{caveat}."])


def _before_chinese(context: Context, place: Place) -> str:
    """Its building's name, set off from the Chinese that follows."""
    building = context.building_of(place)
    return spaced(building, "里")[:-1] if context.language == "zh" else with_article(building)


def _what_is_unmapped(context: Context, places: list[Place]) -> str:
    if all(map(context.poi_of, places)):
        return _("楼门到那里的一段暂未纳入室内导航")
    has_doors = all(mapped_stop(context, place) for place in places)
    is_whole_building = has_doors and not any(_has_mapped_rooms(context, place) for place in places)
    return _("楼内暂未纳入室内导航") if is_whole_building else _("那里暂未纳入室内导航")


def _floors(context: Context, journey: Journey) -> list[str]:
    start, goal = (place_of(context, stop) for stop in (journey.start, journey.goal))
    assert start and goal
    if start.type == SpaceType.BUILDING:
        return [_where(goal, names_building=True)]
    clauses = [_joined("起点和终点都在", goal.building)]
    if start.floor:
        clauses.append(_joined("起点在", start.floor))
    if goal.type not in CONTAINERS:
        is_level = bool(goal.floor) and goal.floor == start.floor
        where = ("也在" if is_level else "在", goal.floor) if goal.floor else ("的楼层暂无",)
        clauses.append(_joined(_short_name(goal), *where))
    elif goal.floor:
        clauses.append(_joined("终点在", goal.floor))
    return clauses


def _where(place: Place, *, names_building: bool) -> str:
    if place.type == SpaceType.FLOOR and not names_building:
        return _joined("终点在", place.floor)
    if place.type in CONTAINERS:
        return _joined("已找到", place.name)
    if place.floor and not names_building:
        return _joined(_short_name(place), "在", place.floor)
    return _joined(_short_name(place), "在", f"{place.building} {place.floor}".strip() or "室外")


def _short_name(place: Place) -> str:
    """A room with a name is still found by the number on its door."""
    if not place.own_name:
        kind = KIND_NAMES.get(category_of(place.category) or place.category)
        return place.room_number + (f"（{kind}）" if kind else "")
    return place.own_name + ("" if place.room_number in place.own_name else f"（{place.room_number}）")


def _has_mapped_rooms(context: Context, place: Place) -> bool:
    section = context.snapshot.directory.sections.get(place.part, ())
    return any(it.type == SpaceType.ROOM and context.sees(it) and context.poi_of(it) for it in section)


def _joined(*pieces: str) -> str:
    """Latin letters and digits are set off from the Chinese around them."""
    return reduce(spaced, pieces)
