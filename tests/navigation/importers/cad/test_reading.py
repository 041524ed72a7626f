import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from navigation.importers.cad import reading
from navigation.importers.cad.files import refusals
from navigation.importers.cad.reading import read_floors
from navigation.importers.features import UnreadableMapError
from tests.navigation.importers.cad.drawings import CHINESE, Floor
from tests.navigation.importers.cad.files.opening import floors_of

DXF = b"  0\nSECTION\n"


def refusal(content=DXF):
    with pytest.raises(UnreadableMapError) as raised:
        read_floors(content, "1F.dxf")
    return str(raised.value)


def test_the_child_gives_the_same_floors_with_progress_even_under_a_daemon(monkeypatch):
    # A Celery worker is a daemon, and multiprocessing lets no daemon have children.
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    content, steps = Floor(title="", names={"101": "会议室"}).dxf(), []

    floors = read_floors(content, "三层.dxf", lambda *step: steps.append(step[0]))

    assert floors == floors_of(content, "三层.dxf")
    assert steps == ["读取图纸", "查找平面图"]


def test_a_parser_that_crashes_is_reported(monkeypatch):
    monkeypatch.setattr(reading, "CHILD", ("-c", "import os; os.kill(os.getpid(), 9)"))

    assert refusal() == refusals.CRASHED


def test_a_parser_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(reading, "CHILD", ("-c", "import threading; threading.Event().wait(60)"))
    monkeypatch.setattr(refusals, "MAX_SECONDS", 0)

    assert refusal() == refusals.TOO_SLOW


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_parser_that_swells_is_stopped(monkeypatch):
    swelling = (
        "from navigation.importers.cad.files import child, parsing;"
        f"parsing.floors_in = lambda *_: [] * len(bytes({refusals.MAX_MEMORY_BYTES}));"
        "import sys; child.main(*map(int, sys.argv[1:]))"
    )
    monkeypatch.setattr(reading, "CHILD", ("-c", swelling))

    assert refusal() == refusals.OUT_OF_MEMORY


def test_the_child_gets_no_secrets(monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "secret")
    monkeypatch.setattr(
        reading, "CHILD", ("-c", "import os, json; print(json.dumps({'refusal': str(os.environ)}))")
    )

    assert "PYTHONPATH" in refusal()
    assert "SECRET_KEY" not in refusal()


def test_what_is_no_drawing_or_too_large_starts_no_child(monkeypatch):
    monkeypatch.setattr(reading, "CHILD", ("-c", "exit(1)"))
    monkeypatch.setattr(refusals, "MAX_FILE_BYTES", 300)

    assert refusal(bytes(range(256))) == refusals.NOT_A_DRAWING
    assert refusal(b"") == refusals.EMPTY
    assert refusal(DXF * 100) == refusals.TOO_LARGE


def test_the_parser_of_dwg_starts_without_the_slow_libraries(monkeypatch):
    listing = (
        "import json, sys; from navigation.importers.cad.files import child, dwg, expansion, parsing;"
        "print(json.dumps({'refusal': ' '.join(sys.modules)}))"
    )
    monkeypatch.setattr(reading, "CHILD", ("-c", listing))

    slow = {"ezdxf", "cn2an", "django", "scipy", "networkx", "navigation.importers.features"}
    assert {"ezdwg", *slow} & {*refusal().split()} == {"ezdwg"}


def test_a_first_floor_is_recognised_and_crossed_without_the_slow_libraries(tmp_path):
    (drawing := tmp_path / "1F.dxf").write_bytes(Floor(layers=CHINESE).dxf())
    script = f"""
import pathlib, sys, django, shapely
django.setup()
from navigation.importers.cad.building import storing
from navigation.importers.cad.files.parsing import floors_in
from navigation.importers.cad.recognition.recognise import recognise
from navigation.importers.graph.indoors.sightlines import walks_between
assert recognise(floors_in(pathlib.Path({str(drawing)!r}), "1F.dxf")[0].drawing).rooms
assert walks_between(dict(a=(1, 9), b=(9, 1)), shapely.box(0, 0, 10, 10) - shapely.box(2, 2, 10, 10)).edges
print(*sys.modules)
"""
    environment = {"DJANGO_SETTINGS_MODULE": "campus.settings", "ZHILU_HOME": str(tmp_path)}
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | environment, cwd=Path(__file__).parents[4], text=True
    )

    assert not {"scipy.sparse", "scipy.spatial", "networkx"} & {*loaded.split()}
