"""Starts `serve` on a generated campus, and sends it requests with wrk, on loopback and for a set time."""

import json
import random
import shutil
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks import temporary_home
from benchmarks.generated_campus import FLOORS, LARGE, ROOMS_A_FLOOR, building_name, write_campus

REQUESTS, USERS = 20_000, 500
START_SECONDS = LONGEST_PASS_SECONDS = 120

open_url = build_opener(ProxyHandler({})).open


class Load(NamedTuple):
    per_second: float
    median_ms: float
    p99_ms: float
    errors: int


def options(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    temporary_home.add_cache_option(parser)
    parser.add_argument("--buildings", type=int, default=LARGE)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--database", default="", help="the URL of a PostgreSQL database to fill")
    parser.add_argument("--redis", default="", help="the URL of a Redis to spare")
    return parser


class Site:
    def __init__(self, home: Path, given: Namespace, **settings: str) -> None:
        self.home, self.buildings, self.chance = home, given.buildings, random.Random(1)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = temporary_home.environment(home) | {
            "DJANGO_SETTINGS_MODULE": "benchmarks.server_settings",
            "DATABASE_URL": given.database,
            "REDIS_URL": given.redis,
            "RATE_LIMIT": "1000000/min",  # counted, and never reached
            **settings,
        }
        if given.database:
            self.zhilu("migrate")
            self.zhilu("import_campus", str(write_campus(home / "tables", given.buildings)))
        self.tokens = self.tokens_for("teacher", [f"user-{n}" for n in range(USERS)])

    def tokens_for(self, role: str, users: Sequence[str]) -> list[str]:
        (file := self.home / "users").write_text("\n".join(users))
        script = (
            "from django.db import transaction\n"
            "from spaces.access.tokens import Role, issue_token\n"
            f"role = Role.objects.get(code={role!r})\n"
            "with transaction.atomic():\n"
            f"    for user in open({str(file)!r}).read().split(): print(issue_token(role, user))"
        )
        return self.zhilu("shell", "--no-imports", "-c", script).split()

    def zhilu(self, *arguments: str) -> str:
        command = [sys.executable, str(temporary_home.ROOT / "manage.py"), *arguments]
        return subprocess.check_output(command, env=self.environment, text=True)

    def load(self, kinds: str, connections: int, seconds: int) -> Load:
        """`kinds` names the requests to send in turn. Every call draws new places."""
        makers = [getattr(self, kind) for kind in kinds.split()]
        lines = (f"{self.tokens[n % USERS]}\t{makers[n % len(makers)]()}" for n in range(REQUESTS))
        return self._wrk(lines, connections, seconds)

    def latency_alone(self, kind: str, requests: int) -> float:
        """The median in milliseconds, for one client."""
        make = getattr(self, kind)
        lines = [f"{self.chance.choice(self.tokens)}\t{make()}" for _ in range(requests)]
        load = self._wrk(lines, 1, LONGEST_PASS_SECONDS, "once")
        assert not load.errors, load
        return load.median_ms

    def send_once(self, lines: Sequence[str], connections: int) -> float:
        """Sends each request one time, and gives the answers a second."""
        load = self._wrk(lines, connections, LONGEST_PASS_SECONDS, "once")
        assert not load.errors, load
        return load.per_second

    def _wrk(self, lines: Iterable[str], connections: int, seconds: int, *mode: str) -> Load:
        file = self.home / "requests"
        file.write_text("".join(f"{line}\n" for line in lines))
        script = Path(__file__).with_suffix(".lua")
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-s", script]
        printed = subprocess.check_output([*command, self.url, "--", file, *mode], text=True)
        return Load(*json.loads(printed.splitlines()[-1]))

    def empty(self) -> str:
        return "/api/v1/empty\t"

    def resolve(self) -> str:
        return f"/api/v1/spaces/resolve?{urlencode({'query': self._room()[0]})}\t"

    def route(self) -> str:
        return f"/api/v1/routes/plan?from_poi_id={self._room()[1]}&to_poi_id={self._room()[1]}\t"

    def chat(self) -> str:
        return "/api/v1/chat\t" + json.dumps({"message": f"从{self._room()[0]}到{self._room()[0]}怎么走"})

    def long_chat(self) -> str:
        """Too long for the reader to keep its labels, so that the network runs every time."""
        message = f"老师您好，麻烦问一下，我想从{self._room()[0]}到{self._room()[0]}应该怎么走"
        return "/api/v1/chat\t" + json.dumps({"message": message})

    def _room(self) -> tuple[str, str]:
        building, floor = self.chance.randrange(self.buildings), self.chance.randint(1, FLOORS)
        number = f"{floor}{self.chance.randint(1, ROOMS_A_FLOOR):02}"
        return building_name(building) + number, f"b{building}-{floor}-r{number}"


@contextmanager
def served(given: Namespace, **settings: str) -> Iterator[Site]:
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on the PATH.")
    with temporary_home.campus_home(given.buildings, given.cache) as home:
        site = Site(home, given, **settings)
        arguments = ["serve", "--port", str(site.port), "--workers", str(given.workers)]
        server = subprocess.Popen(
            [sys.executable, "manage.py", *arguments], env=site.environment, cwd=temporary_home.ROOT
        )
        try:
            _wait_until_ready(site, server)
            site.load("resolve route chat", connections=8, seconds=5)
            yield site
        finally:
            server.terminate()
            server.wait()


def _wait_until_ready(site: Site, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), open_url(f"{site.url}/readyz", timeout=START_SECONDS):
            return
        time.sleep(0.2)
    sys.exit("The server did not become ready.")


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
