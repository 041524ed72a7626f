"""Resolving, against a rapidfuzz scan of all names: `python -m benchmarks.resolving`."""

from argparse import ArgumentParser
from pathlib import Path

from rapidfuzz import fuzz, process

from benchmarks.generated_campus import LARGE, SMALL
from benchmarks.questions import Query, queries, warm_context
from benchmarks.temporary_home import add_cache_option, campus_home
from benchmarks.timing import Contestant, at_least, at_most, race
from spaces.resolver import Match

QUERIES, QUERIES_FOR_SCAN = 2000, 20
TARGETS = {"exact": 100, "alias": 100, "typo": 10, "miss": 20, "short form": 20, "shared number": 100}


def main(cache: Path) -> None:
    with campus_home(SMALL, cache) as small_home, campus_home(LARGE, cache) as large_home:
        small, large = warm_context(small_home), warm_context(large_home)
    from spaces.missed_names import uncounted
    from spaces.resolving import look_up, resolve_space

    places = large.snapshot.directory.by_id.values()
    names = [name for place in places for name in (place.name, *place.aliases)]
    of_small, of_large = queries(small, QUERIES), queries(large, 2 * QUERIES)
    for kind, target in TARGETS.items():
        # Half of the queries for each implementation, so that neither finds what the other left in a cache.
        asked, others = of_large[kind][::2], of_large[kind][1::2]
        print(f"\n{kind}, such as {asked[0].text} and {asked[-1].text}")
        with uncounted():
            scan, ours, _, tenth = race(
                {
                    f"WRatio scan of {len(names)} names": Contestant(
                        lambda query: process.extractOne(query.text, names, scorer=fuzz.WRatio),
                        asked[:: len(asked) // QUERIES_FOR_SCAN],
                    ),
                    "resolve_space": Contestant(lambda query: resolve_space(large, query.text), asked),
                    "look_up, with the payload": Contestant(lambda query: look_up(large, query.text), others),
                    "resolve_space, a tenth of the campus": Contestant(
                        lambda query: resolve_space(small, query.text), of_small[kind]
                    ),
                }
            ).values()
        right = sum(_is_right(kind, query, resolve_space(large, query.text)) for query in asked)
        print(f"Answered as meant: {right} of {len(asked)}")
        at_least("Times as fast as the scan", scan / ours, target)
        at_most("Latency at ten times the campus", ours / tenth, 1.5)


def _is_right(kind: str, query: Query, match: Match) -> bool:
    if kind == "short form":
        return not match.places and query.meant in match.suggestions
    return query.meant in match.places if query.meant else not match.places


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    add_cache_option(parser)
    main(parser.parse_args().cache)
