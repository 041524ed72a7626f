"""What geometry adds to a route request: `python -m benchmarks.geometry`."""

import random
from argparse import ArgumentParser
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.generated_campus import LARGE
from benchmarks.questions import room_pairs, warm_context
from benchmarks.temporary_home import add_cache_option, campus_home, enter
from benchmarks.timing import Contestant, at_most, race

REQUESTS = 1000
MAPS = 50
TARGET = 1.3


def main(cache: Path) -> None:
    with campus_home(LARGE, cache) as home:
        enter(home)
        from navigation.importers.geometry.projection import Position
        from navigation.origin import set_campus_origin

        set_campus_origin(Position(39.96, 116.35))
        get, context = _client(), warm_context(home)
        pairs = [{"from_poi_id": a, "to_poi_id": b} for a, b in room_pairs(context, 5 * REQUESTS)]
        for pair in pairs[4::5]:  # so that no contestant pays for the routing tables
            get("routes/plan", pair)
        chance, coordinates = random.Random(1), context.snapshot.map.coordinates("gcj02")
        points = (complex(chance.uniform(0, 1200), chance.uniform(0, 1200)) for _ in range(REQUESTS))
        positions = ["{},{}".format(*coordinates.write(point)) for point in points]

        def planning(**more: str) -> Callable[[dict[str, str]], None]:
            return lambda pair: get("routes/plan", pair | more)

        print("GET routes/plan between random rooms, through Django's handler")
        plain, local, shifted, _ = race(
            {
                "without crs": Contestant(planning(), pairs[0::5]),
                "crs=local": Contestant(planning(crs="local"), pairs[1::5]),
                "crs=gcj02": Contestant(planning(crs="gcj02"), pairs[2::5]),
                "crs=gcj02, from a position": Contestant(
                    planning(crs="gcj02", from_poi_id=""),
                    [pair | {"from_position": at} for pair, at in zip(pairs[3::5], positions, strict=True)],
                ),
            }
        ).values()
        at_most("With geometry over without", max(local, shifted) / plain, TARGET)
        floors = [it.space_id for it in context.snapshot.directory.by_id.values() if it.type == "floor"][
            :MAPS
        ]
        print("\nGET maps/floors in GCJ-02")
        for name in ("the first time", "again"):
            race({name: Contestant(lambda floor: get(f"maps/floors/{floor}", {"crs": "gcj02"}), floors)})


def _client() -> Callable[[str, dict[str, str]], None]:
    """Django's test client would add more time than geometry does, and so flatter the ratio."""
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler, WSGIRequest

    from spaces.access.tokens import issue_token
    from spaces.models import Role

    settings.RATE_LIMIT = None
    token, handler = issue_token(Role.objects.get(code="student"), "benchmark"), WSGIHandler()
    usual = {"REQUEST_METHOD": "GET", "HTTP_HOST": "127.0.0.1", "HTTP_AUTHORIZATION": f"Bearer {token}"}

    def get(path: str, query: dict[str, str]) -> None:
        asked = {"PATH_INFO": f"/api/v1/{path}", "QUERY_STRING": urlencode(query), "wsgi.input": BytesIO()}
        response = handler.get_response(WSGIRequest(usual | asked))
        if response.status_code != 200:
            raise SystemExit(f"{path} {query} gave status {response.status_code}.")

    return get


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    add_cache_option(parser)
    main(parser.parse_args().cache)
