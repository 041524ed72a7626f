"""The demo as a newcomer meets it: a real process, an empty folder, plain HTTP on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

import pytest

from tests.faults.waiting import until

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def environment(home):
    return {
        **os.environ,
        "ZHILU_HOME": str(home),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "campus.settings",
    }


def fetch(url, body=None, **headers):
    with urlopen(Request(url, body and json.dumps(body).encode(), headers), timeout=30) as response:
        return response.read().decode()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", home / "output"
    with log.open("w") as output:
        command = [*MANAGE, "demo", "--port", str(port)]
        server = subprocess.Popen(command, env=environment(home), cwd=home, stdout=output, stderr=output)
    try:
        for _ in range(600):
            assert server.poll() is None, log.read_text()
            try:
                fetch(f"{url}/readyz")
                break
            except URLError:
                time.sleep(0.2)
        yield url, log.read_text()
    finally:
        server.terminate()
        server.wait(30)


def test_the_printed_token_gets_a_route_whose_link_opens(demo):
    url, printed = demo
    bearer = re.search(r"Bearer [\w.-]+", printed)[0]

    response = json.loads(
        fetch(f"{url}/api/v1/chat", {"message": "B2 停车场到 302 怎么走"}, Authorization=bearer)
    )

    assert response["state"]["map_url"].startswith(f"{url}/map?")
    assert "2 号客梯" in fetch(response["state"]["map_url"])


def test_the_check_runs_by_itself(demo):
    until(
        lambda: re.search(r"^zhilu_last_check_age_seconds \d", fetch(f"{demo[0]}/metrics"), re.M),
        "it has run",
    )


@pytest.mark.parametrize("page", ["/api/docs", "/admin/"])
def test_pages_load_everything_from_the_server_itself(demo, page):
    url, _ = demo
    assets = re.findall(r'(?:src|href)="([^"]+\.(?:css|js))"', fetch(url + page))
    assert assets
    assert all(asset.startswith("/static/") and fetch(url + asset) for asset in assets)


def test_a_command_on_an_empty_database_says_to_migrate(tmp_path):
    done = subprocess.run(
        [*MANAGE, "ask", "去 302"], env=environment(tmp_path), cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "zhilu migrate" in done.stderr
    assert "Traceback" not in done.stderr
