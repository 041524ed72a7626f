"""The POI that a space with none, or with the wrong one, most surely stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from navigation.checks.outlined import likeliest, pois_inside
from navigation.checks.poi_names import SHORTEST_TELLING_NUMBER, BuildingWords
from navigation.checks.problems import Problem, Proposal
from navigation.checks.survey import Survey
from navigation.providers.protocol import MapPoi
from spaces.places import CONTAINERS, OUTSIDE, Place
from spaces.resolver import normalise

Clue = tuple[str, str]
"""("number", "302") or ("name", "致远讲堂")."""


def propose(survey: Survey, wrong: Iterable[Problem] = ()) -> dict[str, Proposal]:
    """By `space_id`. A space that fits several POIs gets none, nor does a POI go to one of several spaces.

    `wrong` are the problems of spaces that have a POI, but probably not the right one.
    """
    doubted = {space_id for problem in wrong for space_id in _concerned(problem)}
    wanting = [
        place
        for place in survey.places
        if place.type not in CONTAINERS and (place.map_poi_id not in survey.pois or place.space_id in doubted)
    ]
    free = _free_pois(survey, {place.part for place in wanting}, doubted)
    by_clue = {part: _by_clue(survey.words_of(part), pois) for part, pois in free.items()}
    fits = {place: _fitting(survey, place, by_clue[place.part]) for place in wanting if place.part in free}
    # A name or number outweighs a position, which then only decides between POIs that bear it.
    claimed = {poi.poi_id for pois in fits.values() for poi in pois}
    for place, inside in pois_inside(survey, list(fits), free).items():
        if any(poi.poi_id == place.map_poi_id for poi in (*fits[place], *inside)):
            fits[place] = [survey.pois[place.map_poi_id]]
        elif fits[place]:
            fits[place] = [poi for poi in fits[place] if poi in inside] or fits[place]
        else:
            fits[place] = likeliest(survey, place, [poi for poi in inside if poi.poi_id not in claimed])
    wanted = Counter(poi.poi_id for pois in fits.values() for poi in pois)
    chosen = {
        place: pois[0]
        for place, pois in fits.items()
        if len(pois) == 1 and wanted[pois[0].poi_id] == 1 and pois[0].poi_id != place.map_poi_id
    }
    # Propose a bound POI only if its spaces get another one too, as when two rooms' POIs are swapped.
    while stuck := [
        place for place, poi in chosen.items() if not chosen.keys() >= set(survey.holders(poi.poi_id))
    ]:
        for place in stuck:
            del chosen[place]
    return {
        place.space_id: Proposal(
            space_id=place.space_id, name=place.name, map_poi_id=poi.poi_id, poi_name=poi.name
        )
        for place, poi in chosen.items()
    }


def with_proposals(survey: Survey, problem: Problem, proposals: Mapping[str, Proposal]) -> Problem:
    """Adds the proposals within the problem's own building, whose editor can then accept them."""
    offers = tuple(
        proposals[space_id]
        for space_id in _concerned(problem)
        if space_id in proposals and problem.part in (OUTSIDE, survey.directory.by_id[space_id].part)
    )
    if not offers:
        return problem
    advice = f"其中 {len(offers)} 个有绑定建议。"
    if len(offers) == 1:
        advice = f"建议把“{offers[0]['name']}”改绑到点位“{offers[0]['map_poi_id']}”。"
    limited = problem.limited_message and problem.limited_message + advice
    return replace(problem, message=problem.message + advice, limited_message=limited, proposals=offers)


def _concerned(problem: Problem) -> tuple[str, ...]:
    return problem.space_ids or (problem.space_id,)


def _free_pois(survey: Survey, parts: set[int], doubted: set[str]) -> dict[int, list[MapPoi]]:
    """Of each of these buildings: the POIs that no space holds, or only one that probably should not."""
    free: dict[int, list[MapPoi]] = defaultdict(list)
    for poi in survey.pois.values() if parts else ():
        lies_in = survey.whereabouts(poi).parts or frozenset()
        is_wanted = len(lies_in) == 1 and lies_in <= parts
        if is_wanted and all(holder.space_id in doubted for holder in survey.holders(poi.poi_id)):
            free[min(lies_in)].append(poi)
    return free


def _by_clue(words: BuildingWords, pois: list[MapPoi]) -> dict[Clue, list[MapPoi]]:
    found: dict[Clue, list[MapPoi]] = defaultdict(list)
    for poi in pois:
        for clue in _clues(poi, words):
            found[clue].append(poi)
    return found


def _clues(poi: MapPoi, words: BuildingWords) -> Iterator[Clue]:
    numbers, rest = words.read(poi.name)
    if poi.name:
        yield "name", normalise(poi.name)
    if not numbers:
        yield from (("number", number) for number in words.numbers_in_id(poi.poi_id))
    elif len(numbers) == 1:
        (number,) = numbers
        if not rest or len(number) >= SHORTEST_TELLING_NUMBER:
            yield "number", number


def _fitting(survey: Survey, place: Place, free: dict[Clue, list[MapPoi]]) -> list[MapPoi]:
    words = survey.words(place)
    clue = ("number", words.number_of(place)) if place.room_number else ("name", normalise(place.name))
    return [
        poi
        for poi in free.get(clue, ())
        if not place.floor_id or place.floor_id in (survey.whereabouts(poi).floor_ids or ())
        if not _names_something_else(words, place, poi)
    ]


def _names_something_else(words: BuildingWords, place: Place, poi: MapPoi) -> bool:
    """A name outweighs a number that only the id has."""
    return bool(poi.name) and not words.read(poi.name).numbers and words.has_drifted(place, poi.name)
