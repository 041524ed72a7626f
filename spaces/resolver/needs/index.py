"""The campus's services and departments, and the places of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from spaces.places import NO_DETAILS, Place
from spaces.resolver.needs.fitting import Fit, fit, lookalikes
from spaces.resolver.needs.sayings import Saying, service_of
from spaces.resolver.spans.mentions import Mention
from spaces.resolver.spans.sentence import Range, united
from spaces.resolver.text import normalise

# A department with more plain rooms than this manages them, and is found in none.
FEW_ROOMS = 3
SHORTEST_TYPED = 2
LONGEST_SENTENCE = 200


@dataclass(frozen=True, slots=True)
class NeedMatch:
    places: tuple[Place, ...] = ()
    """The visible ones that fit best."""
    service: str = ""
    """The service or department that fitted, as staff wrote it."""
    out_of_scope: bool = False
    """Only hidden places fit."""
    is_all_said: bool = False
    """Nothing but the need was said: no building, number or other qualifier."""


class NeedIndex:
    """Immutable once built. Audiences of None stand for staff, who see everything."""

    def __init__(self, places: Iterable[Place]) -> None:
        offering, managed = defaultdict[str, list[Place]](list), defaultdict[str, list[Place]](list)
        for place in places:
            if place.details is not NO_DETAILS:
                for written in place.services:
                    offering[written].append(place)
                if place.department:
                    managed[place.department].append(place)
        self._services = [(service_of(written), held) for written, held in offering.items()]
        seated = {name: seats for name, held in managed.items() if (seats := _seats(name, held))}
        self._departments = [(Saying(name).text, name, seats) for name, seats in seated.items()]
        self._place_names = {name for name, seats in seated.items() if name == seats[0].own_name}
        self._keys = [(normalise(written), held) for written, held in offering.items()]
        self._keys += [(normalise(name), seats) for _, name, seats in self._departments]

    def match(self, words: str, audiences: frozenset[str] | None) -> NeedMatch:
        """`words` may be a whole sentence."""
        if not self._keys:
            return NeedMatch()
        saying = Saying(words[:LONGEST_SENTENCE])
        fits = sorted(self._fits(saying), key=lambda it: it[0].closeness, reverse=True)
        for _, equals in groupby(fits, key=lambda it: it[0].closeness):
            seen = [
                (found, written, place)
                for found, written, places in equals
                for place in places
                if audiences is None or place.visible_to(audiences)
            ]
            if seen:
                found, written, _ = seen[0]
                places = tuple({place.pk: place for _, _, place in seen}.values())
                return NeedMatch(places, written, is_all_said=not saying.rest(*found.ranges))
        return NeedMatch(out_of_scope=bool(fits))

    def spans(self, text: str) -> list[Mention]:
        """Those that say a need, whatever the role. One that is not `known` only looks like a need."""
        saying = Saying(text[:LONGEST_SENTENCE])
        known = united(found.span for found, name, _ in self._fits(saying) if name not in self._place_names)
        unknown = united(it for it in lookalikes(saying) if not any(_overlap(it, other) for other in known))
        return [Mention(*saying.span(*it), known=it in known) for it in sorted((*known, *unknown))]

    def begun(self, key: str) -> list[Place]:
        """For a search box: those, hidden or not, with a service or department that holds what was typed."""
        if len(key) < SHORTEST_TYPED or key.isdigit():
            return []
        holding = [it for it in self._keys if (it[0].startswith(key) if key.isascii() else key in it[0])]
        return [place for _, places in sorted(holding, key=lambda it: len(it[0])) for place in places]

    def _fits(self, saying: Saying) -> Iterator[tuple[Fit, str, list[Place]]]:
        for service, places in self._services:
            if found := fit(saying, service):
                yield found, service.written, places
        for key, name, places in self._departments:
            if len(key) > 1 and (start := saying.text.find(key)) >= 0:
                said = start, start + len(key)
                if not any(end == said[0] or begin == said[1] for begin, end in saying.rest(said)):
                    yield Fit((False, 0, -1), [said]), name, places


def is_like_a_need(words: str) -> bool:
    return any(lookalikes(Saying(words[:LONGEST_SENTENCE])))


def _seats(department: str, places: list[Place]) -> list[Place]:
    """Where the department itself may be found. 教务处 is not in each classroom that it manages."""
    key, named = normalise(department), [it for it in places if it.own_name or it.aliases]
    return (
        [it for it in named if key in map(normalise, (it.own_name, *it.aliases))]
        or [it for it in named if key in normalise(it.own_name)]
        or [it for it in places if it.services]
        or (places if len(places) <= FEW_ROOMS else [])
    )


def _overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]
