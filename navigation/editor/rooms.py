"""Outlining rooms and other places, and binding them to POIs."""

import shapely
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from navigation.editor.buildings import buildings_called, outline_space, valid_outline
from navigation.editor.enclosure import Outlines, hidden_note, places_at, settle, settle_all, take_audience
from navigation.editor.extent import Box
from navigation.editor.kinds import NO_CATEGORY, WITH_A_USE, category_in, type_in
from navigation.editor.outcome import Outcome, poi_title
from navigation.editor.points import new_poi
from navigation.models import Poi
from spaces.access.own_buildings import titled
from spaces.edits import editing
from spaces.models import Space
from spaces.models.space import TYPE_NAMES, only_campus
from spaces.places import CONTAINERS, PRIVATE, SpaceType
from spaces.resolver import normalise
from spaces.resolver.words.vocabulary import NUMBER_SHAPE
from spaces.tables.category_names import category_name
from spaces.tables.loaders.hidden_rooms import OFFICE_OR_PLANT


def rooms_for(place: Space | None) -> QuerySet[Space]:
    """The spaces in the place, and for a floor also those that its building has on no floor."""
    rooms = Space.objects.exclude(type__in=CONTAINERS).order_by("room_number", "name", "pk")
    if place is None:
        return rooms.filter(parent__type=SpaceType.CAMPUS)
    return rooms.filter(parent__in=[place.pk, place.parent_id] if place.type == SpaceType.FLOOR else [place])


def save_room(
    place: Space | None,
    room: Space | None,
    number: str,
    name: str,
    space_type: str,
    outline: str,
    poi: Poi | None,
    category: str = "",
) -> str | Outcome:
    """With no POI chosen, the room keeps its own, or gets a new one in the middle of its outline."""
    if room and not rooms_for(place).filter(pk=room.pk).exists():
        raise ValidationError(f"“{room}”不在这一层。")
    if not outline and not poi:
        raise ValidationError("请先在图上点出房间的各个角。")
    if not room and not number and (whole := _container_called(place, name)):
        if place or not outline or whole.outline:
            raise _no_room(whole, is_outlining=bool(outline))
        return outline_space(whole, outline)
    room = room or _existing(place, number, name) or _new_room(place, number, name, space_type)
    notes = _classify(room, category)
    advice = _put(room, place, outline, poi)
    return Outcome(f"画出“{room}”的轮廓{notes}" if outline else f"为“{room}”绑定点位{notes}", advice)


def outline_room(
    floor: Space,
    room: Space | None,
    number: str,
    name: str,
    outline: str,
    category: str = "",
    audience: str | None = None,
) -> Outcome:
    """Makes no POI, since one is derived with the paths. `audience` is for a new room."""
    if room and not rooms_for(floor).filter(pk=room.pk).exists():
        raise ValidationError(f"“{room}”不在这一层。")
    if not room and not number and (whole := _container_called(floor, name)):
        raise _no_room(whole, is_outlining=True)
    if category and not room:
        erased = floor.children.filter(name=name, category=category, outline="", map_poi_id="")
        room = erased.first() or _new_room(floor, number, name, SpaceType.FACILITY)
    room = room or _existing(floor, number, name) or _new_room(floor, number, name, "")
    room.audience_id = room.audience_id if room.pk else audience
    notes = _classify(room, category)
    advice = _put(room, floor, outline, None, needs_poi=False)
    return Outcome(f"画出“{room}”的轮廓{notes}", advice)


def make_place(poi: Poi) -> Outcome:
    """Lets people ask for a POI by its name. A listed place of that name is bound, not made again."""
    place, name = poi.location, poi.name
    if not name:
        raise ValidationError("请先给点位起个名称。")
    if whole := _container_called(place, name):
        raise _no_room(whole, is_outlining=False)
    number, name = (name[:50], "") if NUMBER_SHAPE.fullmatch(normalise(name)) else ("", name)
    room = _existing(place, number, name, needs_poi=True) or _new_room(place, number, name, "")
    notes = _classify(room, "")
    advice = _put(room, place, "", poi)
    return Outcome(f"把“{room}”设为{TYPE_NAMES[room.type]}{notes}", advice)


def set_category(room: Space, category: str) -> str:
    room.category = "" if category == NO_CATEGORY else category
    room.save()
    return f"把“{room}”的设施类别设为“{category_name(room.category) or '不是设施'}”"


def erase_outline(room: Space) -> str:
    room.outline = ""
    room.save()
    return f"擦除“{room}”的轮廓"


