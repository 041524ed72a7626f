"""Takes a trip as far as it can go, and answers with the route or with what stands in its way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.conf import settings

from assistant.skill_protocol import Answer, Turn
from assistant.skills.navigation import desk_places, lookups, ranking, wording
from assistant.skills.navigation.memory import Endpoint, Trip
from assistant.skills.navigation.reader import End, Topic
from assistant.skills.navigation.wording import Voice
from navigation.origin import campus_origin
from navigation.planning import route_payload, route_url
from navigation.routing.results import Route
from spaces import links, missed_names
from spaces.desks import DeskContact, desk_for
from spaces.places import Place
from spaces.resolving import candidate

OPTIONS_SHOWN = 3

Details = Literal["table", "chart"]
_DESTINATION_FIRST: tuple[End, End] = ("to", "from")


def _map_locates() -> bool:
    """The built-in page can use a phone's position only once the campus has an origin."""
    return bool(settings.MAP_PAGE_URL or campus_origin())


@dataclass
class Flow:
    turn: Turn
    trip: Trip

    def __post_init__(self) -> None:
        self.context = self.turn.context
        self.voice = Voice(self.context.role.code, map_locates=_map_locates)

    def advance(self, details: Details | None = None, also_asked: Sequence[Topic] = ()) -> Answer:
        trip = self.trip
        trip.awaiting, trip.choosing, trip.has_route = None, False, False
        obstacle = self._unknown_end() or self._unmapped("to") or self._choice() or self._unmapped("from")
        answer = obstacle or self._end_not_said()
        if answer:
            return Answer(answer.outcome, wording.with_notes(answer.reply, also_asked), answer.state)
        return self._walk(details, also_asked)

    def answer(
        self,
        outcome: str,
        reply: str,
        *,
        map_url: str | None = None,
        options: Sequence[Place] = (),
        route: Route | None = None,
    ) -> Answer:
        state = {
            "from": self._candidate("from"),
            "to": self._candidate("to"),
            "options": [self._described(place) for place in options],
            "route": route_payload(self.context, route) if route else None,
            "map_url": map_url,
        }
        return Answer(outcome, reply, state)

    def refusal(self, point: Endpoint, end: End | None = None) -> Answer:
        """The answer for words that name nothing, or nothing that the role may see."""
        named = point.places(self.context)
        desk = self.desk(*named)
        if point.status == "hidden":
            return self.answer("out_of_scope", self.voice.out_of_scope(end, desk))
        if unmapped := desk_places.contact_called(self.context, point.words, desk):
            return self.answer("info", self.voice.desk_info(unmapped))
        missed_names.note(point.words)
        known = (self.trip.place(self.context, other) for other in _DESTINATION_FIRST)
        url = links.floor_map_url(self.context, next(filter(None, (*named, *known)), None))
        if end == "from":
            url = self._locate_url()
        alike = lookups.named_after(self.context, point.words)
        reply = self.voice.not_found(point.words, end, desk, url, alike[:OPTIONS_SHOWN], len(alike))
        return self.answer("not_found", reply, map_url=url)

    def unavailable(self) -> Answer:
        self.trip.choosing = self.trip.has_route = False
        url = self._route_url() if self._poi("from") and self._poi("to") else self._locate_url()
        return self.answer("unavailable", self.voice.unavailable(self.desk(), url), map_url=url)

    def desk(self, *near: Place | None) -> DeskContact | None:
        """The desk where the user stands comes before the one where they are going."""
        start, destination = (self.trip.place(self.context, end) for end in ("from", "to"))
        return desk_for(self.context, *near, start, destination)

    def _unknown_end(self) -> Answer | None:
        for end in _DESTINATION_FIRST:
            if (point := self.trip.ends.get(end)) and point.has_failed:
                self.trip.awaiting = self.trip.last_said = end
                return self.refusal(point, end)
        return None

    def _unmapped(self, end: End) -> Answer | None:
        place = self.trip.place(self.context, end)
        if not place or self._poi(end) or (end == "to" and self.trip.ends[end].status == "nearest"):
            return None
        is_start = end == "from"
        self.trip.awaiting = "from" if is_start else None
        url = self._locate_url() if is_start else links.floor_map_url(self.context, place)
        destination = self.trip.place(self.context, "to") if is_start else None
        reply = self.voice.not_mapped(place, end, self.desk(place), url, destination)
        return self.answer("not_mapped", reply, map_url=url)

    def _choice(self) -> Answer | None:
        ends = self.trip.ends
        end = next((end for end in _DESTINATION_FIRST if end in ends and ends[end].status == "open"), None)
        if not end:
            return None
        point = ends[end]
        if not point.offset:
            point.space_ids = [place.space_id for place in ranking.ranked(self.turn, self.trip, end)]
        waiting = point.places(self.context)[point.offset :]
        shown, rest = waiting[:OPTIONS_SHOWN], waiting[OPTIONS_SHOWN:]
        self.trip.awaiting, self.trip.choosing = end, True
        campus_ids = {place.campus_id for place in waiting}
        campuses = {key: campus.name for key in campus_ids if (campus := self.context.place(key))}
        reply = self.voice.choose(point.words, end, shown, rest, campuses, is_later_page=point.offset > 0)
        return self.answer("choose", reply, options=shown)

    def _end_not_said(self) -> Answer | None:
        trip = self.trip
        if "to" not in trip.ends:
            trip.awaiting = "to"
            return self.answer(
                "need_destination", self.voice.need_destination(trip.place(self.context, "from"))
            )
        if "from" in trip.ends:
            return None
        trip.awaiting = "from"
        if trip.ends["to"].status == "nearest":
            trip.ends["to"].space_ids = []
        url = self._locate_url()
        reply = self.voice.need_origin(trip.place(self.context, "to"), trip.ends["to"].words, url)
        return self.answer("need_origin", reply, map_url=url)

    def _walk(self, details: Details | None, also_asked: Sequence[Topic]) -> Answer:
        trip, context = self.trip, self.context
        origin, target = trip.ends["from"], trip.ends["to"]
        start, from_poi = origin.place(context), self._poi("from")
        assert start and from_poi
        is_nearest = target.status == "nearest"
        if is_nearest:
            found = ranking.nearest(self.turn, trip, from_poi)
            target.space_ids = [found.space_id] if found else []
            if not (found and context.poi_of(found)):
                target.status = "settled" if found else "missing"
                return self.advance(details, also_asked)
        destination, to_poi = target.place(context), self._poi("to")
        assert destination and to_poi
        if from_poi == to_poi:
            url = links.floor_map_url(context, destination)
            return self.answer(
                "already_there", self.voice.already_there(start, destination, url), map_url=url
            )
        route = lookups.plan(self.turn, from_poi, to_poi, trip.accessible)
        url = route_url(context, route)
        if not route.reachable:
            reply = self.voice.unreachable(start, destination, route, self.desk(), url)
            return self.answer("unreachable", reply, map_url=url, route=route)
        trip.has_route = origin.is_walked_from = True
        notes = [*also_asked, *(["parking"] if target.is_bay else [])]
        walk = wording.Walk(start, destination, route, url, self._is_lift_hall("from"), is_nearest, notes)
        if details:
            return self.answer(
                "details", self.voice.details(walk, details == "chart"), map_url=url, route=route
            )
        return self.answer("route", self.voice.route(walk), map_url=url, route=route)

    def _poi(self, end: End) -> str | None:
        return lookups.poi_of(self.context, self.trip.ends.get(end))

    def _is_lift_hall(self, end: End) -> bool:
        place = self.trip.place(self.context, end)
        return place is not None and self._poi(end) != self.context.poi_of(place)

    def _candidate(self, end: End) -> dict[str, Any] | None:
        place, poi = self.trip.place(self.context, end), self._poi(end)
        if not place:
            return None
        return {**self._described(place), "map_poi_id": poi, "is_routable": poi is not None}

    def _described(self, place: Place) -> dict[str, Any]:
        return candidate(self.context, place) | ({"space_id": None} if desk_places.is_desk(place) else {})

    def _route_url(self) -> str:
        from_poi, to_poi = self._poi("from") or "", self._poi("to") or ""
        return links.map_url(self.context, from_poi=from_poi, to_poi=to_poi, accessible=self.trip.accessible)

    def _locate_url(self) -> str:
        return links.locate_url(
            self.context, self.trip.place(self.context, "to"), accessible=self.trip.accessible
        )
