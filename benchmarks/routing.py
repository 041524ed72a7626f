"""A route with its directions, against networkx, Valhalla and OSRM: `python -m benchmarks.routing`."""

import gc
import math
import re
import statistics
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

import networkx as nx

from benchmarks.generated_campus import LARGE, SMALL
from benchmarks.questions import distinct_pairs, room_pairs, warm_context
from benchmarks.street_routers import installed_routers, positions
from benchmarks.temporary_home import SAMPLE_DATA, add_cache_option, campus_home, map_home
from benchmarks.timing import Contestant, at_least, at_most, race

PAIRS, PAIRS_FOR_NETWORKX, STREET_PAIRS, STREET_PAIRS_CHECKED = 4000, 60, 3000, 300
STREET_MAP = SAMPLE_DATA / "maps" / "shanghai-university.osm"
# The street routers have their own idea of where one may walk, so their routes agree only roughly.
ALIKE = 0.05


def generated_campus(cache: Path) -> None:
    with campus_home(SMALL, cache) as small_home, campus_home(LARGE, cache) as large_home:
        small, large = warm_context(small_home), warm_context(large_home)
        from benchmarks.flat_graph import flat_graph
        from navigation.planning import plan_route, route_payload

        graph = flat_graph()
    gc.freeze()  # for fairness, garbage collection skips networkx's graph too
    pairs, costs = room_pairs(large, 2 * PAIRS), {}

    def by_networkx(pair: tuple[str, str]) -> None:
        costs[pair] = nx.bidirectional_dijkstra(graph, *pair)[0]

    print("Between random rooms of the generated campus")
    ms = race(
        {
            "networkx, path alone": Contestant(by_networkx, pairs[:PAIRS_FOR_NETWORKX]),
            "plan_route": Contestant(lambda pair: plan_route(large, *pair), pairs[:PAIRS]),
            "plan_route and route_payload": Contestant(
                lambda pair: route_payload(large, plan_route(large, *pair)), pairs[PAIRS:]
            ),
            "plan_route, a tenth of the campus": Contestant(
                lambda pair: plan_route(small, *pair), room_pairs(small, PAIRS)
            ),
        }
    )
    for pair, cost in costs.items():
        if not math.isclose(seconds := plan_route(large, *pair).seconds or math.inf, cost):
            raise SystemExit(f"{pair} takes {seconds} s, but {cost} s by networkx.")
    print(f"All {len(costs)} routes cost the same as networkx's.")
    at_least("Times as fast as networkx", ms["networkx, path alone"] / ms["plan_route"], 100)
    at_most(
        "Latency at ten times the campus", ms["plan_route"] / ms["plan_route, a tenth of the campus"], 1.5
    )


def street_map(cache: Path) -> None:
    if not STREET_MAP.is_file():
        print(f"{STREET_MAP} is absent, so the street routers are left out. Set ZHILU_SAMPLE_DATA.")
        return
    with map_home(STREET_MAP, cache) as home:
        context, peers = warm_context(home), installed_routers(STREET_MAP, home)
        from navigation.campus_map import campus_map
        from navigation.planning import plan_route, walking_seconds

        nodes, poi_ids = positions(STREET_MAP), campus_map(context).router.overlay.part_of
        at = {poi: nodes[int(found[1])] for poi in poi_ids if (found := re.fullmatch(r"osm-n(\d+)-L0", poi))}
        joined = max(
            (list(walking_seconds(context, start, at)) for start in list(at)[:: len(at) // 5]), key=len
        )
        pairs = distinct_pairs(joined, STREET_PAIRS)

        def by_peer(name: str, pair: tuple[str, str]) -> float | None:
            return peers[name](at[pair[0]], at[pair[1]])

        print(f"Between random points of {len(joined)} on the roads of {STREET_MAP.name}")
        ours = {"plan_route": Contestant(lambda pair: plan_route(context, *pair), pairs)}
        ms = race(ours | {name: Contestant(partial(by_peer, name), pairs) for name in peers})
        for name in peers:
            checked = pairs[:STREET_PAIRS_CHECKED]
            lengths = [(plan_route(context, *pair).distance_m, by_peer(name, pair)) for pair in checked]
            ratios = [mine / theirs for mine, theirs in lengths if mine and theirs]
            alike = sum(abs(ratio - 1) <= ALIKE for ratio in ratios)
            print(
                f"Our length over {name}'s: median {statistics.median(ratios):.3f}, "
                f"within {ALIKE:.0%} for {alike} of {len(checked)} routes"
            )
    if "Valhalla" in ms:
        at_least("Times as fast as Valhalla", ms["Valhalla"] / ms["plan_route"], 1)
    if "OSRM" in ms:
        print(f"Times as fast as OSRM: {ms['OSRM'] / ms['plan_route']:.3g} (as near to 1 as can be)")


if __name__ == "__main__":
    maps = {"generated": generated_campus, "streets": street_map}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=maps)
    add_cache_option(parser)
    options = parser.parse_args()
    for name in [options.only] if options.only else maps:
        maps[name](options.cache)
