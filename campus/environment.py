"""Reads settings from the environment and `.env`, and names the variable when one is wrong."""

import io
import json
import logging
import math
import os
import re
import secrets
import sys
import tempfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

logger = logging.getLogger(__name__)

SQLITE_BUSY_SECONDS = 20
POOL_WAIT_SECONDS = 3
MAX_DAYS = 36_500  # much more would overflow `datetime`
# Set in a web worker. Commands and Celery's forked workers keep no connections.
SERVING = "ZHILU_SERVING"
# It quotes nothing, since the address may hold a password.
_MALFORMED = "has a wrong host or port. In a password, write / ? # [ ] as %2F %3F %23 %5B %5D"
_ASSIGNMENT = re.compile(r"(export )?\w+=", re.ASCII)  # LOG_LEVEL=info
_PERIODS = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hour": 3600}


def load_dotenv() -> None:
    environ.Env.read_env(io.StringIO("\n".join(assignments_in(Path(".env")))))


def assignments_in(file: Path) -> list[str]:
    """Its other lines are left out, since django-environ would log them, secrets and all."""
    try:
        lines = file.read_text("utf-8-sig").splitlines() if file.is_file() else []
    except UnicodeDecodeError:
        raise ImproperlyConfigured(".env must be saved as UTF-8") from None
    except OSError as error:  # a service manager may have read it for us, as root
        logger.warning(".env is ignored: %s", error.strerror)
        return []
    assignments = []
    for number, line in enumerate(lines, 1):
        if _ASSIGNMENT.match(line):
            assignments.append(line)
        elif line.strip() and not line.lstrip().startswith("#"):
            logger.warning("Line %d of .env is ignored: write NAME=value, with no space before =", number)
    return assignments


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value and value not in (*environ.Env.BOOLEAN_TRUE_STRINGS, "false", "off", "no", "n", "0"):
        raise ImproperlyConfigured(f"{name} must be `on` or `off`, not {text(name)!r}")
    return value in environ.Env.BOOLEAN_TRUE_STRINGS if value else default


def number(name: str, default: float, *, zero: bool = False) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not (0 < value < math.inf or (zero and value == 0)):
        raise ImproperlyConfigured(f"{name} must be a positive number, not {text(name)!r}")
    if name.endswith("_DAYS") and value > MAX_DAYS:
        raise ImproperlyConfigured(f"{name} must be at most {MAX_DAYS}")
    return value


def rate(name: str, default: str) -> tuple[int, int] | None:
    """`600/min` as (requests, seconds); `off` as None."""
    value = text(name, default).lower()
    if value == "off":
        return None
    match = re.fullmatch(r"([1-9]\d*)\s*/\s*(\w+)", value)
    if not match or match[2] not in _PERIODS:
        raise ImproperlyConfigured(f"{name} must be `off` or like `600/min` (s, min, hour), not {value!r}")
    return int(match[1]), _PERIODS[match[2]]


def url(name: str, default: str = "") -> str:
    value = text(name, default).rstrip("/")
    if value and not re.fullmatch(r"https?://[^/\s]+\S*", value):
        raise ImproperlyConfigured(f"{name} must start with http:// or https://")
    return _well_formed(name, value)


def origin(name: str, default: str) -> str:
    value = url(name, default)
    if any(urlsplit(value)[2:]):
        raise ImproperlyConfigured(f"{name} must have no path: Zhilu is served at the root of its host")
    return value


def service_url(name: str, schemes: Sequence[str], default: str = "") -> str:
    value = text(name, default)
    if value and value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{one}://' for one in schemes)}")
    return _well_formed(name, value)


def redis_url(name: str) -> str:
    """Celery checks no certificate unless the address asks for it, and every client reads it from there."""
    value = service_url(name, ("redis", "rediss"))
    if not value.startswith("rediss://"):
        return value
    options = {"ssl_cert_reqs": "required", **dict(parse_qsl(urlsplit(value).query))}
    if options["ssl_cert_reqs"] not in ("required", "optional", "none"):  # Celery takes a typo for `none`
        raise ImproperlyConfigured(f"{name} must have ssl_cert_reqs=required, or `none` to check nothing")
    return f"{value.partition('?')[0]}?{urlencode(options, safe='/')}"


def _well_formed(name: str, address: str) -> str:
    try:
        urlsplit(address).port  # noqa: B018  Reading it checks it.
    except ValueError:
        raise ImproperlyConfigured(f"{name} {_MALFORMED}") from None
    return address


def choice(name: str, default: str, known: Collection[str]) -> str:
    value = text(name, default).lower()
    if value not in known:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(known)}, not {text(name)!r}")
    return value


def json_object(name: str) -> dict[str, Any]:
    try:
        value = json.loads(text(name, "{}"))
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ImproperlyConfigured(f'{name} must be a JSON object, such as {{"key": "value"}}')
    return value


def time_zone(name: str, default: str) -> str:
    try:
        return ZoneInfo(text(name, default)).key
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} must name a time zone like {default}, not {text(name)!r}"
        ) from None


def home() -> Path:
    if sys.platform == "win32":
        user_data = Path(text("LOCALAPPDATA", "~/AppData/Local"))
    elif sys.platform == "darwin":
        user_data = Path("~/Library/Application Support")
    else:
        user_data = Path(text("XDG_DATA_HOME", "~/.local/share"))
    folder = Path(text("ZHILU_HOME", str(user_data / "zhilu"))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"ZHILU_HOME ({folder}) cannot be created: {error.strerror}") from error
    return folder


def stored_secret(folder: Path) -> str:
    """The installation's key, generated on first use."""
    file = folder / "secret_key"
    if not file.exists():
        # Linking a finished file into place lets workers that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, file)
    return file.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "zhilu.sqlite3")}
    if url:
        if not url.startswith(("postgres", "sqlite")):
            raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://")
        try:
            config = environ.Env.db_url_config(url)
        except ValueError:
            raise ImproperlyConfigured(f"DATABASE_URL {_MALFORMED}") from None
        if not config.get("NAME"):
            raise ImproperlyConfigured("DATABASE_URL must end with the database's name")
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # Readers never wait under WAL. A deferred transaction that starts to write would fail at once
        # with "database is locked" instead of waiting its turn.
        options.update(
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            transaction_mode="IMMEDIATE",
            timeout=SQLITE_BUSY_SECONDS,
        )
        if flag(SERVING):
            config["CONN_MAX_AGE"] = None
    else:
        options.setdefault("connect_timeout", 5)
        size = math.ceil(number("DATABASE_POOL_SIZE", 8))
        if flag(SERVING):
            config["CONN_MAX_AGE"] = 0
            # The pool would otherwise try ever more rarely, and stay empty long after the server is back.
            waits = {"timeout": POOL_WAIT_SECONDS, "reconnect_timeout": 1}
            options["pool"] = {"min_size": min(2, size), "max_size": size, **waits}
    return config
