"""Fetches the map service's POI list, and accepts it only when it is whole."""

import time
from urllib.parse import urlencode, urljoin

from django.conf import settings

from navigation.providers import transport
from navigation.providers.fields import Fields
from navigation.providers.protocol import MapPoi, ProviderError

MAX_POIS = 1_000_000
LIST_SECONDS = 300
# A page of POIs gets a longer timeout than a route: it is far larger, and no user waits for it.
PAGE_TIMEOUT_FACTOR = 5


def fetch_pois() -> dict[str, MapPoi]:
    pois: dict[str, MapPoi] = {}
    url: str | None = f"{settings.MAP_PROVIDER_URL}/pois"
    visited: set[str] = set()
    totals: set[float | None] = set()
    deadline = time.monotonic() + LIST_SECONDS
    while url:
        if url in visited:
            raise ProviderError("地图服务的点位列表翻页时绕回了已经读过的一页。")
        if time.monotonic() > deadline:
            raise ProviderError(f"地图服务的点位列表在 {LIST_SECONDS} 秒内没有读完。")
        visited.add(url)
        try:
            page = Fields(transport.get(url, settings.MAP_PROVIDER_TIMEOUT_SECONDS * PAGE_TIMEOUT_FACTOR))
            page.require("results", "total")
            totals.add(page.amount("total"))
            count = len(pois)
            _add(pois, page)
            url = _following(url, page)
            if url and len(pois) == count:
                raise ProviderError("这一页没有点位，却还有下一页。")
        except ProviderError as error:
            raise ProviderError(f"读取点位列表第 {len(visited)} 页失败：{error}") from None
        if len(totals) > 1:
            raise ProviderError("地图服务的点位总数在翻页期间变了，请稍后再试。")
    if not pois:
        raise ProviderError("地图服务的点位列表是空的。")
    if (total := totals.pop()) != len(pois):
        raise ProviderError(f"地图服务的点位列表不完整：应有 {total:.0f} 个，实际收到 {len(pois)} 个。")
    return pois


def _add(pois: dict[str, MapPoi], page: Fields) -> None:
    for item in page.objects("results"):
        poi_id = item.identifier("poi_id")
        if poi_id in pois:
            raise ProviderError(f"点位 {poi_id} 重复出现。")
        building, floor, name = item.text("building"), item.text("floor"), item.text("name") or ""
        pois[poi_id] = MapPoi(poi_id, building, floor, name, item.number("x"), item.number("y"))
    if len(pois) > MAX_POIS:
        raise ProviderError(f"点位超过了 {MAX_POIS} 个的上限。")


def _following(url: str, page: Fields) -> str | None:
    """`next` is an address, whole or relative, or else a cursor."""
    following = page.verbatim("next")
    if not following:
        return None
    try:
        if "?" in following or "://" in following or "/pois/" in following:
            return urljoin(url, following)
        return f"{settings.MAP_PROVIDER_URL}/pois?{urlencode({'cursor': following})}"
    except ValueError:
        raise page.fault("next", "地址或游标") from None
