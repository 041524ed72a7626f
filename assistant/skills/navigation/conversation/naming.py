"""From the user's words to an end of the trip: a new name, an answer to a choice, or a correction."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import desk_places, doors, lookups
from assistant.skills.navigation.conversation.arguments import End
from assistant.skills.navigation.conversation.memory import Endpoint, Status, Trip
from assistant.skills.navigation.reading.phrases.bays import car_park_of
from assistant.skills.navigation.reading.phrases.vocabulary import PLACE_ENDING, THIS_BUILDING
from navigation.nearby import toilets_for, wanted
from spaces import missed_names, resolving
from spaces.context import Context
from spaces.desks import desk_for
from spaces.disambiguation import labels
from spaces.links import Asked
from spaces.places import CONTAINERS, Place, SpaceType
from spaces.resolver import Match, category_of, fit, normalise
from spaces.resolver.english.spelling import standard
from spaces.resolver.words.vocabulary import ROOM_WORD
from spaces.translation.activation import speaking

# Any one of these does as well as another, so the nearest is meant. Of two canteens the user picks.
INTERCHANGEABLE = frozenset(
    {"toilet", "nursing_room", "printer", "elevator", "escalator", "stairs", "drinking_water", "atm", "aed",
     "vending_machine"}
)  # fmt: skip
WAYS_UP = ("elevator", "escalator", "stairs")
SUGGESTIONS_KEPT = 30
# These stand for every shop, a bookshop too, unless one is called so.
_KINDS_OF_SHOP = ("超市", "便利店", "supermarket", "conveniencestore")
_CAR_PARK = "停车场"
_CONTAINER_WORDS = re.compile(r".*[楼栋座幢层院区馆教]|[a-z]|(?:building|bldg|block)[a-z\d]{1,2}")
_BUILDING_MARK = re.compile(r"([a-z\d]+)(?:号楼|[栋幢座]|(?<=[a-z])楼)$")
_NAME_ENDING = re.compile(rf"(?:{PLACE_ENDING}|教|\d)$")
_PRIVATE_AREA = re.compile(
    r"办公[室区]|设备[间层房]|机房|配电|[强弱]电[间井]|库房|仓库|储藏[室间]|泵房|锅炉房|[监中]控室|管道井"
    r"|(?:server|plant|boiler|store|pump|control|equipment|machine|electrical)room"
)
# Of words without their spaces. In English the building may follow: room302inbuildinga.
_ROOM_NUMBER = re.compile(r"\d{3,}(?=$|in|on|of|building|bldg)")
_IN_THIS_BUILDING = re.compile(rf"(?P<where>{THIS_BUILDING})[里内的 ]+(?P<name>.+)")
_NUMBER_OR_FLOOR = re.compile(r"(?:room|rm|level|floor)?\d+[楼层f]?|[a-z\d]{1,7}floor")


def endpoint_for(turn: Turn, words: str, end: End, *, nearest: bool = False) -> Endpoint:
    if (car_park := car_park_of(words)) is not None:
        return replace(_from_match(turn, words, _car_parks(turn, car_park, end)), is_bay=True)
    match = lookups.resolve(turn, words, end)
    if (toilets := toilets_for(turn.context, words)) is not None and (toilets or match.places):
        match = Match(tuple(toilets), "alias")
    if not (match.places or match.out_of_scope) or match.match_type == "fuzzy":
        if end == "to" and doors.is_relative(words):
            return Endpoint(doors.as_a_noun(words), "nearest", turn.context.now.timestamp())
        if ways_in := doors.called(turn.context, words):
            match = Match(tuple(ways_in), "alias")
    if not (match.places or match.out_of_scope or match.suggestions or _is_private(words)):
        match = replace(match, suggestions=resolving.lookalikes(turn.context, words))
    point = _from_match(turn, words, match)
    wants_any = end == "to" and (nearest or bool(toilets) or _is_any_of_a_kind(words, match))
    if wants_any and len(match.places) > 1 and match.match_type != "fuzzy":
        return replace(point, status="nearest", space_ids=[])
    is_a_shop = normalise(words) in _KINDS_OF_SHOP
    if is_a_shop and (called := tuple(place for place in match.places if _is_called(place, words))):
        return _from_match(turn, words, replace(match, places=called))
    return point


def offered_instead(turn: Turn, missing: Endpoint, shorter: str) -> Endpoint:
    """Words that name nothing may be a name with some talk in front of it. Only the user can tell."""
    places = lookups.resolve(turn, shorter).places[:SUGGESTIONS_KEPT]
    ids = [place.space_id for place in places]
    return replace(missing, status="open", space_ids=ids, is_suggested=True) if ids else missing


def inferred(turn: Turn, places: Sequence[Place]) -> Endpoint:
    """A place that the user did not name is only offered, and by its own name and not a model's words."""
    ids, now = [place.space_id for place in places[:SUGGESTIONS_KEPT]], turn.context.now.timestamp()
    return Endpoint(turn.context.name_of(places[0]), "open", now, ids, is_suggested=True, is_inferred=True)


