"""The real settings, cut off from the developer's own data, services and model."""

import atexit
import gc
import os
import shutil
import tempfile

from campus import environment

# The default of 700 spends a tenth of the time on collections. mypy, which reads this file too, sets more.
gc.set_threshold(max(gc.get_threshold()[0], 200_000))

_home = tempfile.mkdtemp(prefix="zhilu-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

_PREFIXES = (
    "LLM_",
    "IAM_",
    "WECHAT_",
    "CAS_",
    "OIDC_",
    "BINDING_",
    "ZHILU_DEMO",
    "MAP_",
    "BOOKING_",
    "CHECK_",
    "EMAIL_",
    "MAIL_",
    "REQUEST_",
    "FALLBACK_",
    "WALK_",
    "STAIRS_",
    "ESCALATOR_",
    "ELEVATOR_",
    "SIGN_IN_",
    "METRICS_",
    "CONVERSATION_",
    "TRUSTED_",
    "PROMETHEUS_",
)
for _name in list(os.environ):
    if _name.startswith(_PREFIXES) or _name in ("REDIS_URL", "PUBLIC_URL", "TIME_ZONE"):
        del os.environ[_name]
os.environ.update(
    ZHILU_HOME=_home, DATABASE_URL=os.environ.get("ZHILU_TEST_DATABASE_URL", ""), RATE_LIMIT="off"
)
environment.load_dotenv = lambda: None

from campus.settings import *  # noqa: E402, F403
from campus.settings import DATABASES, INSTALLED_APPS  # noqa: E402

# A file, not memory: threads must meet the same locks as in production.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
INSTALLED_APPS = [*INSTALLED_APPS, "tests"]  # for its `flush`
# Otherwise each test client begins by listing every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A timer would write outside the test's transaction.
MISSED_NAMES_FLUSH_SECONDS = None
PURGE_INTERVAL_SECONDS = 0
