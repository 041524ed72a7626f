"""`/mcp` under `serve`, in real processes."""

import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from urllib.error import URLError

import pytest

from tests.campus.test_demo import MANAGE, environment, fetch
from tests.faults.waiting import until
from tests.installations import commands


def manage(home, *arguments, **variables):
    env = {**environment(home), **variables}
    return subprocess.run(
        [*MANAGE, *arguments], env=env, cwd=home, capture_output=True, text=True, check=True
    )


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    home = tmp_path_factory.mktemp("mcp")
    token = ["issue_token", "--role", "teacher", "--user", "host", "--service"]
    return home, commands(home, "", ["migrate"], ["load_demo"], token).split()[-1]


@pytest.mark.parametrize("workers", [1, 2])
def test_serve_starts_answers_checks_once_and_leaves_one_whole_file(installation, host_at, workers, tmp_path):
    home, token = shutil.copytree(installation[0], tmp_path / "home"), installation[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", home / f"output-{workers}"
    with log.open("w") as output:
        command = [*MANAGE, "serve", "--port", str(port), "--workers", str(workers)]
        env = {**environment(home), "LOG_LEVEL": "info"}
        server = subprocess.Popen(command, env=env, cwd=home, stdout=output, stderr=output)
    try:
        for _ in range(600):
            assert server.poll() is None, log.read_text()
            if log.read_text().count("Application startup complete") >= workers and is_ready(url):
                break
            time.sleep(0.2)
        names = {
            host_at(url, token, mode).call("resolve_space", query="302")["name"]
            for mode in ("auto", "legacy") * 3
        }
        until(
            lambda: rows(home / "zhilu.sqlite3", "finished_at FROM navigation_checkrun WHERE finished_at"),
            "checked",
        )
        fetch(f"{url}/api/v1/chat", {"message": "去 302"}, Authorization=f"Bearer {token}")
        fetch(f"{url}/api/v1/spaces/resolve", {"query": "天文台"}, Authorization=f"Bearer {token}")
    finally:
        server.terminate()
        server.wait(30)

    assert names == {"A 楼 302"}
    assert log.read_text().count("Application shutdown complete") == workers
    assert "Traceback" not in log.read_text()
    alone = shutil.copy(home / "zhilu.sqlite3", tmp_path)
    assert rows(alone, "trigger, status FROM navigation_checkrun") == [("schedule", "succeeded")]
    assert ("去 302",) in rows(alone, "message FROM assistant_exchange")
    assert rows(alone, "text FROM spaces_missedname") == [("天文台",)]


def rows(file, selection):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(f"SELECT {selection}").fetchall()


def is_ready(url):
    try:
        return bool(fetch(f"{url}/readyz"))
    except URLError:
        return False


def test_a_command_leaves_one_whole_file_with_what_it_wrote_at_exit(installation, tmp_path):
    home = shutil.copytree(installation[0], tmp_path / "home")
    manage(home, "ask", "从南门去天文台怎么走")
    assert not (home / "zhilu.sqlite3-wal").exists()
    assert rows(home / "zhilu.sqlite3", "text FROM spaces_missedname") == [("天文台",)]


def test_a_command_does_not_load_the_sdk(installation):
    report = manage(installation[0], "ask", "去 302", PYTHONPROFILEIMPORTTIME="1").stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "django" in imported and "mcp" not in imported
