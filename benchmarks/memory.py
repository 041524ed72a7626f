"""A worker's memory and its first answers, on Linux: `python -m benchmarks.memory`."""

import gc
import random
import statistics
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib import import_module
from itertools import cycle, groupby
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.generated_campus import LARGE, SMALL
from benchmarks.questions import queries, room_pairs, rooms_of, typed_so_far, warm_context
from benchmarks.temporary_home import add_cache_option, campus_home, enter
from benchmarks.timing import at_most

if TYPE_CHECKING:
    from spaces.context import Context

ROUTES, QUERIES = 3000, 500


def megabytes(field: str = "VmRSS") -> float:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def live_as_a_worker(home: Path) -> dict[str, float]:
    """With all that a worker imports: Django, the views, the MCP SDK and the model's client."""
    enter(home)
    for module in ("campus.asgi", "campus.urls", "assistant.agent.loop"):
        import_module(module)
    from spaces.models import Space

    held = {"code alone": megabytes()}
    context = warm_context(home)
    held["warm"] = megabytes()
    _first_answers(context)
    _fill_caches(context)
    held["caches full"] = megabytes()
    del context
    campus = Space.objects.get(type="campus")
    campus.aliases = ["本部"]
    campus.save()
    _fill_caches(warm_context(home))
    return held | {"after a full rebuild": megabytes(), "peak": megabytes("VmHWM")}


def _first_answers(context: "Context") -> None:
    from assistant.skill_protocol import Turn
    from assistant.skill_registry import installed_skills
    from assistant.turns.understanding import understand
    from navigation.planning import plan_route
    from spaces.resolving import resolve_space

    def read(text: str) -> None:
        turn = Turn(context, text, {}, {}, is_active=False, reading=understand(context, text, ""))
        for skill in installed_skills():
            skill.read(turn)

    asked = {kind: [query.text for query in each] for kind, each in queries(context, 50).items()}
    _report("resolve", lambda text: resolve_space(context, text), asked["exact"])
    _report("typo", lambda text: resolve_space(context, text), asked["typo"])
    _report("route", lambda pair: plan_route(context, *pair), room_pairs(context, 50))
    _report(
        "sentence", read, [f"从{a}到{b}怎么走" for a, b in zip(asked["exact"], asked["alias"], strict=True)]
    )
    _report("full collection", gc.collect, [2] * 3)


def _report(name: str, answer: Callable[[Any], object], questions: Iterable[Any]) -> None:
    spent = []
    for question in questions:
        started = time.process_time()
        answer(question)
        spent.append(1000 * (time.process_time() - started))
    print(f"  {name:<24}first {spent[0]:6.2f} ms, then {statistics.median(spent[1:]):6.2f} ms", flush=True)


def _fill_caches(context: "Context") -> None:
    """A route within a building keeps a tree for its start, which fills the largest cache soonest."""
    from navigation.planning import plan_route
    from navigation.routing.network import TREE_CACHE_BYTES, _trees
    from spaces.resolving import resolve_space
    from spaces.search.suggesting import suggest

    roles = [replace(context, caller=replace(context.caller, role=role)) for role in context.snapshot.roles]
    buildings = [
        [room.map_poi_id for room in rooms] for _, rooms in groupby(rooms_of(context), lambda r: r.part)
    ]
    chance = random.Random(1)
    for pair, asker in zip(room_pairs(context, ROUTES), cycle(roles)):
        within = chance.sample(chance.choice(buildings), 2)
        plan_route(asker, *(pair if chance.random() < 0.2 else within), accessible=chance.random() < 0.5)
    for asked in queries(context, QUERIES).values():
        for query in asked:
            resolve_space(context, query.text)
    for typed in typed_so_far(context, QUERIES).values():
        for query in typed:
            suggest(context, query.text, point=0j)
    print(f"  The cache of trees is {_trees.weight / TREE_CACHE_BYTES:.0%} full.", flush=True)


def main(cache: Path) -> None:
    held = {}
    for buildings in (SMALL, LARGE):
        print(f"A worker with {buildings} buildings", flush=True)
        with campus_home(buildings, cache) as home, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            held[buildings] = fresh.submit(live_as_a_worker, home).result()
        for stage, size in held[buildings].items():
            print(f"  {stage:<24}{size:6.0f} MB")
    large, small = held[LARGE], held[SMALL]
    at_most("MB held", max(large["caches full"], large["after a full rebuild"]), 450)
    at_most("MB at the peak", large["peak"], 550)
    growth = (large["warm"] - large["code alone"]) / (small["warm"] - small["code alone"])
    at_most("Memory beyond the code's at ten times the campus", growth, 12)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    add_cache_option(parser)
    main(parser.parse_args().cache)
