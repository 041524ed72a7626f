"""Gives a benchmark a `ZHILU_HOME` of its own with a campus in it. Imports are kept between runs."""

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.db import connection

from benchmarks.generated_campus import write_campus

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(tempfile.gettempdir()) / "zhilu-benchmarks"
SAMPLE_DATA = Path(os.environ.get("ZHILU_SAMPLE_DATA") or ROOT.parent / "shared" / "data")


def add_cache_option(parser: ArgumentParser) -> None:
    parser.add_argument("--cache", type=Path, default=CACHE, help=f"keeps imported campuses ({CACHE})")


def environment(home: Path) -> dict[str, str]:
    """Empty values, so that neither the shell nor a `.env` points a benchmark at a real installation."""
    elsewhere = ("DATABASE_URL", "REDIS_URL", "MAP_PROVIDER_URL", "LLM_BASE_URL", "LLM_API_KEY", "LLM_MODEL")
    own = {"ZHILU_HOME": str(home), "DJANGO_SETTINGS_MODULE": "campus.settings"}
    return {**os.environ, **dict.fromkeys(elsewhere, ""), **own}


def zhilu(home: Path, *arguments: str | Path) -> str:
    """Runs a command on the home and gives what it printed."""
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(
        command, env=environment(home), check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@contextmanager
def campus_home(buildings: int, cache: Path = CACHE) -> Iterator[Path]:
    """A throwaway home that holds the generated campus of this many buildings."""
    with _copy_of(cache / f"campus-{buildings}", lambda folder: write_campus(folder, buildings)) as home:
        yield home


@contextmanager
def map_home(source: Path, cache: Path = CACHE) -> Iterator[Path]:
    """A throwaway home that holds a map file."""
    with _copy_of(cache / source.name, lambda folder: source) as home:
        yield home


def enter(home: Path) -> None:
    """Starts Django on the home, before any model is imported. A later call only changes the database."""
    os.environ.update(environment(home))
    if not apps.ready:
        django.setup()
        return
    connection.close()
    connection.settings_dict["NAME"] = home / Path(connection.settings_dict["NAME"]).name


@contextmanager
def _copy_of(kept: Path, source: Callable[[Path], Path]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="zhilu-benchmark-") as scratch:
        home = Path(scratch) / "home"
        if kept.is_dir():
            shutil.copytree(kept, home)
            zhilu(home, "migrate")
        else:
            print(f"Importing {kept.name}, to be kept in {kept.parent}", file=sys.stderr)
            zhilu(home, "migrate")
            zhilu(home, "import_campus", source(Path(scratch) / "tables"))
            # Renamed when whole, so that an interrupted run leaves no half of a campus for the next.
            partial = kept.with_name(f"{kept.name}.{os.getpid()}")
            shutil.copytree(home, partial)
            try:
                partial.rename(kept)
            except OSError:
                shutil.rmtree(partial)  # Another run was first.
        yield home