def is_refused(turn: Turn, point: Endpoint | None, refused: Sequence[str]) -> bool:
    """An end that the user has just turned down does not stay for want of another."""
    place = point.place(turn.context) if point and refused else None
    return place is not None and any(place in lookups.resolve(turn, words).places for words in refused)


def or_last_destination(start: Endpoint, last: Endpoint) -> Endpoint:
    """After a route to 致远讲堂, 从讲堂 is from there."""
    is_meant = start.status == "open" and last.space_ids and last.space_ids[0] in start.space_ids
    return replace(last, status="settled", said_at=start.said_at) if is_meant else start


def near_last_destination(context: Context, point: Endpoint, last: Place) -> Endpoint:
    """After a route to A 楼 302, 303 is the room next door and 三楼 is that building's."""
    if point.status != "open" or point.is_suggested or not _NUMBER_OR_FLOOR.fullmatch(normalise(point.words)):
        return point
    near = [
        place.space_id
        for place in point.places(context)
        if place.building_id == last.building_id
        if place.floor_id == last.floor_id or place.type == SpaceType.FLOOR or last.type == SpaceType.BUILDING
    ]
    return replace(point, status="settled", space_ids=near) if len(near) == 1 else point


def end_corrected_by(turn: Turn, trip: Trip, right: str) -> End:
    """The one said last, unless only the other is of the kind: a room number, or a gate for a gate."""
    numbered = [end for end, point in trip.ends.items() if _ROOM_NUMBER.search(normalise(point.words))]
    is_clear = len(numbered) == 1 and _ROOM_NUMBER.fullmatch(_bare_number(right))
    last = trip.ends.get(trip.last_said)
    if not (last and right) or last.has_failed or trip.choosing:
        return trip.last_said
    match = turn.context.snapshot.directory.names.match(right, turn.context.role.audiences)
    kinds = {_kind(place) for place in match.places} - {""}
    alike = [end for end in trip.ends if (old := trip.place(turn.context, end)) and _kind(old) in kinds]
    if trip.awaiting == "from" and kinds == {SpaceType.ENTRANCE} and not alike:
        return "from"  # 是东门 answers the question
    return numbered[0] if is_clear else alike[0] if len(alike) == 1 else trip.last_said


def beside_start(context: Context, choice: Endpoint, words: str, start: Place | None) -> Endpoint:
    """这栋楼 and 这层 are the start's. Without a start in one, the question stands."""
    same = "floor_id" if "层" in words or "floor" in words else "building_id"
    here = getattr(start, same, "")
    ids = [place.space_id for place in choice.places(context) if here and getattr(place, same) == here]
    is_sure = len(ids) == 1 and not choice.is_suggested
    return (
        replace(choice, status="settled" if is_sure else "open", space_ids=ids, offset=0) if ids else choice
    )