def _put(room: Space, place: Space | None, outline: str, poi: Poi | None, *, needs_poi: bool = True) -> str:
    """Returns what staff should know of anything that this hid."""
    before, touched, advice = Outlines(place), _touched_by(room), ""
    room.parent = place or room.parent
    if outline:
        room.outline = valid_outline(outline)
        if not room.pk and (host := before.around(room)) and take_audience(room, host):
            advice = hidden_note(host)
    if poi:
        _check_free(poi, place, room)
    elif needs_poi and not _has_poi(room):
        middle = shapely.from_wkt(room.outline).representative_point()
        poi = new_poi(place, round(middle.x, 2), round(middle.y, 2))
        poi.save()
    room.map_poi_id = poi.poi_id if poi else room.map_poi_id
    room.save()
    now = Outlines(place)
    own = Q(poi_id=room.map_poi_id)
    pois = Poi.objects.filter(touched | _touched_by(room), location=place).select_related("inside")
    for bound in pois.filter(own):
        advice = hidden_note(settle(bound, now, before.room_of(bound))) or advice
    if hidden := settle_all(pois.exclude(own), before, now):
        advice += (
            f"轮廓里的 {hidden} 个点位随房间的开放范围，不再对所有人开放；其中如有走廊上的，请把它拖出来。"
        )
    return advice


def _touched_by(room: Space) -> Q:
    """The room's own POI, and those that may lie in its outline."""
    own = Q(poi_id=room.map_poi_id)
    if not room.outline:
        return own
    return own | Box(*shapely.from_wkt(room.outline).bounds).pois()


def _has_poi(room: Space) -> bool:
    return Poi.objects.filter(poi_id=room.map_poi_id).exists()


def _container_called(place: Space | None, name: str) -> Space | None:
    """Outdoors any building; indoors this floor or building, since 图书馆 may also be a room elsewhere."""
    if not name:
        return None
    if (
        place
        and place.type == SpaceType.FLOOR
        and normalise(name) in map(normalise, (place.name, str(place)))
    ):
        return place
    same = buildings_called(name)
    if place:
        return next((it for it in same if it == place.above(SpaceType.BUILDING)), None)
    if len(same) > 1:
        raise _no_room(same[0], is_outlining=True)
    return same[0] if same else None


def _no_room(whole: Space, *, is_outlining: bool) -> ValidationError:
    advice = "要画或重画它的轮廓，请用“画楼的轮廓”。" if is_outlining else "它的门请另起名称，如“南门”。"
    return ValidationError(f"“{whole}”是已有的{TYPE_NAMES[whole.type]}，不能再建同名的地点。{advice}")


def _existing(place: Space | None, number: str, name: str, *, needs_poi: bool = False) -> Space | None:
    if not number and not name:
        raise ValidationError("请选择已有的房间，或填写房间号或名称。")
    key = normalise(number or name)
    same = [room for room in rooms_for(place) if normalise(room.room_number if number else room.name) == key]
    free = [room for room in same if not (_has_poi(room) if needs_poi else room.outline)]
    if not number and category_in(name):  # a floor may well have two 洗手间
        same = free
    if len(same) > 1:
        raise ValidationError(f"这一层有不止一个“{number or name}”，请在列表里选择。")
    if same and not free:
        raise ValidationError(f"“{same[0]}”已经画过了。要重画或改绑，请在列表里选择它。")
    return same[0] if same else None


def _new_room(place: Space | None, number: str, name: str, space_type: str) -> Space:
    building = place and place.above(SpaceType.BUILDING)
    space_type = space_type or (
        SpaceType.ROOM if number else type_in(name, building.name if building else "")
    )
    return Space(parent=place or only_campus(), type=space_type, room_number=number, name=name)


def _classify(room: Space, category: str) -> str:
    """Fills in what the name says and nobody chose, and returns that as a note."""
    notes = []
    if category:
        room.category = "" if category == NO_CATEGORY else category
    elif room.type in WITH_A_USE and not room.category and not room.outline:
        room.category = category_in(room.name)
        notes += [f"设施类别：{category_name(room.category)}"] if room.category else []
    if not room.pk and room.type in WITH_A_USE and OFFICE_OR_PLANT.search(room.name):
        room.audience_id = PRIVATE
        notes.append("按名称设为不开放，可在“空间”里修改")
    return f"（{'；'.join(notes)}）" if notes else ""


def _check_free(poi: Poi, place: Space | None, room: Space) -> None:
    if poi.location != place:
        raise ValidationError(f"{poi_title(poi)}不在这一层。")
    holders = places_at(poi).exclude(pk=room.pk)
    if room.map_poi_id != poi.poi_id and (holder := holders.first()):
        with editing() as edit:
            raise ValidationError(f"这个点位已经绑定了{titled(edit.actor, holder)}，请另选一个点位。")
