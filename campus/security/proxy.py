"""Who is calling, and whether over TLS, when a reverse proxy stands in between."""

from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

_FORWARDING_HEADERS = frozenset(
    f"HTTP_{name}"
    for name in ("X_FORWARDED_FOR", "X_FORWARDED_PROTO", "X_FORWARDED_HOST", "X_REAL_IP", "FORWARDED", "VIA")
)


class AssumeTls:
    """Keeps Django's redirect to HTTPS from callers for whom it would be a loop or a detour.

    A proxy that does not name the scheme would be redirected for ever, and a program on this machine has no
    need of TLS. That leaves those whom a proxy reports as plain, and strangers who reach the port itself.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "HTTP_X_FORWARDED_PROTO" not in request.META:
            peer = _parsed(request.META.get("REMOTE_ADDR", ""))
            if not peer or peer.is_loopback or _is_proxy(peer) or _is_forwarded(request):
                request.META["HTTP_X_FORWARDED_PROTO"] = "https"
        return self.get_response(request)


def client_address(request: HttpRequest) -> IPv4Address | IPv6Address | None:
    """The last X-Forwarded-For hop that is not a trusted proxy. The client can forge earlier ones."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while hops and (not address or _is_proxy(address)) and (earlier := _parsed(hops.pop().strip())):
        address = earlier
    return address


def is_local_only(request: HttpRequest) -> bool:
    """Whether both the installation and the caller are on this machine.

    A proxy on loopback need add no header, so the caller's address alone proves nothing once the
    installation has a public address.
    """
    hosts = (urlsplit(settings.PUBLIC_URL).hostname or "", request.META.get("REMOTE_ADDR", ""))
    return all(map(_is_loopback, hosts)) and not _is_forwarded(request)


def _is_forwarded(request: HttpRequest) -> bool:
    return not _FORWARDING_HEADERS.isdisjoint(request.META)


def _is_loopback(host: str) -> bool:
    return address.is_loopback if (address := _parsed(host)) else host == "localhost"


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


@lru_cache(maxsize=256)
def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
