from pathlib import Path
from tempfile import gettempdir

import pytest
from django.db import connection

from campus import health
from tests.needs import need

FULL_DISK = Path("/dev/full")


@pytest.mark.parametrize("place", ["home", "temporary", "database"])
def test_a_full_disk_shows_until_there_is_room_again(client, db, settings, monkeypatch, tmp_path, place):
    need(FULL_DISK.exists(), "Linux's /dev/full")
    if place == "database" and connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's disk is not ours to probe")
    settings.ZHILU_HOME = tmp_path
    database = Path(connection.settings_dict["NAME"]).parent
    full = [{"home": tmp_path, "temporary": Path(gettempdir()), "database": database}[place]]
    real = health.TemporaryFile
    monkeypatch.setattr(
        health, "TemporaryFile", lambda dir: FULL_DISK.open("wb") if dir in full else real(dir=dir)
    )

    refusal = client.get("/readyz")
    assert refusal.status_code == 503
    assert "disk is full" in refusal.json()["error"]["message"]
    assert client.get("/healthz").status_code == 200

    full.clear()
    assert client.get("/readyz").status_code == 200
    assert not list(tmp_path.iterdir())
