"""Imports floors from drawings, beside the libraries alone: `python -m benchmarks.cad_import [DRAWING…]`.

Each time is CPU time in a new process, and the least of a few rounds in which the sides take turns.

The import is compared with the libraries' reading and expanding twice, like for like.

With starting and loading: `import_campus` once Django has started, with starting Python for the parser, all
that the parser loads, and what the command loads for drawings. Django's start loads NumPy and Shapely, so
only the parser's copies of those are counted.

Once loaded: a process that has loaded every module of the import and of its parser, and has seen no drawing,
runs the command and then the parser's work. Its own time for the two is added up.
"""

import gc
import io
import multiprocessing
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import call_command

from benchmarks.temporary_home import ROOT, SAMPLE_DATA, enter, zhilu
from benchmarks.timing import at_most
from tests.navigation.importers.cad.drawings import Floor

FEW_ROOMS = 40
Result = TypeVar("Result")


def _cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def library_seconds(drawing: Path, scratch: Path) -> tuple[float, float]:
    """Without and with starting Python and loading them."""
    command = [sys.executable, "-m", "benchmarks.cad_libraries", drawing.resolve(), scratch / "converted.dxf"]
    # As for Zhilu's parser. Idle threads would add to the libraries' time.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.run(command, cwd=ROOT, env=environment, check=True, stdout=subprocess.PIPE).stdout
    loaded, whole = map(float, printed.split()[-2:])
    return loaded, whole


def _start(home: Path) -> None:
    enter(home)
    call_command("check", stdout=io.StringIO())


def _import(drawing: Path) -> None:
    with redirect_stdout(io.StringIO()):
        call_command("import_campus", str(drawing), "--building", "实验楼")


def _parse(drawing: Path) -> None:
    """As the child does. Its modules are loaded here so that `import_cost` finds none of them loaded."""
    from navigation.importers.cad.files.parsing import floors_in
    from navigation.importers.cad.storage import dump_floors

    gc.disable()
    Path(os.environ["ZHILU_HOME"], "floors").write_bytes(dump_floors(floors_in(drawing, drawing.name)))


def import_cost(drawing: Path, home: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the importing process and of its child together."""
    _start(home)
    started = _cpu()
    _import(drawing)
    peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return _cpu() - started, sum(peaks) / 1024


def modules_needed(drawing: Path, home: Path) -> list[str]:
    _start(home)
    _import(drawing)
    _parse(drawing)
    return list(sys.modules)


def loaded_cost(drawing: Path, home: Path, modules: list[str]) -> float:
    _start(home)
    for name in modules:
        import_module(name)
    started = time.process_time()
    _import(drawing)
    _parse(drawing)
    return time.process_time() - started


def _in_new_process(task: Callable[..., Result], drawing: Path, empty_home: Path, *more: Any) -> Result:
    spawning = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1, spawning) as process:
        home = Path(shutil.copytree(empty_home, Path(scratch, "home")))
        return process.submit(task, drawing, home, *more).result()


def _compare(drawing: Path, scratch: Path, home: Path, rounds: int) -> None:
    modules = _in_new_process(modules_needed, drawing, home)
    measured = [
        (
            *library_seconds(drawing, scratch),
            _in_new_process(loaded_cost, drawing, home, modules),
            *_in_new_process(import_cost, drawing, home),
        )
        for _ in range(rounds)
    ]
    *times, megabytes = zip(*measured, strict=True)
    library, library_from_start, ours, ours_from_start = map(min, times)
    print(
        f"{drawing.name}: the libraries {library:.2f} s and the import {ours:.2f} s once loaded, "
        f"{library_from_start:.2f} s and {ours_from_start:.2f} s with starting and loading",
        flush=True,
    )
    at_most("  times the libraries' time, both loaded", ours / library, 3)
    at_most("  times their time, both with starting and loading", ours_from_start / library_from_start, 3)
    at_most("  MB", max(megabytes), 1024)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("drawings", nargs="*", type=Path, help="the sample drawings by default")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, home = Path(name), Path(name, "home")
        zhilu(home, "migrate")
        for drawing in options.drawings or sorted(SAMPLE_DATA.glob("plans/*/*.d[wx][gf]")):
            _compare(drawing, scratch, home, options.rounds)
        costs = []
        for rooms in (FEW_ROOMS, 10 * FEW_ROOMS):
            (drawing := scratch / "floor.dxf").write_bytes(Floor(rooms=rooms).dxf())
            costs.append(min(_in_new_process(import_cost, drawing, home)[0] for _ in range(options.rounds)))
            print(f"{rooms} rooms: {costs[-1]:.1f} s", flush=True)
        at_most("Ten times the rooms, times the cost", costs[1] / costs[0], 12)


if __name__ == "__main__":
    main()
