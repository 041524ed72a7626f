import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from campus import environment


@pytest.mark.parametrize(("value", "rate"), [("", (600, 60)), ("5/s", (5, 1)), ("OFF", None)])
def test_rates(monkeypatch, value, rate):
    monkeypatch.setenv("RATE_LIMIT", value)
    assert environment.rate("RATE_LIMIT", "600/min") == rate


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("RATE_LIMIT", "fast", lambda name: environment.rate(name, "600/min")),
        ("WALK_METRES_PER_SECOND", "0", lambda name: environment.number(name, 1.2)),
        ("WALK_METRES_PER_SECOND", "brisk", lambda name: environment.number(name, 1.2)),
        ("PUBLIC_URL", "example.edu", environment.url),
        ("PUBLIC_URL", "https://[example", environment.url),
        ("PUBLIC_URL", "https://example.edu/zhilu", lambda name: environment.origin(name, "")),
        ("REDIS_URL", "localhost:6379", lambda name: environment.service_url(name, ["redis"])),
        ("MAP_OPEN_TO_VISITORS", "ture", environment.flag),
        ("CONVERSATION_DAYS", "9999999", lambda name: environment.number(name, 30)),
        ("DATABASE_URL", "postgres://localhost", lambda name: environment.database(environment.home())),
        ("TIME_ZONE", "Mars/Olympus", lambda name: environment.time_zone(name, "UTC")),
        ("DATABASE_URL", "localhost/zhilu", lambda name: environment.database(environment.home())),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read(name)


def test_a_password_that_breaks_its_address_is_not_quoted(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://zhilu:sesame/42@localhost/zhilu")
    with pytest.raises(ImproperlyConfigured, match="%2F") as refusal:
        environment.database(tmp_path)
    assert "sesame" not in str(refusal.value)


def test_the_secret_is_generated_once_and_kept_private(tmp_path):
    secret = environment.stored_secret(tmp_path)
    assert environment.stored_secret(tmp_path) == secret
    assert len(secret) >= 50
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_hash_in_a_dotenv_value_is_kept(tmp_path):
    (tmp_path / ".env").write_text("# a comment\nMAP_PAGE_URL=https://m.example/#/map?t={to}\n")
    script = "from campus import settings; print(settings.MAP_PAGE_URL)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == "https://m.example/#/map?t={to}"


@pytest.fixture
def load(tmp_path):
    def load_bytes(content):
        (tmp_path / ".env").write_bytes(content)
        return environment.assignments_in(tmp_path / ".env")

    return load_bytes


def test_a_dotenv_from_notepad_keeps_its_first_line(load):
    assert load("A=东门\r\nexport B='2'\r\n".encode("utf-8-sig")) == ["A=东门", "export B='2'"]


def test_a_wrong_dotenv_line_is_named_and_not_quoted(load, caplog):
    assert load(b"  # a comment\n\nLLM_API_KEY = sesame\nA=1\n") == ["A=1"]
    assert [message.partition(" is ")[0] for message in caplog.messages] == ["Line 3 of .env"]
    assert "sesame" not in caplog.text


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_dotenv_in_another_encoding_is_refused(load, encoding):
    with pytest.raises(ImproperlyConfigured, match="UTF-8"):
        load("A=东门".encode(encoding))
