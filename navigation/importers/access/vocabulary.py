"""What each value of OSM's and IMDF's vocabularies for barriers, doors and access means on foot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from enum import Enum, auto

from navigation.importers.features import Access


class Meaning(Enum):
    OPEN = auto()
    ADAPTED = auto()
    """Step-free, whatever else the feature is."""
    STEP = auto()
    """Left out of step-free routes, unless the feature is also adapted."""
    NO_WHEELCHAIR = auto()
    """Left out of step-free routes in any case."""
    CARD = auto()
    """For those with a card or a key. Open, but shut indoors under `--hide-restricted`."""
    PRIVATE = auto()
    """Shut indoors. Outdoors it means the campus's own people, who are our users."""
    SHUT = auto()
    WALL = auto()
    """As a line, an obstacle. As a node, the end of the way, unless it has `foot=yes`."""


UNKNOWN = "*"
_ACCESS = {
    Meaning.OPEN: "yes designated permissive public official destination customers visitors discouraged "
    "unknown limited optional_sidepath",
    Meaning.CARD: "permit residents students employees staff members restricted",
    Meaning.PRIVATE: f"private psv bus taxi {UNKNOWN}",
    Meaning.SHUT: "no use_sidepath emergency military delivery agricultural forestry",
}
# By key. IMDF's keys begin with `imdf:`, and `*` stands for every value that is not listed.
VOCABULARY: dict[str, dict[Meaning, str]] = {
    "access": _ACCESS,
    "foot": _ACCESS,
    "locked": {Meaning.OPEN: "no", Meaning.SHUT: f"yes {UNKNOWN}"},
    "barrier": {
        Meaning.OPEN: "no entrance gate wicket_gate lift_gate swing_gate sliding_gate sliding_beam bump_gate "
        "hampshire_gate sally_port door coupure bollard block planter height_restrictor toll_booth "
        "border_control checkpoint bus_trap sump_buster kent_carriage_gap",
        Meaning.STEP: "turnstile full-height_turnstile stile horse_stile kissing_gate cycle_barrier "
        "motorcycle_barrier chicane cattle_grid spikes chain rope bar log tyres tank_trap jersey_barrier "
        f"kerb step yes {UNKNOWN}",
        Meaning.WALL: "wall city_wall retaining_wall fence hedge ditch guard_rail cable_barrier handrail "
        "railing debris",
    },
    "kerb": {Meaning.OPEN: "no none flush lowered", Meaning.STEP: f"raised rolled regular yes {UNKNOWN}"},
    "door": {
        Meaning.OPEN: "yes no hinged sliding folding swinging double automatic overhead rolling loadingdock "
        "emergency",
        Meaning.STEP: f"revolving turnstile trapdoor {UNKNOWN}",
    },
    # `door_role` says which of these are one-way, or for emergencies only.
    "entrance": {
        Meaning.OPEN: "yes no main secondary staircase home shop restaurant office garage parking gate "
        f"elevator entrance exit emergency {UNKNOWN}",
        Meaning.SHUT: "service",
    },
    "wheelchair": {
        Meaning.ADAPTED: "yes designated",
        Meaning.OPEN: "limited unknown",
        Meaning.NO_WHEELCHAIR: f"no bad {UNKNOWN}",
    },
    # A ramp that does not say whom it is for is often a rail for bicycles.
    "ramp": {Meaning.ADAPTED: "wheelchair", Meaning.OPEN: f"yes no separate bicycle stroller {UNKNOWN}"},
    "ramp:wheelchair": {Meaning.ADAPTED: "yes designated", Meaning.OPEN: f"no limited separate {UNKNOWN}"},
    "conveying": {Meaning.OPEN: "no", Meaning.STEP: f"yes forward backward reversible {UNKNOWN}"},
    "smoothness": {
        Meaning.OPEN: f"excellent good intermediate {UNKNOWN}",
        Meaning.STEP: "bad very_bad horrible very_horrible impassable",
    },
    # Some exporters call every opening `automobile`.
    "imdf:opening": {
        Meaning.OPEN: "pedestrian pedestrian.principal pedestrian.transit automobile bicycle emergencyexit "
        f"{UNKNOWN}",
        Meaning.SHUT: "service",
    },
    "imdf:door": {
        Meaning.OPEN: "door open sliding swinging shutter movablepartition unspecified",
        Meaning.STEP: f"revolving turnstile turnstile.fullheight turnstile.waistheight {UNKNOWN}",
    },
    "imdf:access_control": {
        Meaning.OPEN: "guard",
        Meaning.CARD: "badgereader fingerprintreader keyaccess passwordaccess retinascanner voicerecognition",
        Meaning.SHUT: f"outofservice {UNKNOWN}",
    },
    "imdf:accessibility": {
        Meaning.ADAPTED: "wheelchair",
        Meaning.OPEN: "assisted.listening braille hearing hearingloop signlanginterpreter tactilepaving tdd "
        f"trs volume {UNKNOWN}",
    },
    "imdf:restriction": {Meaning.CARD: f"employeesonly restricted {UNKNOWN}"},
    # Only the categories of unit that restrict. The rest are rooms and floors like any other.
    "imdf:unit": {
        Meaning.STEP: "steps movingwalkway",
        Meaning.NO_WHEELCHAIR: "escalator",
        Meaning.CARD: "office serverroom storage",
        Meaning.SHUT: "nonpublic",
    },
}

