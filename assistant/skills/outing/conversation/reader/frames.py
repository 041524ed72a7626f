"""The typed values that a tool gets in place of the message."""

from dataclasses import dataclass, field
from datetime import date, time
from typing import Literal

Doubt = Literal["", "party", "budget"]
"""What a message speaks of in words that could not all be worked out."""


@dataclass(slots=True)
class Wish:
    """What one message says of an outing. Whatever it does not say is None or empty."""

    start: str = ""
    scene: str = ""
    people: int | None = None
    adults: int | None = None
    children: int | None = None
    more_people: int = 0
    more_children: int = 0
    ages: list[int] = field(default_factory=list)
    """With `more_children`, of those who join or leave."""
    has_children: bool = False
    is_child_grown: bool = False
    """她都二十了: one who was taken for a child is an adult."""
    diets: list[str] = field(default_factory=list)
    dropped_diets: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    """Diets and allergies that no venue declares, in the user's words."""
    dropped_needs: list[str] = field(default_factory=list)
    drops_a_need: Literal["", "perhaps", "surely"] = ""
    """One that it does not name, as in 孩子不过敏了."""
    wanted: list[str] = field(default_factory=list)
    avoided: list[str] = field(default_factory=list)
    day: date | None = None
    last_day: date | None = None
    """Taken when the time is over on `day`: the Sunday of a weekend."""
    is_day_unclear: bool = False
    first: time | None = None
    last: time | None = None
    part: tuple[time, time] | None = None
    meal_at: time | None = None
    minutes: int | None = None
    shift_minutes: int = 0
    shift_days: int = 0
    more_minutes: int = 0
    """How far the end alone moves."""
    busy_at: time | None = None
    """When something else begins, such as a class."""
    loose_time: time | None = field(default=None, compare=False)
    """One that was said and has no clear part to play."""
    is_now: bool = False
    budget_each: float | None = None
    budget_total: float | None = None
    budget: float | None = None
    """With no word on whether it is for each or for all."""
    lifts_budget: bool = False
    step_free: bool | None = None
    only: list[str] = field(default_factory=list)
    named_segments: list[str] = field(default_factory=list)
    reorders: bool = False
    """The meal is wanted before the play."""
    skipped: list[str] = field(default_factory=list)
    leaning: Literal["", "cheaper", "nearer", "better"] = ""
    is_another: bool = False
    """One more outing, apart from the one in hand."""
    is_a_change: bool = field(default=False, compare=False)
    """It is worded as one, like 改到周日."""
    doubt: Doubt = field(default="", compare=False)

    @property
    def has_time(self) -> bool:
        is_moved = any((self.shift_minutes, self.shift_days, self.more_minutes, self.busy_at))
        return is_moved or any((self.day, self.first, self.last, self.part, self.minutes, self.is_now))

    @property
    def has_party(self) -> bool:
        is_changed = any(
            (self.more_people, self.more_children, self.is_child_grown, self.children is not None)
        )
        return is_changed or any((self.scene, self.people, self.adults, self.ages, self.has_children))

    @property
    def has_needs(self) -> bool:
        return bool(self.diets or self.unchecked)

    @property
    def has_budget(self) -> bool:
        return (self.budget_each, self.budget_total, self.budget) != (None, None, None)

    def __bool__(self) -> bool:
        return self != Wish()


@dataclass(frozen=True, slots=True)
class Reference:
    """The booked outing that a message points at."""

    days: tuple[date, date] | None = None
    records: frozenset[str] = frozenset()
    """Confirmation and outing numbers, or only their digits."""
    number: int | None = None
    """Its place in the list that was shown."""
    kept: str = ""
    """The words for the stops that are to stand: the 晚饭 of 除了晚饭都取消."""
    is_all: bool = False
    is_added: bool = False
    """第三站也取消: beside the stops that are in question."""
    is_the_command: bool = False
    """The message is 取消预订 and no more, with nothing else under way."""
