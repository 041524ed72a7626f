"""What the user has asked for so far, and the defaults that stand in for the rest."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal

from pydantic import BaseModel

from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.state.window import When, Window
from assistant.skills.outing.planning.rules import SHORT_OUTING
from assistant.skills.outing.planning.values import ALONE, DATE, EAT, FAMILY, FRIENDS, PLAY, Constraints
from spaces.context import Context

USUAL_CHILD_AGE = 6
PARENTS = 2
USUAL_PARTY = {FAMILY: 3, DATE: 2, FRIENDS: 2}
MOST_WORDS = 12
ALLERGY_DIETS = ("no_nuts", "no_seafood")
OPPOSITES = {"室内": "户外", "户外": "室内", "安静": "热闹", "热闹": "安静"}
MEAL_AND_EXTRA = timedelta(hours=2, minutes=15)


class Party(BaseModel):
    scene: str = ""
    people: int | None = None
    adults: int | None = None
    children: int | None = None
    ages: list[int] = []
    has_children: bool = False

    def hear(self, wish: Wish) -> None:
        adults, ages = self.counted()
        is_another_party = wish.scene == ALONE or (wish.scene in (DATE, FRIENDS) and self.scene != wish.scene)
        if wish.children == 0 or is_another_party:
            self.people, self.children, self.ages, self.has_children = None, None, [], False
            self.adults = None if is_another_party else adults
            self.scene = ""
        if wish.people:
            self.people, self.adults = wish.people, None
        if wish.adults:
            self.people, self.adults = wish.people, wish.adults
        if wish.more_people:
            self.people, self.adults = None, max(adults + wish.more_people, 1)
            self.children = len(ages)
        if wish.more_children:
            self._count_children(wish, adults if self.adults is None else self.adults, ages)
            return
        if wish.has_children and not self.has_children and self.scene and not (wish.people or wish.adults):
            self.people, self.adults = None, adults
        self.ages = self._ages_after(wish)
        self.children = self.children if wish.children is None else wish.children
        self.has_children = self.has_children or wish.has_children
        self.scene = FAMILY if self.has_children else wish.scene or self.scene
        if self.scene == ALONE and self.counted()[0] > 1:
            self.scene = ""
        if self.scene == FAMILY and (wish.people or 0) > PARENTS and wish.scene and self.adults is None:
            self.has_children = self.children != 0

    def _ages_after(self, wish: Wish) -> list[int]:
        if not wish.ages:
            return self.ages
        if len(wish.ages) == 1 and len(set(self.ages)) > 1:
            kept = sorted(self.ages, key=lambda age: abs(age - wish.ages[0]))[1:]
        else:
            # 是两个孩子，另一个两岁 leaves the first its age.
            untold = max((wish.children or 0) - len(wish.ages), 0)
            kept = [age for age in self.ages if age not in wish.ages][:untold]
        return sorted([*wish.ages, *kept])

    def count_a_child_as_an_adult(self) -> None:
        """Only one whose age was assumed."""
        adults, ages = self.counted()
        if len(ages) > len(self.ages):
            self.people, self.adults, self.children = None, adults + 1, len(ages) - 1
            self.has_children = self.children > 0

    def _count_children(self, wish: Wish, adults: int, ages: tuple[int, ...]) -> None:
        """Some join or leave."""
        self.people, self.adults, self.children = None, adults, max(len(ages) + wish.more_children, 0)
        if wish.more_children > 0:
            self.ages = sorted([*self.ages, *wish.ages])
        else:
            self.ages = sorted(sorted(self.ages, key=wish.ages.__contains__)[: self.children])
        self.has_children = self.children > 0
        self.scene = FAMILY if self.has_children else self.scene

    def counted(self) -> tuple[int, tuple[int, ...]]:
        """The adults, and the age of each child."""
        children = max(self.children or 0, len(self.ages))
        if self.has_children and not children:
            children = min(max((self.people or 0) - (self.adults or PARENTS), 1), PARENTS)
        ages = (*self.ages, *[min(self.ages, default=USUAL_CHILD_AGE)] * (children - len(self.ages)))
        if self.people:
            return max(self.people - children, 1), ages
        return self.adults or (1 if children else USUAL_PARTY.get(self.scene, 1)), ages


class Request(BaseModel):
    start_id: str = ""
    party: Party = Party()
    when: When = When()
    window: Window | None = None
    diets: list[str] = []
    unchecked: list[str] = []
    wanted: list[str] = []
    avoided: list[str] = []
    budget_each: Decimal | None = None
    budget_total: Decimal | None = None
    meal_at: time | None = None
    step_free: bool = False
    segments: list[str] = []

    def hear(self, wish: Wish, now: datetime, is_first: bool) -> None:
        self.party.hear(wish)
        if wish.is_child_grown:
            self.party.count_a_child_as_an_adult()
        self.hear_needs(wish)
        opposites = [OPPOSITES[word] for word in wish.wanted if word in OPPOSITES]
        self.wanted = _merged(self.wanted, wish.wanted, without=[*wish.avoided, *opposites])
        self.avoided = _merged(self.avoided, wish.avoided, without=[*wish.wanted, *wish.dropped_needs])
        self.step_free = self.step_free if wish.step_free is None else wish.step_free
        self._hear_budget(wish)
        is_long = bool(wish.minutes and wish.minutes * 60 > SHORT_OUTING.total_seconds())
        if wish.only or (is_first and PLAY not in wish.named_segments and not is_long):
            self.segments = wish.only or wish.named_segments
        if wish.meal_at and self.segments == [EAT]:
            wish = replace(wish, first=wish.meal_at, meal_at=None)
        self._hear_time(wish, now)
        if wish.busy_at and self.window and self.window[0].time() < wish.busy_at < self.window[1].time():
            self._hear_time(Wish(last=wish.busy_at), now)
        if wish.meal_at and self.window and not self.when.last:
            done = datetime.combine(self.window[0].date(), wish.meal_at, now.tzinfo) + MEAL_AND_EXTRA
            self._hear_time(Wish(last=done.time()) if done > self.window[1] else Wish(), now)
        self.meal_at = wish.meal_at or (None if wish.part or wish.is_now else self.meal_at)

    @property
    def allergies(self) -> list[str]:
        """The diets and unchecked needs that may be one."""
        diets = [diet for diet in self.diets if diet in ALLERGY_DIETS]
        return diets + [need for need in self.unchecked if "过敏" in need]

    def hear_needs(self, wish: Wish) -> None:
        self.diets = _merged(self.diets, wish.diets, without=wish.dropped_diets)
        dropped = [need for need in self.unchecked if any(word in need for word in wish.dropped_needs)]
        self.unchecked = _merged(self.unchecked, wish.unchecked, without=dropped)

    def _hear_time(self, wish: Wish, now: datetime) -> None:
        if wish.has_time or not self.window or self.window[1] <= now:
            self.when.hear(wish, self.window)
            is_a_meal = self.segments == [EAT]
            self.window = None if self.when.is_day_unclear else self.when.window(now, is_a_meal)
            if self.window:
                self.when.day, self.when.other_day = self.window[0].date(), None

    def _hear_budget(self, wish: Wish) -> None:
        if not (wish.has_budget or wish.lifts_budget):
            return
        each, total = wish.budget_each, wish.budget_total
        if wish.budget is not None and each is None and total is None:
            each, total = (None, wish.budget) if self.budget_each is None else (wish.budget, None)
        self.budget_each, self.budget_total = (
            None if x is None else Decimal(f"{x:.2f}") for x in (each, total)
        )

    def constraints(self, context: Context) -> Constraints | None:
        """None while the start or the time is missing."""
        place = context.place(self.start_id)
        poi_id = context.poi_of(place) if place else None
        if not (place and poi_id and self.window):
            return None
        adults, ages = self.party.counted()
        starts_at, ends_at = (moment.astimezone(context.now.tzinfo) for moment in self.window)
        return Constraints(
            start_poi_id=poi_id,
            start_space_id=place.space_id,
            start_name=place.name,
            starts_at=starts_at,
            ends_at=ends_at,
            scene=self.party.scene,
            adults=adults,
            child_ages=ages,
            diets=frozenset(self.diets),
            wanted=frozenset(self.wanted),
            avoided=frozenset(self.avoided),
            budget_each=self.budget_each,
            budget_total=self.budget_total,
            step_free=self.step_free,
            meal_at=self.meal_at,
            segments=tuple(self.segments),
        )


def _merged(old: list[str], new: list[str], without: list[str]) -> list[str]:
    return [word for word in dict.fromkeys([*old, *new]) if word not in without][-MOST_WORDS:]
