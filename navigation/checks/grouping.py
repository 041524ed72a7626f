"""One finding for a floor, building or campus whose spaces all have the same fault."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from navigation.checks.kinds import ERRORS, Kind
from navigation.checks.problems import Problem, Proposal, about, some
from navigation.checks.survey import Survey
from spaces.places import CONTAINERS, Place

FEWEST_WARNINGS_FOLDED = 2
# Fewer errors than this are listed one by one, each with its own link.
FEWEST_ERRORS_FOLDED = 5


def fold(
    survey: Survey,
    kind: Kind,
    faulty: Sequence[Place],
    sound: Iterable[Place],
    one: Callable[[Place], str],
    whole: str,
    proposals: Mapping[str, Proposal] | None = None,
) -> Iterator[Problem]:
    """`one` words a single space's fault; `whole` follows "A 楼 3F 的 12 个空间" in that of a container."""
    if not faulty:
        return
    offers = proposals or {}
    fewest = FEWEST_ERRORS_FOLDED if kind in ERRORS else FEWEST_WARNINGS_FOLDED
    mixed = {holder for place in sound if place.type not in CONTAINERS for holder in _holders(place)}
    # Proposals stay with their building, whose editor can then accept them.
    mixed.update(place.campus_id for place in faulty if place.space_id in offers)
    members: dict[str, list[Place]] = defaultdict(list)
    for place in faulty:
        for holder in _holders(place):
            members[holder].append(place)
    mixed.update(
        campus
        for campus in {place.campus_id for place in faulty}
        if len({p.part for p in members[campus]}) < 2
    )
    folded: set[str] = set()
    for place in faulty:
        holder = next((it for it in _holders(place) if it not in mixed and len(members[it]) >= fewest), "")
        if not holder:
            offer = offers.get(place.space_id)
            advice = f"建议绑定点位“{offer['map_poi_id']}”。" if offer else ""
            yield about(place, kind, one(place) + advice, proposals=[offer] if offer else [])
        elif holder not in folded:
            folded.add(holder)
            yield _for_all(survey.directory.by_id[holder], kind, members[holder], whole, offers)


def _for_all(
    holder: Place, kind: Kind, members: list[Place], whole: str, offers: Mapping[str, Proposal]
) -> Problem:
    proposals = [offers[place.space_id] for place in members if place.space_id in offers]
    message = f"“{holder.name}”的 {len(members)} 个空间（{some(place.name for place in members)}）{whole}"
    if proposals:
        message += f"其中 {len(proposals)} 个有绑定建议。"
    problem = about(holder, kind, message, subject=(holder.space_id,), among=members, proposals=proposals)
    # Nothing can be fixed on the container's page; the finding's page links to each space.
    return replace(problem, fix_model="", fix_pk=None)


def _holders(place: Place) -> Iterator[str]:
    """The largest first."""
    return filter(None, (place.campus_id, place.building_id, place.floor_id))
