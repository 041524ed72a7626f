"""The frozen test sets: dialogues that were written blind, and that nothing is trained or tuned on."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import fixtures

FOLDER = Path(next(iter(fixtures.__path__)), "frozen")


def frozen_scores(mode: str = "rules", files: Sequence[Path] = ()) -> Iterator[tuple[str, dict[str, Any]]]:
    """What `evaluate` gives for each skill's set. They are played on a demo of their own."""
    with tempfile.TemporaryDirectory() as home:
        own = {"ZHILU_HOME": home, "DATABASE_URL": "", "REDIS_URL": "", "MAP_PROVIDER_URL": ""}

        def zhilu(*arguments: str | Path) -> bytes:
            command = [sys.executable, "-m", "django", *arguments, "--settings=campus.settings"]
            return subprocess.check_output(command, env=os.environ | own)

        zhilu("migrate")
        zhilu("load_demo")
        for file in files or sorted(FOLDER.glob("*.jsonl")):
            yield file.stem, json.loads(zhilu("evaluate", file, f"--mode={mode}", "--json", "--no-warm-up"))


def summary(name: str, result: dict[str, Any]) -> str:
    right, wrong = result["dialogues"], f"{result['confidently_wrong_dialogues']} confidently wrong"
    return f"{name}: {right['right']} of {right['total']} right ({right['share']:.1%}), {wrong}"