def in_this_building(
    turn: Turn, goal: Endpoint, around: Sequence[Endpoint | None], end: End, nearest: bool = False
) -> Endpoint:
    """这栋楼的洗手间 is in the first of the places around that lies in a building. So is a plain 侧门."""
    if end == "to" and goal.status == "open" and doors.is_a_side(goal.words):
        places = (it.place(turn.context) for it in around if it)
        indoors = next((it for it in places if it and it.building_id), None)
        return beside_start(turn.context, goal, "", indoors)
    if goal.status == "settled" or not (said := _IN_THIS_BUILDING.fullmatch(goal.words)):
        return goal
    context, same = turn.context, "floor_id" if "层" in said["where"] else "building_id"
    holders = (context.place(getattr(it.place(context), same, "")) for it in around if it)
    where = next((context.name_of(it) for it in holders if it), "")
    there = endpoint_for(turn, f"{where} {said['name']}".strip(), end, nearest=nearest)
    # On a floor without a toilet, the nearest will do.
    is_lacking = (there.has_failed or there.is_suggested) and category_of(said["name"]) in INTERCHANGEABLE
    return endpoint_for(turn, said["name"], end) if is_lacking else there


def or_own_door(context: Context, goal: Endpoint, start: Place | None) -> Endpoint:
    """One lobby may have the alias 大厅, but whoever is in another building may well mean its own."""
    place = goal.place(context) if doors.is_relative(goal.words) else None
    if not (place and start and doors.is_inside_another(start, place)) or _is_called(place, goal.words):
        return goal
    ids = [it.space_id for it in (*doors.called(context, goal.words, start), place)]
    return replace(goal, status="open", space_ids=ids)


def narrowed(turn: Turn, choice: Endpoint, words: str, end: End, *, may_be_new: bool = False) -> Endpoint:
    """The options that the words single out. Words that fit none of them name another place."""
    options = choice.places(turn.context)
    match = lookups.resolve(turn, words, end)
    named = _within(options, match)
    # Among offers, 伟长 is 钱伟长图书馆, though by itself it is short for 伟长楼.
    other_name = Match() if choice.is_suggested and match.match_type == "alias" else match
    kept = named or _by_part(turn.context, options, words, other_name)
    # 超市 stands for every shop, and among them for the one that is called so.
    kept = [place for place in kept if _is_called(place, words)] or kept if category_of(words) else kept
    if not named and len(kept) == len(options) and choice.is_suggested:
        # Saying 伟长图书馆 again is no yes, and 1 号楼 is then the place of that name.
        return endpoint_for(turn, words, end)
    if kept:
        is_sure = len(kept) == 1 and match.match_type != "fuzzy"
        ids = [place.space_id for place in kept]
        return replace(choice, status="settled" if is_sure else "open", space_ids=ids, offset=0)
    if may_be_new:
        return endpoint_for(turn, words, end)
    if _is_container(words, match) and options[0].type not in CONTAINERS:
        return endpoint_for(turn, f"{words} {_bare_name(turn, choice)}", end)
    other = endpoint_for(turn, words, end)
    is_no_name = other.status == "missing" and not any(map(str.isdigit, normalise(words)))
    # 东区的 and 教室那个 describe an option, and ask for no list of what else is called so.
    is_a_name = _NAME_ENDING.search(normalise(words)) and not ROOM_WORD.fullmatch(normalise(words))
    is_description = other.is_suggested and not is_a_name
    return choice if is_no_name or is_description else other


def without(turn: Turn, choice: Endpoint, words: str) -> Endpoint:
    """The options other than those named. One that is left is still offered, not taken."""
    options = choice.places(turn.context)
    match = lookups.resolve(turn, words)
    unwanted = _within(options, match) or _called(options, words, match)
    ids = [place.space_id for place in options if place not in unwanted]
    return replace(choice, status="open" if ids else "missing", space_ids=ids, offset=0)


