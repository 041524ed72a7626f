"""Each client of Redis meets a TLS listener, which notes whether it was told anything."""

import runpy
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis
from celery import Celery
from django.core.cache.backends.redis import RedisCache
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import OperationalError

from campus import environment
from spaces.access import counters
from tests.certificates import self_signed


def use_cache(settings):
    cache = settings["CACHES"]["default"]
    RedisCache(cache["LOCATION"], cache).get("key")


def use_broker(settings):
    app = Celery(broker=settings["CELERY_BROKER_URL"], set_as_current=False, fixups=[])
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)


def use_counters(settings):
    counters._RedisCounters(settings["REDIS_URL"]).count("key", 1)


def first_words(listener, context):
    with listener, suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as client:
        return client.recv(1000)


@pytest.mark.parametrize("use", [use_cache, use_broker, use_counters])
@pytest.mark.parametrize(
    ("name", "query", "is_trusted"),
    [
        ("IP:127.0.0.1", "", False),
        ("IP:127.0.0.1", "?ssl_ca_certs={}", True),
        ("DNS:another.invalid", "?ssl_ca_certs={}", False),
        ("DNS:another.invalid", "?ssl_cert_reqs=none", True),
    ],
    ids=["unknown issuer", "own authority", "another host's", "opted out"],
)
def test_only_a_trusted_server_is_spoken_to(monkeypatch, tmp_path, use, name, query, is_trusted):
    certificate, key = self_signed(tmp_path, name)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(30)
    port = listener.getsockname()[1]
    monkeypatch.setenv("REDIS_URL", f"rediss://:secret@127.0.0.1:{port}/0{query.format(certificate)}")
    with ThreadPoolExecutor(1) as thread:
        heard = thread.submit(first_words, listener, context)
        with suppress(redis.RedisError, OperationalError):  # the listener never answers
            use(runpy.run_path(environment.__file__.replace("environment.py", "settings.py")))
    assert (b"secret" in (heard.result() or b"")) == is_trusted


def test_a_misspelt_option_does_not_turn_the_check_off(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://redis.invalid?ssl_cert_reqs=requierd")
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL"):
        environment.redis_url("REDIS_URL")
