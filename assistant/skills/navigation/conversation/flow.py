"""Takes a trip as far as it can go, and answers with the route or with what stands in its way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from django.conf import settings

from assistant.skill_protocol import Answer, Turn
from assistant.skills.navigation.conversation import desk_places, doors, located, lookups, ranking
from assistant.skills.navigation.conversation.arguments import End, Topic
from assistant.skills.navigation.conversation.memory import Endpoint, Trip
from assistant.skills.navigation.replies import buttons, wording
from assistant.skills.navigation.replies.clauses import routes
from assistant.skills.navigation.replies.clauses.limits import with_notes
from assistant.skills.navigation.replies.option_wording import which_one
from assistant.skills.navigation.replies.wording import Voice
from navigation import journey_wording, journeys, nearby, toilets
from navigation.campus_map import campus_map
from navigation.geometry.position_start import from_position, start_near
from navigation.journeys import Journey, Stop
from navigation.origin import campus_origin
from spaces import links, missed_names
from spaces.context import Context
from spaces.desks import DeskContact, desk_for
from spaces.disambiguation import labels
from spaces.geometry.coordinates import LOCAL, BadPosition
from spaces.places import Place
from spaces.resolving import candidate
from spaces.translation import gettext as _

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
        self.voice = Voice(self.context, map_locates=_map_locates)
        self.position = self.turn.geometry.position if self.turn.geometry else None
        self._coordinates = self.context.snapshot.map.coordinates(LOCAL) if self.turn.geometry else None

    def start_at_position(self, *, unless_known: bool = False) -> None:
        """If the message came with one. Where the walk joins the map is settled with the destination."""
        if self.position is not None and not (unless_known and "from" in self.trip.ends):
            self.trip.ends["from"] = Endpoint(_(located.NOW), "settled", 0, [located.PREFIX])

    def advance(self, details: Details | None = None, also_asked: Sequence[Topic] = ()) -> Answer:
        trip = self.trip
        trip.awaiting, trip.choosing, trip.has_route = None, False, False
        trip.has_arrived = False
        if "to" in trip.ends and toilets.wants_adapted(trip.ends["to"].words):
            trip.accessible = True
        self._locate()
        answer = self._unknown_end() or self._unmapped_goal() or self._choice() or self._end_not_said()
        if answer:
            return Answer(answer.outcome, with_notes(answer.reply, also_asked), answer.state)
        return self._walk(details, also_asked)

    def answer(
        self,
        outcome: str,
        reply: str,
        *,
        map_url: str | None = None,
        options: Sequence[Place] = (),
        journey: Journey | None = None,
    ) -> Answer:
        walked = None
        if journey and journey.route:
            walked = journeys.journey_payload(
                self.on_leaving(), journey, coordinates=self._coordinates, url=map_url
            )
        is_approach = outcome == "not_mapped"
        state = {
            "from": self._candidate("from"),
            "to": self._candidate("to"),
            "options": [self._described(place) for place in options],
            "route": None if is_approach else walked,
            "approach": walked if is_approach else None,
            "lesson": None,
            "map_url": map_url,
            "answers": buttons.next_steps(self.context, self.trip, outcome),
        }
        return Answer(outcome, reply, state)

    def on_leaving(self) -> Context:
        return self.context

    def warnings(self, journey: Journey, destination: Place) -> list[str]:
        return []

    def told(self, walk: wording.Walk) -> str:
        return self.voice.route(walk)

    def refusal(self, point: Endpoint, end: End | None = None) -> Answer:
        """The answer for words that name nothing, or nothing that the role may see."""
        named = point.places(self.context)
        desk = self.desk(*named)
        if point.status == "hidden":
            return self.answer("out_of_scope", self.voice.out_of_scope(end, desk))
        if unmapped := desk_places.contact_called(self.context, point.words, desk, self.asked()):
            return self.answer("info", self.voice.desk_info(unmapped))
        missed_names.note(point.words)
        known = (self.trip.place(self.context, other) for other in _DESTINATION_FIRST)
        url = self.plan_url(next(filter(None, (*named, *known)), None))
        if end == "from":
            url = self.locate_url()
        if end == "to" and nearby.is_a_kind(self.context, point.words):
            reply = self.voice.none_of_a_kind(point.words, desk, url)
        else:
            reply = self.voice.not_found(point.words, end, desk, url)
        return self.answer("not_found", reply, map_url=url)

    def unavailable(self) -> Answer:
        self.trip.choosing = self.trip.has_route = False
        asked = self.asked()
        url = links.trip_url(self.context, asked, locate=not asked.start)
        return self.answer("unavailable", self.voice.unavailable(self.desk(), url), map_url=url)

    def desk(self, *near: Place | None) -> DeskContact | None:
        """The desk where the user stands comes before the one where they are going."""
        start, destination = (self.trip.place(self.context, end) for end in ("from", "to"))
        return desk_for(self.context, *near, start, destination, asked=self.asked())

    def asked(self) -> links.Asked:
        """What every link of the answer keeps."""
        return links.Asked(self._stop("from"), self._stop("to"), self.trip.accessible, self._nearest_kind())

    def plan_url(self, place: Place | None) -> str:
        return links.floor_map_url(self.context, place, asked=self.asked())

    def locate_url(self) -> str:
        """Asks the map for a start, in place of any that the trip has."""
        return links.trip_url(self.context, replace(self.asked(), start=None), locate=True)

    def _locate(self) -> None:
        """A start that is the user's position follows them, for as long as messages bring one."""
        ends = self.trip.ends
        for point in ends.values():
            point.words = _(located.EARLIER) if point.is_located else point.words
        if self.position is None or not ("from" in ends and ends["from"].is_located):
            return
        try:
            end_id = start_near(
                self.context, self.position, self._stop("to"), accessible=self.trip.accessible
            )
        except BadPosition:
            del ends["from"]
        else:
            ends["from"] = Endpoint(
                _(located.NOW), "settled", self.context.now.timestamp(), [located.PREFIX + end_id]
            )

    def _nearest_kind(self) -> str:
        return nearby.kind_code(self.trip.ends["to"].words) if self._wants_nearest() else ""

    def _wants_nearest(self) -> bool:
        """From a start, the only toilet that is known is also just the nearest one that is."""
        target = self.trip.ends.get("to")
        if not target or target.status != "settled":
            # A link names the door itself, since the map page knows no such kind.
            return bool(target and target.status == "nearest" and not self._is_a_door(target))
        wish = toilets.read_wish(target.words)
        is_any = bool(wish and not wish.where and self._stop("from"))
        return is_any and nearby.toilets_for(self.context, target.words) == target.places(self.context)

    def _is_a_door(self, point: Endpoint) -> bool:
        return doors.is_relative(point.words) or bool(doors.called(self.context, point.words))

    def _unknown_end(self) -> Answer | None:
        for end in _DESTINATION_FIRST:
            if (point := self.trip.ends.get(end)) and point.has_failed:
                self.trip.awaiting = self.trip.last_said = end
                return self.refusal(point, end)
        return None

    def _unmapped_goal(self) -> Answer | None:
        """Says where the place is, when there is no start yet or no walk could begin at any."""
        trip, place = self.trip, journeys.unmapped(self.context, self._stop("to"))
        if not place or trip.ends["to"].status == "nearest" or self._stop("from"):
            return None
        door = journey_wording.door_of(self.context, place)
        if door and "from" in trip.ends:
            return None
        trip.awaiting = "from" if door else None
        url = self.locate_url() if door else self.plan_url(place)
        where = journey_wording.unmapped_place(self.context, place)
        reply = self.voice.not_mapped(where, door, self.desk(place), url)
        return self.answer("not_mapped", reply, map_url=url)

    def _choice(self) -> Answer | None:
        ends = self.trip.ends
        end = next((end for end in _DESTINATION_FIRST if end in ends and ends[end].status == "open"), None)
        if not end:
            return None
        point = ends[end]
        if not (point.offset or point.is_suggested):
            point.space_ids = [place.space_id for place in ranking.ranked(self.turn, self.trip, end)]
        waiting = point.places(self.context)[point.offset :]
        shown, rest = waiting[:OPTIONS_SHOWN], waiting[OPTIONS_SHOWN:]
        self.trip.awaiting, self.trip.choosing = end, True
        told = labels(self.context, point.places(self.context))[point.offset :][:OPTIONS_SHOWN]
        reply = which_one(self.voice, point, end, told, rest)
        answer = self.answer("choose", reply, options=shown)
        for option, label in zip(answer.state["options"], told, strict=True):
            option["label"] = label
        return answer

    def _end_not_said(self) -> Answer | None:
        trip = self.trip
        if "to" not in trip.ends:
            start = trip.place(self.context, "from")
            if start and not journeys.mapped_stop(self.context, self._stop("from") or start):
                return self._start_off_the_map(start, ())
            trip.awaiting = "to"
            return self.answer(
                "need_destination", self.voice.need_destination(trip.place(self.context, "from"))
            )
        if "from" in trip.ends:
            return None
        trip.awaiting = "from"
        if trip.ends["to"].status == "nearest":
            trip.ends["to"].space_ids = []
        url = self.locate_url()
        reply = self.voice.need_origin(trip.place(self.context, "to"), trip.ends["to"].words, url)
        return self.answer("need_origin", reply, map_url=url)

    def _start_off_the_map(self, start: Place, also_asked: Sequence[Topic]) -> Answer:
        """Not even its building is on the map, so only another start can help."""
        self.trip.awaiting, url = "from", self.locate_url()
        reply = self.voice.start_not_mapped(start, self.trip.place(self.context, "to"), self.desk(start), url)
        return self.answer("not_mapped", with_notes(reply, also_asked), map_url=url)

    def _walk(self, details: Details | None, also_asked: Sequence[Topic]) -> Answer:
        trip, context = self.trip, self.context
        origin, target, journey = trip.ends["from"], trip.ends["to"], self.journey()
        if not journey:
            target.status = "missing"
            return self.advance(details, also_asked)
        start, destination, route = origin.place(context), target.place(context), journey.route
        assert start and destination
        if self._goes_nowhere(journey):
            url = self.plan_url(destination)
            reply = self.voice.already_there(start, destination, url)
            return self.answer("already_there", reply, map_url=url)
        if not (journey.in_one_building or journeys.mapped_stop(context, journey.start)):
            target.space_ids = [] if target.status == "nearest" else target.space_ids
            return self._start_off_the_map(start, also_asked)
        url = journeys.journey_url(context, journey, nearest=self._nearest_kind())
        if route and not route.reachable and journey.is_mapped:
            reply = self.voice.unreachable(start, destination, route, self.desk(), url)
            return self.answer("unreachable", reply, map_url=url, journey=journey)
        trip.has_route = origin.is_walked_from = journey.is_walkable or journey.in_one_building
        notes = [*also_asked, *(["parking"] if target.is_bay else [])]
        is_nearest = target.status == "nearest" and not self._is_a_door(target)
        caveats = journey_wording.toilet_caveats(
            context, start, destination, accessible=journey.accessible, is_nearest=self._wants_nearest()
        )
        caveats += self.warnings(journey, destination)
        from_lift_hall = self._is_lift_hall("from")
        walk = wording.Walk(start, destination, journey, url, from_lift_hall, is_nearest, caveats, notes)
        steps = routes.steps(route.segments, as_chart=details == "chart") if details and route else ""
        if not journey.is_mapped:
            rest = journey_wording.unmapped_part(context, journey)
            ways_in = [journey_wording.door_of(context, end) for end in (start, destination)]
            reply = self.voice.approach(walk, ways_in, rest, steps, self.desk(journey.unmapped_goal))
            return self.answer("not_mapped", reply, map_url=url, journey=journey)
        reply = "\n\n".join(filter(None, (self.told(walk), steps)))
        return self.answer("details" if details else "route", reply, map_url=url, journey=journey)

    def journey(self) -> Journey | None:
        """None when the nearest of a kind is wanted and there is no such place any more."""
        target, start, goal = self.trip.ends["to"], self._stop("from"), self._stop("to")
        assert start
        if target.status == "nearest":
            target.space_ids = []
            journey = lookups.plan_to_nearest(self.turn, start, target.words, self.trip.accessible)
            if journey and isinstance(journey.goal, Place):
                target.space_ids = [journey.goal.space_id]
        else:
            assert goal
            journey = lookups.plan(self.turn, start, goal, self.trip.accessible)
        if journey and self.trip.ends["from"].is_located and self.position is not None:
            return from_position(self.context, journey, self.position)
        return journey

    def _goes_nowhere(self, journey: Journey) -> bool:
        if not (journey.is_mapped and journey.route):
            return journey.start == journey.goal
        if journey.route.distance_m and self.trip.ends["from"].is_located:
            return False
        return self._poi("from") == self._poi("to") or journey.route.from_poi_id == journey.route.to_poi_id

    def _stop(self, end: End) -> Stop | None:
        return lookups.stop_of(self.context, self.trip.ends.get(end))

    def _poi(self, end: End) -> str | None:
        return lookups.poi_of(self.context, self.trip.ends.get(end))

    def _is_lift_hall(self, end: End) -> bool:
        place = self.trip.place(self.context, end)
        return (
            place is not None and self.trip.ends[end].is_bay and self._poi(end) != self.context.poi_of(place)
        )

    def _candidate(self, end: End) -> dict[str, Any] | None:
        place, poi = self.trip.place(self.context, end), self._poi(end)
        if not place:
            return None
        described = {**self._described(place), "map_poi_id": poi, "is_routable": poi is not None}
        if self._coordinates and (
            node := campus_map(self.context).end_node(poi or "", self.context.role.audiences)
        ):
            described["position"] = self._coordinates.write(node.point)
        return described

    def _described(self, place: Place) -> dict[str, Any]:
        is_a_space = self.context.place(place.space_id)
        return candidate(self.context, place, self._coordinates) | ({} if is_a_space else {"space_id": None})