def others_of_its_kind(turn: Turn, nearest: Endpoint) -> Endpoint:
    """For 这个在维修，还有别的吗. Without another it stays."""
    context, words = turn.context, nearest.words
    places = wanted(context, words).places or doors.called(context, words, nearest.place(context))
    ids = [it.space_id for it in places if it.space_id not in nearest.space_ids]
    return Endpoint(words, "open", context.now.timestamp(), ids) if ids else nearest


def corrected(turn: Turn, old: Endpoint | None, right: str, wrong: str, end: End) -> Endpoint:
    """不是 A 楼，是 B 楼 changes the building and keeps the room."""
    if old and _is_container(right, lookups.resolve(turn, right, end)):
        was_a_container = any(place.type in CONTAINERS for place in old.places(turn.context))
        names_a_part = not wrong or _is_container(wrong, lookups.resolve(turn, wrong, end))
        is_numbered = bool(_ROOM_NUMBER.search(normalise(_bare_name(turn, old))))
        if names_a_part and (not was_a_container or (old.has_failed and is_numbered)):
            moved = endpoint_for(turn, f"{right} {_bare_name(turn, old)}", end)
            if wrong or is_numbered or not moved.has_failed:
                return moved
    new, was = endpoint_for(turn, right, end), old.place(turn.context) if old else None
    if old and old.status == "missing":
        was = next(iter(old.places(turn.context)), None)  # the building of a room that it lacks
    if not (old and was) or new.has_failed or new.is_suggested or new.status == "nearest":
        return new
    options = [place for place in new.places(turn.context) if place != was]
    # After 三教 310, 说错了是 311 is in the same building, as it is after one was picked from a list.
    if _bare_number(right).isdigit() and (old.offered or not _bare_number(old.words).isdigit()):
        if not (there := [place for place in options if place.building_id == was.building_id]):
            return replace(new, status="open") if options and was.room_number else new
        options = there
    elif len(new.space_ids) == 1:
        return new
    is_sure = len(options) == 1 and lookups.resolve(turn, right, end).match_type != "fuzzy"
    return replace(new, status="settled" if is_sure else "open", space_ids=[it.space_id for it in options])


def end_called(turn: Turn, trip: Trip, words: str) -> End | None:
    """The end that the words were said of, trying the one said last first."""
    match = lookups.resolve(turn, words)
    for end in sorted(trip.ends, key=lambda end: end != trip.last_said):
        point = trip.ends[end]
        if normalise(words) in normalise(point.words) or _within(point.places(turn.context), match):
            return end
    return None


def _from_match(turn: Turn, words: str, match: Match) -> Endpoint:
    status: Status
    places = match.places
    if places:
        status = "settled" if len(places) == 1 and match.match_type != "fuzzy" else "open"
    elif match.suggestions and not _is_a_desk(turn.context, words):
        missed_names.note(words)
        ids = [place.space_id for place in match.suggestions[:SUGGESTIONS_KEPT]]
        return Endpoint(words, "open", turn.context.now.timestamp(), ids, is_suggested=True)
    elif match.out_of_scope or _is_private(words):
        status = "hidden"
    else:
        status, places = "missing", (match.building,) if match.building else ()
    return Endpoint(words, status, turn.context.now.timestamp(), [place.space_id for place in places])


def _is_private(words: str) -> bool:
    return bool(_PRIVATE_AREA.search(normalise(words)) and not re.search(r"\d{3}", normalise(words)))


def _kind(place: Place) -> str:
    """To be a room or a building says too little."""
    is_telling = place.type in (SpaceType.ENTRANCE, SpaceType.PARKING)
    return place.type if is_telling else "" if place.type in CONTAINERS else place.category


def _is_called(place: Place, words: str) -> bool:
    return any(normalise(words) in normalise(name) for name in (place.own_name, place.name_en))


def _bare_number(words: str) -> str:
    return normalise(words).removeprefix("room").removeprefix("rm")


def _is_a_desk(context: Context, words: str) -> bool:
    return desk_places.contact_called(context, words, desk_for(context), Asked()) is not None


