"""Worlds as the checker reads them, made by hand or from a seed, and turned into the planner's values."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

from assistant.skills.outing.planning.surroundings import Surroundings
from assistant.skills.outing.planning.values import Constraints, Venue
from spaces.details.hours import Hours
from tests.assistant.skills.outing.planning.checker import ORDER, walk

MIDNIGHT = datetime(2031, 3, 8, tzinfo=UTC)
SCENES = ["family", "date", "friends", "alone"]
DIETS = ["vegetarian", "halal", "light"]
TAGS = ["火锅", "电影", "室内", "户外", "手作", "甜品"]


def clock(text):
    return int(text[:-3]) * 60 + int(text[-2:])


def venue(venue_id, segment, **values):
    return {
        **dict.fromkeys(["scenes", "diets", "tags", "full"], ()),
        **{"id": venue_id, "segment": segment, "kind": "table" if segment == "eat" else "ticket"},
        **{"poi": "near", "price": 40, "minutes": 60, "rating": 4.5, "hours": [(0, 1440)], "queue": 0},
        **{"min_age": 0, "max_age": None, "min_party": 1, "max_party": None},
        **values,
    }


def world(*venues, **values):
    return {
        **dict.fromkeys(["segments", "children", "diets", "wanted", "avoided", "busy", "upstairs"], ()),
        **{"start": clock("13:00"), "end": clock("18:00"), "now": 0, "adults": 2, "scene": ""},
        **{"budget_each": None, "budget_total": None, "step_free": False, "gates": {}, "rejected": set()},
        "pois": {"gate": (0, 0), "near": (3, 0), "next-door": (4, 0), "far": (20, 0)},
        "venues": {each["id"]: each for each in venues},
        **values,
    }


def random_world(dice):
    pois = {f"poi-{number}": (dice.randint(0, 12), dice.randint(0, 12)) for number in range(10)}
    start = dice.randrange(9 * 60, 19 * 60, dice.choice([30, 30, 7]))
    venues = [
        _random_venue(dice, f"{segment}-{number}", segment, list(pois), start)
        for segment in ORDER
        for number in range(dice.randint(4, 12))
    ]
    children = dice.choices(range(1, 16), k=dice.choice([0, 0, 1, 2]))
    return world(
        *venues,
        pois=pois | {"gate": (0, 0)},
        upstairs=dice.sample(list(pois), 2),
        gates={poi: (*_span(dice, start, 180), dice.choice([0, 9])) for poi in dice.sample(list(pois), 2)},
        start=start,
        end=min(start + dice.choice([120, 180, 240, 300, 300, 360, 480]), 1440),
        segments=dice.choice([(), (), (), (), ["eat"], ["eat", "extra"]]),
        adults=dice.randint(1, 5),
        children=children,
        scene="family" if children else dice.choice(["", *SCENES]),
        diets=dice.sample(DIETS, dice.choice([0, 0, 1, 1, 2])),
        wanted=dice.sample(TAGS[:3], dice.randint(0, 1)),
        avoided=dice.sample(TAGS[3:], dice.randint(0, 1)),
        budget_each=dice.choice([None, None, 80, 120, 150, 250]),
        budget_total=dice.choice([None, None, None, 300, 600]),
        step_free=dice.random() < 0.2,
        busy=[_span(dice, start, 45)] if dice.random() < 0.15 else [],
    )


def _random_venue(dice, venue_id, segment, pois, start):
    kinds = {"play": ["ticket"], "eat": ["table"], "extra": ["ticket", "table", "delivery"]}
    kind = dice.choice(kinds[segment])
    min_age, max_age = dice.choice([(0, None)] * 5 + [(18, None), (6, None), (3, 12)])
    return venue(
        venue_id,
        segment,
        kind=kind,
        poi=dice.choice(pois),
        price=dice.choice([0, 15, 25, 40, 60, 90, 140]),
        minutes=dice.choice({"play": [45, 60, 90, 120], "eat": [40, 60, 75], "extra": [10, 22, 45]}[segment]),
        rating=dice.randint(35, 50) / 10,
        hours=dice.choice(
            [[(0, 1440)], [(540, 1320)], [(540, 1050)], [(660, 840), (1020, 1290)], [(840, 1440)]]
        ),
        scenes=dice.sample(SCENES, dice.randint(0, 3)),
        diets=dice.sample(DIETS, dice.randint(0, 3)) if kind == "table" else [],
        tags=dice.sample(TAGS, dice.randint(0, 2)),
        min_age=min_age,
        max_age=max_age,
        min_party=dice.choice([1, 1, 1, 1, 2, 4]),
        max_party=dice.choice([None, None, None, 4, 6]),
        queue=dice.choice([0, 0, 0, 10, 35]) if kind == "table" else 0,
        full=[_span(dice, start, 240)] if dice.random() < 0.25 else [],
    )


def _span(dice, start, longest):
    since = start + dice.randrange(0, 240, 15)
    return since, since + dice.randint(10, longest)


def moment(minute):
    return MIDNIGHT + timedelta(minutes=minute)


def minute_of(when):
    return int((when - MIDNIGHT).total_seconds()) // 60


def visits(stops):
    return [(stop.venue.id, minute_of(stop.starts_at)) for stop in stops]


def constraints_of(world):
    return Constraints(
        start_poi_id="gate",
        starts_at=moment(world["start"]),
        ends_at=moment(world["end"]),
        child_ages=tuple(world["children"]),
        segments=tuple(world["segments"]),
        **{name: world[name] for name in ("scene", "adults", "step_free")},
        **{name: frozenset(world[name]) for name in ("diets", "wanted", "avoided")},
        **{name: world[name] and Decimal(world[name]) for name in ("budget_each", "budget_total")},
    )


def surroundings_of(world):
    def has_room(venue, start, party):
        first = minute_of(start)
        return all(b <= first or first + venue.minutes <= a for a, b in world["venues"][venue.id]["full"])

    return Surroundings(
        now=moment(world["now"]),
        venues=[_value(each) for each in world["venues"].values()],
        walk_minutes=lambda start, goal, when: walk(world, start, goal, minute_of(when)),
        has_room=has_room,
        queue_minutes=lambda venue, start: world["venues"][venue.id]["queue"],
        busy=[(moment(since), moment(until)) for since, until in world["busy"]],
    )


def _value(venue):
    plain = ("id", "segment", "kind", "minutes", "rating", "min_age", "max_age", "min_party", "max_party")
    return Venue(
        name=venue["id"],
        space_id=venue["poi"],
        poi_id=venue["poi"],
        price=Decimal(venue["price"]),
        hours=Hours((tuple(venue["hours"]),) * 7),
        **{name: venue[name] for name in plain},
        **{name: frozenset(venue[name]) for name in ("scenes", "diets", "tags")},
    )
