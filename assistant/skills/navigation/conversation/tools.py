"""What the learned reader and a model may ask the skill to do.

Places arrive in the user's own words. Each tool resolves them for the caller's role and states the facts
itself, so a wrong call can misunderstand a user but cannot invent a room, a distance or a phone number.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from assistant.skill_protocol import Answer, Turn
from assistant.skills.navigation.conversation import desk_places, doors, lookups, naming, ranking, remarks
from assistant.skills.navigation.conversation.arguments import HERE, THERE, End, Remark, Topic
from assistant.skills.navigation.conversation.flow import OPTIONS_SHOWN, Details, Flow
from assistant.skills.navigation.conversation.memory import Endpoint, Trip, remember_choice
from assistant.skills.navigation.purposes.flow import SERVICE, VISIT, PurposeFlow
from assistant.skills.navigation.purposes.when import ANY_TIME, When
from assistant.skills.navigation.reading.phrases.vocabulary import THIS_BUILDING
from spaces.desks import desk_for
from spaces.resolver import category_of


def navigate(
    turn: Turn,
    origin: str = "",
    destination: str = "",
    nearest: bool = False,
    step_free: bool | None = None,
    details: Details | None = None,
    also_asked: Sequence[Topic] = (),
    *,
    shorter: Mapping[str, str] | None = None,
    when: When = ANY_TIME,
    refused: Sequence[str] = (),
    as_before: bool = False,
    is_inferred: bool = False,
    is_a_need: bool = False,
) -> Answer:
    """Give a walk, or ask for what is missing. An end left out is kept.

    Args:
        origin: The start. 这里: where they stand. 那里: the last destination.
        step_free: Stairs must be avoided.
    """

    def act(flow: Flow) -> Answer:
        if as_before:
            flow.trip.restore(turn.context)
        take(flow, origin, destination, step_free, nearest=nearest)
        said: dict[End, str] = {"from": origin, "to": destination}
        for end, words in said.items():
            if not words and naming.is_refused(turn, flow.trip.ends.get(end), refused):
                del flow.trip.ends[end]
        if is_inferred:
            flow.trip.ends["to"] = naming.inferred(turn, lookups.resolve(turn, destination, "to").places)
        if is_a_need:
            flow.trip.purpose = {"topic": SERVICE, "need": destination, "is_untold": True}
        if when:
            flow.trip.purpose = {"topic": VISIT, "when": when.stored()}
        for end, point in flow.trip.ends.items():
            if point.status == "missing" and (name := (shorter or {}).get(point.words)):
                flow.trip.ends[end] = naming.offered_instead(turn, point, name)
        return flow.advance(details, also_asked)

    return on_trip(turn, act)


def go_back(turn: Turn, origin: str = "", step_free: bool | None = None) -> Answer:
    """Give the way back."""

    def act(flow: Flow) -> Answer:
        ends, now = flow.trip.ends, turn.context.now.timestamp()
        swaps: dict[End, End] = {"from": "to", "to": "from"}
        flow.trip.ends = {
            swaps[end]: replace(point, status="settled", said_at=now)
            for end, point in ends.items()
            if point.place(turn.context) and "from" in ends
        }
        is_meant = origin not in (HERE, THERE) or (origin == HERE and flow.position is not None)
        take(flow, origin if is_meant else "", "", step_free)
        return flow.advance()

    return on_trip(turn, act)


def correct(turn: Turn, right: str = "", wrong: str = "", end: End | None = None) -> Answer:
    """Put right a misspoken place, or only its building."""

    def act(flow: Flow) -> Answer:
        trip = flow.trip
        named = naming.end_called(turn, trip, wrong) if wrong else None
        which, choice = end or named or naming.end_corrected_by(turn, trip, right), trip.open_choice
        is_choosing = choice is not None and which == trip.awaiting
        if wrong and trip.has_route and not (right or named):
            # The same route again would pass for the corrected one.
            return remarks.ANSWERS["no"](flow)
        old = trip.ends.pop(which, None) if right or named or not wrong else None
        if choice and is_choosing:
            trip.ends[which] = (
                naming.narrowed(turn, choice, right, which) if right else naming.without(turn, choice, wrong)
            )
        elif right:
            trip.ends[which] = naming.corrected(turn, old, right, wrong, which)
        _forget_failures(trip, but=(which,))
        trip.last_said = which
        return flow.advance()

    return on_trip(turn, act)


def choose(
    turn: Turn,
    number: int | None = None,
    words: str = "",
    nearest: bool = False,
    origin: str = "",
    destination: str = "",
    step_free: bool | None = None,
    *,
    may_be_new: bool = False,
) -> Answer:
    """Pick an option by number, or by `words` such as its building. No arguments: yes."""

    def act(flow: Flow) -> Answer:
        trip = flow.trip
        if number and not trip.choosing:
            trip.reopen_choice(turn.context)
        choice, end = trip.open_choice, trip.awaiting
        if not (choice and end):
            take(flow, origin, destination, step_free)
            answer = flow.advance()
            return replace(answer, reply=flow.voice.no_open_choice(answer.reply))
        shown = choice.space_ids[choice.offset :][:OPTIONS_SHOWN]
        if re.fullmatch(THIS_BUILDING, words):
            choice = naming.beside_start(turn.context, choice, words, trip.place(turn.context, "from"))
        elif words:
            choice = naming.narrowed(turn, choice, words, end, may_be_new=may_be_new)
        elif nearest and choice.is_suggested:
            choice = replace(choice, space_ids=[ranking.ranked(turn, trip, end)[0].space_id], offset=0)
        elif nearest and end == "to":
            choice = replace(choice, status="nearest", space_ids=[], offset=0)
        elif picked := _picked(shown, number):
            choice = replace(choice, status="settled", space_ids=[picked], offset=0)
        if place := choice.place(turn.context):
            remember_choice(turn.habits, place)
        offered = shown if place else []
        trip.ends[end] = replace(choice, said_at=turn.context.now.timestamp(), offered=offered)
        take(flow, origin, destination, step_free, keeps=(end,))
        trip.last_said = end
        return flow.advance()

    return on_trip(turn, act)


def more_options(turn: Turn) -> Answer:
    """None of the options fits."""

    def act(flow: Flow) -> Answer:
        trip = flow.trip
        choice, end = trip.open_choice, trip.awaiting
        if not (choice and end):
            if taken := trip.nearest_taken:
                trip.ends["to"] = naming.others_of_its_kind(turn, taken)
            return flow.advance()
        choice.offset += OPTIONS_SHOWN
        choice.said_at = turn.context.now.timestamp()
        if choice.offset < len(choice.space_ids):
            return flow.advance()
        trip.ends[end], trip.choosing = replace(choice, status="missing", space_ids=[], offset=0), False
        url = flow.plan_url(trip.place(turn.context, "from"))
        return flow.answer(
            "not_found", flow.voice.no_more_options(choice.words, flow.desk(), url), map_url=url
        )

    return on_trip(turn, act)


def show_details(turn: Turn, chart: bool = False) -> Answer:
    """Give the route's steps."""
    return navigate(turn, details="chart" if chart else "table")


