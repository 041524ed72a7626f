"""The outdoors and each floor as GeoJSON, which a client keeps for as long as its ETag holds."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic_core import to_json
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request

from navigation.api.map_serializers import MapSerializer, OutdoorsQuerySerializer
from navigation.campus_map import CampusMap, campus_map
from navigation.geometry.geojson import feature_collection
from navigation.geometry.plan_data.outdoor_index import EVERYWHERE, Box
from navigation.geometry.plan_data.outdoors import read_outdoors
from navigation.geometry.plan_data.plans import Plan, read_floor
from navigation.routing.cache import BoundedCache
from spaces.api.geometry import coordinates_asked
from spaces.api.serializers import CrsQuerySerializer
from spaces.api.views import ApiView
from spaces.context import Context
from spaces.geometry.coordinates import LOCAL, BadPosition, Coordinates, NoOrigin
from spaces.places import SpaceType
from spaces.translation import gettext as _

# More than any campus has. A city is asked for a `bbox` at a time.
MAX_PLACES = 3000
MAX_WAYS = 30_000
BYTES_KEPT = 8 * 2**20

_RESPONSES = {
    200: MapSerializer,
    304: OpenApiResponse(description="The map is the one that the client holds"),
}
_IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match",
    location=OpenApiParameter.HEADER,
    description="The `ETag` of the map that the client holds",
)


class _Document(NamedTuple):
    body: bytes
    etag: str


_documents: WeakKeyDictionary[CampusMap, BoundedCache[_Document]] = WeakKeyDictionary()


class OutdoorsView(ApiView):
    """The buildings, places, paths and closures outdoors that the role may see."""

    @extend_schema(parameters=[OutdoorsQuerySerializer, _IF_NONE_MATCH], responses=_RESPONSES)
    def get(self, request: Request) -> HttpResponse:
        context, given = self.context, self.arguments(OutdoorsQuerySerializer)
        coordinates = _coordinates(context, given)
        window = _window(coordinates, given["bbox"]) if given.get("bbox") else EVERYWHERE
        document = _document(
            context, coordinates, window, lambda: read_outdoors(context, window, (MAX_PLACES, MAX_WAYS))
        )
        return _response(request, document)


class FloorView(ApiView):
    """One floor, as far as the role may see it. A building gives what lies on none of its floors."""

    @extend_schema(parameters=[CrsQuerySerializer, _IF_NONE_MATCH], responses=_RESPONSES)
    def get(self, request: Request, space_id: str) -> HttpResponse:
        context, given = self.context, self.arguments(CrsQuerySerializer)
        coordinates, floor = (
            _coordinates(context, given),
            context.place(space_id),
        )
        if not floor or floor.type not in (SpaceType.FLOOR, SpaceType.BUILDING):
            raise NotFound(_("没有这个楼层。"))
        if floor.floor_id in coordinates.unplaced:
            if given.get("crs"):
                raise ValidationError(
                    {"crs": [_("这栋楼还没有放到校园地图上，给不出经纬度。请改用 local。")]}
                )
            coordinates = context.snapshot.map.coordinates(LOCAL)
        return _response(
            request, _document(context, coordinates, floor.pk, lambda: read_floor(context, floor))
        )


def _coordinates(context: Context, given: dict[str, Any]) -> Coordinates:
    """GeoJSON is in WGS-84 unless agreed otherwise. The answer says which system it is in."""
    try:
        return coordinates_asked(context, given) or context.snapshot.map.coordinates("wgs84")
    except NoOrigin:
        return context.snapshot.map.coordinates(LOCAL)


def _window(coordinates: Coordinates, bbox: str) -> Box:
    values = bbox.split(",")
    try:
        low, high = (coordinates.read(",".join(it), anywhere=True) for it in (values[:2], values[2:]))
    except BadPosition:
        low = high = 0j
    if not (low.real < high.real and low.imag < high.imag):
        raise ValidationError({"bbox": [_("须写成“西,南,东,北”四个数：先西南角，后东北角，经度在前。")]})
    return low.real, low.imag, high.real, high.imag


def _document(
    context: Context, coordinates: Coordinates, which: Hashable, read: Callable[[], Plan]
) -> _Document:
    """The ETag is made of the content, so an edit elsewhere, or of something hidden, leaves it as it is."""

    def write() -> _Document:
        body = to_json(feature_collection(context, read(), coordinates))
        digest = hashlib.sha256(f"{context.role.code}\n".encode() + body).hexdigest()
        return _Document(body, f'"{digest[:32]}"')

    campus = campus_map(context)
    kept = _documents.setdefault(campus, BoundedCache(BYTES_KEPT, lambda document: len(document.body)))
    # A closure starts and ends without a write.
    return kept.get(
        (which, context.role.code, context.language, coordinates.crs, campus.router.closures_at(context.now)),
        write,
    )


def _response(request: Request, document: _Document) -> HttpResponse:
    headers = {"ETag": document.etag, "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    # A proxy that compresses the answer makes its ETag weak.
    held = {etag.removeprefix("W/") for etag in parse_etags(request.headers.get("If-None-Match", ""))}
    if held & {document.etag, "*"}:
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(document.body, content_type="application/json", headers=headers)
