"""Holds a model's calls to cities, days and a purpose that the user said. It writes nothing."""

from dataclasses import replace
from datetime import date
from typing import Any

from assistant.dates import find_dates, find_length, find_shifts
from assistant.language.cities import find_cities, standard_name
from assistant.language.reading import SURE
from assistant.language.text import simplified
from assistant.skill_protocol import Claim, ToolCall, Turn, Ungrounded
from assistant.skills.travel.conversation.reader.trip_dates import Dates, dates_in
from assistant.skills.travel.conversation.state.draft import Draft
from assistant.skills.travel.conversation.state.memory import Memory

# Each typed value of the reader's, and the arguments in which a model says the same.
_SAID_IN = {
    "when": ("dates", "departure_date", "return_date"),
    "reference": ("which",),
    "spending": ("question",),
    "adds_purpose": ("purpose",),
    "cities_taken_back": ("departure_city", "destination"),
    "departure_city": ("departure_city",),
    "destination": ("destination",),
    "purpose": ("purpose",),
}


def grounded(turn: Turn, call: ToolCall, by_reader: ToolCall | None) -> ToolCall:
    """`by_reader` is the reader's call for the same message. If sure, it fills in what is left out."""
    memory, arguments = Memory.recalled(turn), dict(call.arguments)
    if call.tool == "confirm_travel":
        _check_yes(turn, memory, by_reader)
    if call.tool in ("apply_for_trip", "change_trip"):
        _check_words(turn.text, memory.work or Draft(), arguments)
        _check_dates(turn.text, turn.context.now.date(), arguments.get("dates", ""))
        if arguments.get("departure_date") or arguments.get("return_date"):
            arguments["when"] = _with_the_length(turn, memory.work or Draft(), arguments, by_reader)
    if not by_reader or by_reader.tool != call.tool:
        return call
    return ToolCall(call.tool, arguments | _left_out(arguments, by_reader))


def _left_out(arguments: dict[str, Any], by_reader: ToolCall) -> dict[str, Any]:
    is_sure = by_reader.claim == Claim.FULL
    wanted = [name for name, plain in _SAID_IN.items() if is_sure and not any(map(arguments.get, plain))]
    # The model may have put the same city at the other end.
    used = [standard_name(arguments.get(end, "")) for end in ("departure_city", "destination")]
    return {
        name: value
        for name, value in by_reader.arguments.items()
        if name in (*wanted, "later_request", "unrecorded") and value not in used
    }


def _with_the_length(turn: Turn, held: Draft, arguments: dict[str, Any], by_reader: ToolCall | None) -> Dates:
    """A model's days, with the user's 三天 or 天数不变, so that the return follows the departure."""
    words, departure, back = (arguments.get(name, "") for name in _SAID_IN["when"])
    dates = dates_in(words, departure, back, turn.context.now.date())
    read = (by_reader and by_reader.arguments.get("when")) or Dates()
    ends = {day.role: day.first for day in dates.days}
    if "back" not in ends:
        return replace(dates, length=dates.length or read.length, keeps_length=read.keeps_length)
    # The model's return stands, so a length is kept only if it agrees.
    start, said = ends.get("leave", held.departure_date), find_length(turn.text)
    length = read.length or (said.days if said else None)
    return replace(dates, length=length) if start and (ends["back"] - start).days + 1 == length else dates


def _check_yes(turn: Turn, memory: Memory, by_reader: ToolCall | None) -> None:
    """A yes that only the model sees passes, and the tool asks again. A request or a no is no yes."""
    if not memory.act(turn):
        raise Ungrounded("nothing was asked")
    if by_reader and by_reader.tool == "confirm_travel":
        return
    reading = turn.reading
    is_a_remark = not reading or reading.intent in ("yes", "thanks", "off_topic")
    # Asking again would lose a date or a city that the message gives.
    says_more = reading and (reading.confidence >= SURE or reading.spans)
    if turn.consent.refuses or (says_more and not is_a_remark):
        raise Ungrounded("the user did not say yes")


def _check_words(text: str, held: Draft, arguments: dict[str, Any]) -> None:
    said = _squeezed(text)
    cities = {*(city.name for city in find_cities(text)), held.departure_city, held.destination} - {None}
    for end in ("departure_city", "destination"):
        words = arguments.get(end, "")
        if _squeezed(words) not in said and standard_name(words) not in cities:
            raise Ungrounded(f"{end} is not in the user's words")
    # A purpose may be tidied, as 开会 for 有个会, but not made up.
    purpose = set(filter(str.isalnum, _squeezed(arguments.get("purpose", ""))))
    if 2 * len(purpose & {*said, *_squeezed(held.purpose or "")}) < len(purpose):
        raise Ungrounded("purpose is not in the user's words")


def _squeezed(text: str) -> str:
    return "".join(simplified(text).split())


def _check_dates(text: str, today: date, words: str) -> None:
    """`dates` quotes the user, so 周三 may not be cut out of 下周三."""

    def meanings(source: str) -> set[object]:
        length = find_length(source)
        return {
            *(day for each in find_dates(source, today) for day in (each.first, each.last)),
            *((each.days, each.moves) for each in find_shifts(source)),
            *([length.days] if length else []),
        }

    if words and not meanings(words) <= meanings(text):
        raise Ungrounded("the dates are not those of the message")