def describe_place(turn: Turn, place: str = "") -> Answer:
    """What kind of room a place is."""

    def act(flow: Flow) -> Answer:
        if place:
            flow.trip.ends.pop("to", None)
            flow.trip.ends["to"] = naming.endpoint_for(turn, place, "to")
            flow.trip.choosing = flow.trip.has_route = flow.trip.has_arrived = False
            flow.trip.last_said, flow.trip.purpose = "to", {}
        point = flow.trip.ends.get("to")
        if point and point.has_failed:
            return flow.refusal(point)
        return flow.answer("info", flow.voice.room_type(flow.trip.place(turn.context, "to")))

    return on_trip(turn, act)


def service_desk(turn: Turn, near: str = "") -> Answer:
    """A help desk's phone and hours."""

    def act(flow: Flow) -> Answer:
        places = lookups.resolve(turn, near).places if near else ()
        if len(places) != 1 and (around := desk_places.whereabouts_in(near)):
            places = lookups.resolve(turn, around).places
        desk = desk_for(turn.context, places[0], asked=flow.asked()) if len(places) == 1 else flow.desk()
        called = desk_places.contact_called(turn.context, near, None, flow.asked())
        desk = called or desk
        return flow.answer("info", flow.voice.desk_info(desk), map_url=desk.link if desk else None)

    return on_trip(turn, act)


def decline(turn: Turn, topic: Topic) -> Answer:
    """A campus request that is no walk."""

    def act(flow: Flow) -> Answer:
        if topic == "private":
            return flow.answer("out_of_scope", flow.voice.out_of_scope(None, flow.desk()))
        if topic == "positioning" and flow.position is not None:
            flow.start_at_position()
            return flow.advance()
        url = flow.locate_url() if topic == "positioning" else None
        return flow.answer("declined", flow.voice.declined(topic, url), map_url=url)

    return on_trip(turn, act)


def remark(turn: Turn, kind: Remark) -> Answer:
    """A remark on the walk."""
    return on_trip(turn, remarks.ANSWERS[kind])


