"""Imports a generated city and uses it: `python -m benchmarks.city_import [BUILDINGS]`."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, product
from pathlib import Path

import osmium
from osmium.osm.mutable import Node, Way

BUILDINGS = 35_000
BLOCK_M, METRES_A_DEGREE = 100, 111_000
SOUTH, WEST = 31.2, 121.4
# Of each building within its block. Every one stands 10 m from a street.
_CORNERS = ((10, 10), (55, 10), (10, 55), (55, 55))
_OUTLINE = ((0, 0), (15, 0), (35, 0), (35, 20), (20, 20), (20, 35), (0, 35))
# In this many buildings, one has a corner that a footway is drawn through, and one a fence behind it.
_AWKWARD_EVERY = 100
_MANAGE = Path(__file__).parent.parent / "manage.py"


def position(x: float, y: float) -> tuple[float, float]:
    return WEST + x / METRES_A_DEGREE / math.cos(math.radians(SOUTH)), SOUTH + y / METRES_A_DEGREE


def building_name(number: int) -> str:
    """A different one for each of 65,536 numbers."""
    syllables = "安宝昌德丰广华嘉康隆明宁平瑞盛泰"
    return "".join(syllables[number // 16**place % 16] for place in range(4)) + "大厦"


def write_city(file: Path, buildings: int) -> None:
    """Named buildings in a grid of streets. Every fourth has an entrance; some have faults to fix."""
    across = math.ceil(math.sqrt(buildings / len(_CORNERS)))
    ids, ways = count(1), list[tuple[list[int], dict[str, str]]]()
    with osmium.SimpleWriter(file) as writer:

        def node(x: float, y: float, **tags: str) -> int:
            writer.add_node(Node(id=(number := next(ids)), location=position(x, y), tags=tags))
            return number

        lines = range(across + 1)
        crossings = {(i, j): node(i * BLOCK_M, j * BLOCK_M) for i, j in product(lines, lines)}
        for i in lines:
            ways.append(([crossings[i, j] for j in lines], {"highway": "residential", "name": f"经{i}路"}))
            ways.append(([crossings[j, i] for j in lines], {"highway": "residential", "name": f"纬{i}路"}))
        plots = product(range(across), range(across), _CORNERS)
        for number, (i, j, (x, y)) in zip(range(buildings), plots, strict=False):
            door = {"entrance": "main"} if (x, y) == _CORNERS[0] else {}
            ring = [
                node(i * BLOCK_M + x + dx, j * BLOCK_M + y + dy, **(door if (dx, dy) == _OUTLINE[1] else {}))
                for dx, dy in _OUTLINE
            ]
            ways.append(([*ring, ring[0]], {"building": "yes", "name": building_name(number)}))
            west, south = i * BLOCK_M, j * BLOCK_M
            if number % _AWKWARD_EVERY == 0:
                lane = [
                    crossings[i, j],
                    node(west + 9, south + 14),
                    node(west + 14, south + 9),
                    crossings[i + 1, j],
                ]
                ways.append((lane, {"highway": "footway"}))
                fence = [node(west + 50 + dx, south + 95) for dx in (0, 45)]
                ways.append((fence, {"barrier": "fence"}))
        for nodes, tags in ways:
            writer.add_way(Way(id=next(ids), nodes=nodes, tags=tags))


@contextmanager
def timed(what: str) -> Iterator[None]:
    """CPU time, with that of child processes, holds on a machine that has other work too."""
    started, used = time.perf_counter(), sum(os.times()[:4])
    yield
    print(
        f"{what}: {time.perf_counter() - started:.2f} s, {sum(os.times()[:4]) - used:.2f} s of CPU",
        flush=True,
    )


def import_into(home: Path, *arguments: str) -> None:
    environment = {**os.environ, "ZHILU_HOME": str(home)}
    subprocess.run([sys.executable, _MANAGE, "migrate", "-v0"], env=environment, check=True)
    with timed(" ".join(["import", *arguments[1:]])):
        process = subprocess.Popen([sys.executable, _MANAGE, "import_campus", *arguments], env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    print(f"{usage.ru_maxrss / 1024:.0f} MB at most")


def use(home: Path, buildings: int) -> None:
    """Asks the way from corner to corner and follows the reply's link. The first turn loads the campus."""
    os.environ.update(ZHILU_HOME=str(home), DJANGO_SETTINGS_MODULE="campus.settings")
    import django

    django.setup()
    from django.test import Client

    from assistant.conversations import take_turn
    from spaces.access.roles import Caller
    from spaces.context import Context

    for turn, (start, goal) in (("first", (0, buildings - 1)), ("next", (buildings - 2, 1))):
        question = f"从{building_name(start)}到{building_name(goal)}怎么走"
        with timed(f"{turn} chat turn"):
            answer = take_turn(Context.of(Caller("benchmark", "teacher"), None), question, "")
        if answer["outcome"] != "route":
            raise SystemExit(answer["reply"])
        with timed(f"{turn} map page, {answer['state']['route']['distance_m']} m"):
            page = Client(SERVER_NAME="127.0.0.1").get(answer["state"]["map_url"])
        if page.status_code != 200 or building_name(goal) not in page.text:
            raise SystemExit(f"The map page answered {page.status_code} without the destination.")


def main(buildings: int = BUILDINGS) -> None:
    # Never the database or the model of a real campus.
    for setting in ("DATABASE_URL", "REDIS_URL", "LLM_BASE_URL", "MAP_PROVIDER_URL", "MAP_PAGE_URL"):
        os.environ[setting] = ""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "city.osm.pbf")
        write_city(file, buildings)
        box = ",".join(f"{degrees:.5f}" for degrees in (*position(0, 0), *position(1000, 1000)))
        import_into(Path(scratch, "part"), str(file), "--bbox", box)
        import_into(Path(scratch, "whole"), str(file))
        use(Path(scratch, "whole"), buildings)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
