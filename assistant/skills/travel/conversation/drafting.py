"""Puts a user's words for cities, dates and purpose into a draft. What is in doubt is left empty."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from assistant.dates import Problem
from assistant.language.cities import find_cities, is_province, standard_name
from assistant.skills.travel.reader import Draft, Field
from assistant.skills.travel.reader.schedule import Doubt, rescheduled
from assistant.skills.travel.records.trip import MAX_PURPOSE_LENGTH, TRIP_FIELDS, Trip

FIELDS: tuple[Field, ...] = ("departure_city", "destination", "departure_date", "return_date", "purpose")


@dataclass(frozen=True)
class Words:
    departure_city: str = ""
    destination: str = ""
    dates: str = ""
    purpose: str = ""
    withdrawn: Sequence[Field] = ()


def revised(draft: Draft, said: Words, asked: Sequence[Field], today: date) -> tuple[Draft, list[Doubt]]:
    values: dict[str, Any] = dict.fromkeys(said.withdrawn)
    doubts = []
    if "return_date" in said.withdrawn:
        values["days"] = None
    for end in ("departure_city", "destination"):
        if words := getattr(said, end):
            values[end] = standard_name(words)
            if not values[end]:
                doubts.append(_city_doubt(words))
    if purpose := _purpose(draft, said.purpose):
        values["purpose"] = purpose if len(purpose) <= MAX_PURPOSE_LENGTH else None
        if not values["purpose"]:
            doubts.append(Doubt("long_purpose"))
    draft = replace(draft, **values)
    if draft.destination and draft.destination == draft.departure_city:
        doubts.append(Doubt("same_city", draft.destination))
        is_start_older = said.destination and not said.departure_city
        draft = replace(draft, departure_city=None) if is_start_older else replace(draft, destination=None)
    if said.dates:
        draft, about_dates = rescheduled(draft, said.dates, tuple(asked), today)
        doubts += about_dates
    return draft, doubts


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


def _purpose(draft: Draft, words: str) -> str:
    words = re.sub("^有一?[个场]会$", "开会", " ".join(words.split()))
    if addition := re.match("[里中]?再?(?:加上|补上|补充|加一?[个条句项])[:：]?(.+)", words):
        return "，".join(filter(None, [draft.purpose, addition[1]]))
    return words


def _city_doubt(words: str) -> Doubt:
    if is_province(words):
        return Doubt("province", words)
    return Doubt("several_cities" if len(find_cities(words)) > 1 else "unknown_city", words)