TOOLS: dict[str, Callable[..., Answer]] = {
    tool.__name__: tool
    for tool in (
        navigate, go_back, correct, choose, more_options, show_details, describe_place, service_desk, decline,
        remark,
    )
}  # fmt: skip


def unavailable(turn: Turn) -> Answer:
    """Names no end, since the stored ones may be those that the user has just replaced."""
    return Flow(turn, Trip(accessible=turn.memory.get("trip", {}).get("accessible", False))).unavailable()


def on_trip(turn: Turn, act: Callable[[PurposeFlow], Answer]) -> Answer:
    flow = PurposeFlow(turn, Trip.recalled(turn))
    try:
        answer = act(flow)
    except lookups.LookupFailed:
        answer = flow.unavailable()
    flow.trip.store(turn)
    # A model may have cut the place out of the sentence badly, and gets to try again.
    return replace(answer, is_final=answer.outcome != "not_found")


def take(
    flow: Flow,
    origin: str,
    destination: str,
    step_free: bool | None,
    *,
    nearest: bool = False,
    keeps: Sequence[End] = (),
) -> None:
    """An end that is said anew is dropped first, so that a failure cannot leave the old one in its place."""
    trip, turn = flow.trip, flow.turn
    _forget_failures(trip, but=keeps)
    if step_free is not None:
        trip.accessible = step_free
    said: dict[End, str] = {"to": str(destination).strip(), "from": str(origin).strip()}
    if said["to"] in (HERE, THERE):
        said["to"] = ""
    trip.purpose = {} if said["to"] else trip.purpose
    is_from_here = said["from"] == HERE
    goes_on = trip.has_arrived and any(said.values())
    if goes_on and said["from"] in ("", HERE):
        said["from"] = THERE
    before = dict(trip.ends)
    if said["from"] == HERE and "from" in before and not before["from"].is_walked_from:
        said["from"] = ""
    trip.ends = {end: point for end, point in before.items() if not (said[end] or goes_on)}
    for end, words in said.items():
        if words == THERE and "to" in before and before["to"].place(turn.context):
            trip.ends[end] = replace(before["to"], status="settled", said_at=turn.context.now.timestamp())
        elif words and words not in (HERE, THERE):
            trip.ends[end] = naming.endpoint_for(turn, words, end, nearest=nearest)
    _follow_on(flow, said, before.get("to"), nearest)
    flow.start_at_position(unless_known=not is_from_here)
    if said["to"] or said["from"]:
        trip.last_said = "to" if said["to"] else "from"


def _follow_on(flow: Flow, said: Mapping[End, str], last: Endpoint | None, nearest: bool) -> None:
    """Reads the new ends in the light of the start and of the last route's destination."""
    ends, context = flow.trip.ends, flow.context
    if said["from"] and "from" in ends:
        ends["from"] = naming.in_this_building(flow.turn, ends["from"], (last,), "from")
        # 电梯口 is on any campus, even one that lists no lifts. It only says too little.
        if ends["from"].status == "missing" and category_of(said["from"]) in naming.WAYS_UP:
            del ends["from"]
    if said["to"] and "to" in ends:
        ends["to"] = naming.in_this_building(flow.turn, ends["to"], (ends.get("from"), last), "to", nearest)
        ends["to"] = naming.or_own_door(context, ends["to"], flow.trip.place(context, "from"))
    if not (last and flow.trip.has_route):
        return
    if said["from"] and "from" in ends:
        ends["from"] = naming.or_last_destination(ends["from"], last)
    reached, named = last.place(context), [end for end in ends if said[end] not in ("", THERE)]
    if not reached or len(named) != 1:
        return
    start = flow.trip.place(context, "from")
    wants_out = doors.is_relative(said["to"]) and ends["to"].status == "nearest"
    if wants_out and start and doors.is_inside_another(reached, start):
        # After a walk into a building, the way out is from there.
        ends["from"] = replace(last, status="settled", said_at=context.now.timestamp())
    ends[named[0]] = naming.near_last_destination(context, ends[named[0]], reached)


def _forget_failures(trip: Trip, but: Sequence[End]) -> None:
    """Words that named nothing are kept for one turn, in case the user corrects a part of them."""
    trip.ends = {end: point for end, point in trip.ends.items() if end in but or not point.has_failed}


def _picked(shown: list[str], number: int | None) -> str | None:
    if number is None:
        return shown[0] if len(shown) == 1 else None
    if number == -1:
        return shown[-1]
    return shown[number - 1] if 1 <= number <= len(shown) else None
