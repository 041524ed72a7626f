"""The cost of an edit or a closure, against loading everything: `python -m benchmarks.rebuilding`."""

import statistics
import time
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.generated_campus import LARGE, building_name
from benchmarks.questions import MORNING, warm_context
from benchmarks.temporary_home import add_cache_option, campus_home
from benchmarks.timing import at_most

ROUNDS, EDITS_A_ROUND = 2, 4


def main(home: Path) -> None:
    caller = warm_context(home).caller
    from navigation.models import Closure, Poi
    from navigation.planning import plan_route
    from spaces.context import Context
    from spaces.models import Space
    from spaces.resolving import resolve_space

    def next_request(building: int, name: str, *, is_closed: bool) -> float:
        """Milliseconds to catch up, resolve and route. The answers must show the write."""
        started = time.process_time()
        context = Context.of(caller, MORNING)
        places = resolve_space(context, name).places
        route = plan_route(context, f"b{LARGE - 1}-7-r701", f"b{building}-2-r201")
        spent = time.process_time() - started
        if len(places) != 1 or route.reachable == is_closed:
            raise SystemExit(f"The request after a write to {building_name(building)} did not honour it.")
        return 1000 * spent

    spent: dict[str, list[float]] = {"full rebuild": [], "edit": [], "closure": []}
    for building in range(ROUNDS * EDITS_A_ROUND):
        alias = f"{building_name(building)}琴房"
        room = Space.objects.get(map_poi_id=f"b{building}-2-r201")
        room.aliases = [alias]
        room.save()
        spent["edit"].append(next_request(building, alias, is_closed=False))
        Closure(from_poi=Poi.objects.get(poi_id=room.map_poi_id), reason="维修").save()
        spent["closure"].append(next_request(building, alias, is_closed=True))
        if building % EDITS_A_ROUND == 0:
            # Every space inherits from the campus, so a change to it has everything read again.
            campus = Space.objects.get(type="campus")
            campus.aliases = [f"第{building + 1}校区"]
            campus.save()
            spent["full rebuild"].append(next_request(building, alias, is_closed=True))
    print("The first request after a write, with one resolve and one route")
    for name, times in spent.items():
        print(
            f"  {name:<16}mean {statistics.mean(times):7.0f} ms   most {max(times):7.0f} ms   n={len(times)}"
        )
    for name in ("edit", "closure"):
        share = statistics.mean(spent[name]) / statistics.mean(spent["full rebuild"])
        at_most(f"Share of a full rebuild, {name}", share, 0.1)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    add_cache_option(parser)
    with campus_home(LARGE, parser.parse_args().cache) as staged:
        main(staged)
