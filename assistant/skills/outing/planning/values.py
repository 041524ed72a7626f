"""The plain values that an outing is planned from. Times are the campus's local ones, money is in yuan."""

from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal

from spaces.details.hours import Hours

PLAY, EAT, EXTRA = "play", "eat", "extra"
SEGMENTS = {PLAY: "游玩", EAT: "吃饭", EXTRA: "收尾"}
"""In the order of an outing."""

TICKET, TABLE, DELIVERY = "ticket", "table", "delivery"
KINDS = {TICKET: "门票", TABLE: "订座", DELIVERY: "配送"}

FAMILY, DATE, FRIENDS, ALONE = "family", "date", "friends", "alone"
SCENES = {FAMILY: "亲子", DATE: "约会", FRIENDS: "朋友", ALONE: "独自"}

DIETS = {
    "vegetarian": "素食",
    "halal": "清真",
    "light": "轻食",
    "no_spice": "不辣",
    "no_seafood": "无海鲜",
    "no_nuts": "无坚果",
}

ADULT_AGE = 18
LONG_WAIT_MINUTES = 30


@dataclass(frozen=True, kw_only=True)
class Venue:
    id: str
    name: str
    space_id: str
    poi_id: str
    segment: str
    kind: str
    """A delivery comes to where the party is, so nobody walks to it."""
    price: Decimal
    """For one person. A delivery is one order for the whole party."""
    minutes: int
    rating: float = 4.0
    is_rated: bool = True
    """False: `rating` only ranks it, and is never shown."""
    hours: Hours | None = None
    """None: always open."""
    scenes: frozenset[str] = frozenset()
    """Empty: it suits every scene."""
    min_age: int = 0
    """Of everyone in the party. 18 or more makes it a venue for adults only."""
    max_age: int | None = None
    """Of the children, whom adults may accompany. Under 18, a party needs a child to come at all."""
    diets: frozenset[str] = frozenset()
    """Those it caters for. They bind wherever `rules.serves_food` holds."""
    min_party: int = 1
    max_party: int | None = None
    tags: frozenset[str] = frozenset()
    is_invented: bool = False


@dataclass(frozen=True, kw_only=True)
class Constraints:
    start_poi_id: str
    starts_at: datetime
    ends_at: datetime
    start_space_id: str = ""
    start_name: str = ""
    scene: str = ""
    """Empty: none was said."""
    adults: int = 1
    child_ages: tuple[int, ...] = ()
    diets: frozenset[str] = frozenset()
    wanted: frozenset[str] = frozenset()
    """Words that favour a venue when they are among its tags or in its name."""
    avoided: frozenset[str] = frozenset()
    """Words that rule a venue out in the same way."""
    budget_each: Decimal | None = None
    budget_total: Decimal | None = None
    step_free: bool = False
    meal_at: time | None = None
    """Takes the place of the usual meal times."""
    segments: tuple[str, ...] = ()
    """Those that the user asked for. Empty: the window decides."""

    @property
    def party(self) -> int:
        return self.adults + len(self.child_ages)

    @property
    def budget(self) -> Decimal | None:
        """For the whole party: the tighter of the two."""
        each = None if self.budget_each is None else self.budget_each * self.party
        return min((limit for limit in (each, self.budget_total) if limit is not None), default=None)


@dataclass(frozen=True, kw_only=True)
class Stop:
    venue: Venue
    starts_at: datetime
    ends_at: datetime
    cost: Decimal
    """For the whole party."""
    from_poi_id: str
    walk_minutes: int
    """The party sets out this long before the start, or before its turn in the queue."""
    queue_minutes: int = 0
    """Spent at the door, before `starts_at`."""

    @property
    def poi_id(self) -> str:
        """Where the party is during the stop."""
        return self.from_poi_id if self.venue.kind == DELIVERY else self.venue.poi_id