def _car_parks(turn: Turn, where: str, end: End) -> Match:
    named = lookups.resolve(turn, where, end) if where else Match()
    if any(place.type == SpaceType.PARKING for place in named.places):
        return named
    parks = lookups.resolve(turn, f"{where}{_CAR_PARK}", end)
    if parks.places or parks.out_of_scope or parks.suggestions:
        return parks
    # A basement floor may be all that is stored of a car park.
    basements = [place for place in named.places if place.type == SpaceType.FLOOR and (place.level or 0) < 0]
    return replace(named, places=tuple(basements), suggestions=())


def _is_any_of_a_kind(words: str, match: Match) -> bool:
    categories = {category_of(place.category) or place.category for place in match.places}
    return category_of(words) in INTERCHANGEABLE or categories <= INTERCHANGEABLE


def _within(options: list[Place], match: Match) -> list[Place]:
    named = {place.space_id for place in match.places}
    return [p for p in options if not named.isdisjoint((p.space_id, p.floor_id, p.building_id, p.campus_id))]


def _by_part(context: Context, options: list[Place], words: str, match: Match) -> list[Place]:
    if called := _in_numbered_building(options, words) or _called(options, words, match):
        return called
    if words.isascii() and (labelled := _labelled_in_english(context, options, words, match)):
        return labelled
    # By what the list said of it: the 东侧 of 西门（东侧）, the 松涛楼 of 西门（松涛楼附近）.
    key = normalise(words).removesuffix("附近")
    hints = (
        normalise(label.removeprefix(context.name_of(p)))
        for p, label in zip(options, labels(context, options), strict=True)
    )
    is_hint = re.compile(
        rf"(?<![东西南北]){re.escape(key.removesuffix('侧'))}侧|^{re.escape(key)}附近"
    ).search
    return [place for place, hint in zip(options, hints, strict=True) if is_hint(hint)] if key else []


def _labelled_in_english(context: Context, options: list[Place], words: str, match: Match) -> list[Place]:
    """By words of the label: "halal" for Halal Restaurant, "east" for West Gate (east side)."""
    said = set(standard(words).split())
    if not said or words.isdigit() or (match.places and match.match_type != "fuzzy"):
        return []
    with speaking("en"):
        told = [set(re.findall(r"[\w-]+", standard(label))) for label in labels(context, options)]
    return [place for place, label in zip(options, told, strict=True) if said <= label]


def _in_numbered_building(options: list[Place], words: str) -> list[Place]:
    """Among 东院 1 号楼 and 东院 3 号楼, 3 号楼 is the second, even on a campus with a 3 号楼 of its own."""
    said = _BUILDING_MARK.fullmatch(normalise(words))
    marks = ((place, _BUILDING_MARK.search(normalise(place.building))) for place in options)
    return [place for place, mark in marks if said and mark and mark[1] == said[1]]


def _called(options: list[Place], words: str, match: Match) -> list[Place]:
    """By part of a name: 女 for 女洗手间, 东北院 (but not 北院) for 东北院 3 号楼."""
    key = normalise(words)
    if not key or key.isdigit() or (match.places and match.match_type != "fuzzy"):
        return []
    in_building = [place for place in options if normalise(place.building).startswith(key)]
    return in_building or [
        p for p in options if key in normalise(p.own_name) and fit(p.own_name, key) is not None
    ]


def _is_container(words: str, match: Match) -> bool:
    if match.places:
        return all(place.type in CONTAINERS for place in match.places)
    return bool(_CONTAINER_WORDS.fullmatch(normalise(words)))


def _bare_name(turn: Turn, point: Endpoint) -> str:
    """What the place was called, without its building."""
    said = normalise(point.words)
    if number := _ROOM_NUMBER.search(said):
        return number[0]
    place = None if point.has_failed else next(iter(point.places(turn.context)), None)
    if place and place.room_number and normalise(place.room_number) in said:
        return place.room_number
    building = normalise(place.building) if place else ""
    return said.removeprefix(building) if building and said.startswith(building) else point.words
