"""Reads a drawing in a child process, so that a parser which crashes, hangs or swells harms nothing else.

The child is started with `subprocess`, since Celery's workers may not start one with `multiprocessing`.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import FloorDrawing
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.signatures import is_drawing
from navigation.importers.cad.storage import load_floors

Progress = Callable[[str, int, int], None]
CHILD = ("-m", "navigation.importers.cad.files.child")
# The child gets none of the server's secrets.
INHERITED_VARIABLES = (
    *("PATH", "HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "XDG_CACHE_HOME"),
    *("PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX"),
)


def read_floors(content: bytes, file_name: str, progress: Progress | None = None) -> list[FloorDrawing]:
    """At least one floor. Raises UnreadableMapError."""
    if len(content) > refusals.MAX_FILE_BYTES:
        raise UnreadableMapError(refusals.TOO_LARGE)
    if not is_drawing(content):
        raise UnreadableMapError(refusals.NOT_A_DRAWING if content else refusals.EMPTY)
    with tempfile.TemporaryDirectory(prefix="zhilu-cad-") as name:
        folder = Path(name)
        (folder / "drawing").write_bytes(content)
        (folder / "name").write_text(json.dumps(file_name))
        _run_child(folder, progress)
        return load_floors((folder / "floors").read_bytes())


def render_page(pdf: bytes, page: int) -> bytes:
    """As a JPEG picture. Raises UnreadableMapError."""
    with tempfile.TemporaryDirectory(prefix="zhilu-cad-") as name:
        folder = Path(name)
        (folder / "drawing").write_bytes(pdf)
        (folder / "page").write_text(str(page))
        _run_child(folder, None)
        return (folder / "picture").read_bytes()


def _run_child(folder: Path, progress: Progress | None) -> None:
    environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
    project = Path(__file__).resolve().parents[3]
    # Each of OpenBLAS's threads reserves memory, which counts against the limit.
    environment |= {"PYTHONPATH": str(project), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *CHILD, str(refusals.MAX_SECONDS), str(refusals.MAX_MEMORY_BYTES)]
    refusal, is_late = "", threading.Event()
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as child:

        def stop() -> None:
            is_late.set()
            child.kill()

        timer = threading.Timer(refusals.MAX_SECONDS, stop)
        timer.start()
        try:
            for line in child.stdout or ():
                report = json.loads(line) if line.endswith(b"}\n") else {}
                refusal = report.get("refusal", refusal)
                if progress and "progress" in report:
                    progress(*report["progress"])
            child.wait()
        finally:
            timer.cancel()
            child.kill()
    if refusal or child.returncode:
        raise UnreadableMapError(refusal or (refusals.TOO_SLOW if is_late.is_set() else refusals.CRASHED))
