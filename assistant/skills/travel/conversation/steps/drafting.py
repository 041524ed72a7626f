"""Puts the cities, dates and purpose that were said into a draft. What is in doubt is left empty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from assistant.dates import Problem
from assistant.language.cities import find_cities, is_province, standard_name
from assistant.skills.travel.conversation.reader.trip_dates import Dates
from assistant.skills.travel.conversation.state.draft import Doubt, Draft, Field
from assistant.skills.travel.conversation.steps.rescheduling import rescheduled
from assistant.skills.travel.records.trip import MAX_PURPOSE_LENGTH, TRIP_FIELDS, Trip

FIELDS: tuple[Field, ...] = ("departure_city", "destination", "departure_date", "return_date", "purpose")


@dataclass(frozen=True)
class Said:
    departure_city: str = ""
    destination: str = ""
    purpose: str = ""
    withdrawn: Sequence[Field] = ()
    when: Dates | None = None
    cities_taken_back: Sequence[str] = ()
    adds_purpose: bool = False
    added_city: str = ""


def revised(draft: Draft, said: Said, asked: Sequence[Field], today: date) -> tuple[Draft, list[Doubt]]:
    said = _with_cities_taken_back(said, draft)
    values: dict[str, Any] = dict.fromkeys(said.withdrawn)
    doubts = [Doubt("added_city", said.added_city)] if said.added_city else []
    if "return_date" in said.withdrawn:
        values["days"] = None
    for end in ("departure_city", "destination"):
        if words := getattr(said, end):
            values[end] = standard_name(words)
            if not values[end]:
                doubts.append(_city_doubt(words))
    if purpose := _purpose(draft, said):
        values["purpose"] = purpose if len(purpose) <= MAX_PURPOSE_LENGTH else None
        if not values["purpose"]:
            doubts.append(Doubt("long_purpose"))
    draft = replace(draft, **values)
    if draft.destination and draft.destination == draft.departure_city:
        doubts.append(Doubt("same_city", draft.destination))
        is_start_older = said.destination and not said.departure_city
        draft = replace(draft, departure_city=None) if is_start_older else replace(draft, destination=None)
    if said.when:
        draft, about_dates = rescheduled(draft, said.when, asked, today)
        doubts += about_dates
    return draft, doubts


def _with_cities_taken_back(said: Said, draft: Draft) -> Said:
    """In 不是上海，是杭州 only the draft shows which end is meant."""
    ends = [end for end in FIELDS[:2] if getattr(draft, end) in said.cities_taken_back]
    others = [
        city for city in said.cities_taken_back if city not in (draft.departure_city, draft.destination)
    ]
    if ends and others and not (said.departure_city or said.destination):
        # A city that the draft does not have cannot be taken back, so it is the new one.
        said = replace(said, destination=others[-1])
    if ends == ["departure_city"] and not said.departure_city:
        said = replace(said, departure_city=said.destination, destination="")
    return replace(said, withdrawn=[*said.withdrawn, *ends])


def without_past_days(draft: Draft, before: Trip | None, today: date) -> tuple[Draft, list[Doubt]]:
    """A draft can wait for days. Only a day that the order already has may lie in the past."""
    past: dict[str, Any] = {
        name: None
        for name in ("departure_date", "return_date")
        if (day := getattr(draft, name)) and day < today and day != getattr(before, name, None)
    }
    return replace(draft, **past), [Doubt(Problem.PAST)] if past else []


def missing_from(draft: Draft) -> list[Field]:
    gaps = [name for name in FIELDS if not getattr(draft, name)]
    return [name for name in gaps if not (name == "return_date" and draft.days and "departure_date" in gaps)]


def trip_of(draft: Draft) -> Trip:
    return Trip(*(getattr(draft, name) or "" for name in TRIP_FIELDS))  # type: ignore[arg-type]


def _purpose(draft: Draft, said: Said) -> str:
    words = " ".join(said.purpose.split())
    return f"{draft.purpose}，{words}" if words and draft.purpose and said.adds_purpose else words


def _city_doubt(words: str) -> Doubt:
    if is_province(words):
        return Doubt("province", words)
    return Doubt("several_cities" if len(find_cities(words)) > 1 else "unknown_city", words)