_MEANINGS = {
    key: {value: meaning for meaning, values in rows.items() for value in values.split()}
    for key, rows in VOCABULARY.items()
}
_TAKEN_AS = {
    Meaning.OPEN: "没有采用",
    Meaning.STEP: "暂按轮椅不能通过处理",
    Meaning.NO_WHEELCHAIR: "暂按轮椅不能通过处理",
    Meaning.CARD: "暂按限内部人员处理",
    Meaning.PRIVATE: "室内的门和通道暂按不能通行处理",
    Meaning.SHUT: "暂按不能通行处理",
}
EXAMPLES = 3


def meaning_of(key: str, value: str) -> Meaning | None:
    """None for a value that is not listed."""
    return _MEANINGS[key].get(value)


def count_and_examples(names: Sequence[str]) -> str:
    """`5 处：甲、乙、丙 等`"""
    return f"{len(names)} 处：{'、'.join(names[:EXAMPLES])}" + (" 等" if len(names) > EXAMPLES else "")


class Interpreter:
    """Reads one map's values, and keeps what it could not read for the report."""

    def __init__(self, hide_restricted: bool) -> None:
        self.hide_restricted = hide_restricted
        self._doubts: dict[str, dict[str, None]] = defaultdict(dict)

    def meanings(self, feature_id: str, key: str, values: str) -> set[Meaning]:
        found = set()
        for value in filter(None, map(str.strip, values.lower().split(";"))):
            if (meaning := meaning_of(key, value)) is None:
                meaning = _MEANINGS[key][UNKNOWN]
                self.doubt(feature_id, f"不认识 {key.removeprefix('imdf:')}={value}，{_TAKEN_AS[meaning]}")
            found.add(meaning)
        return found

    def access(self, meanings: Set[Meaning], *, outdoors: bool = False) -> Access:
        is_reserved = Meaning.PRIVATE in meanings or (self.hide_restricted and Meaning.CARD in meanings)
        has_step = Meaning.STEP in meanings and Meaning.ADAPTED not in meanings
        return Access(
            private=bool(meanings & {Meaning.SHUT, Meaning.WALL}) or (is_reserved and not outdoors),
            wheelchair=not (has_step or Meaning.NO_WHEELCHAIR in meanings),
        )

    def doubt(self, feature_id: str, what: str) -> None:
        self._doubts[what][feature_id] = None

    def warnings(self) -> Iterator[str]:
        for what, ids in self._doubts.items():
            yield f"{what}，请核对（{count_and_examples(list(ids))}）。"
