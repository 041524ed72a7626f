from collections.abc import Sequence
from math import isinf
from typing import Any

from django.utils.translation import gettext_lazy
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import APIException, NotFound, PermissionDenied, Throttled, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from navigation.geometry.plan_data.outdoors import name_near
from navigation.map_page.route_ends.ends import NotOnMap, read_end
from navigation.search import favourites, feedback, serializers
from navigation.search.visits import use_levels
from spaces.access.rate_limits import RateLimited
from spaces.api.geometry import coordinates_asked, position_given
from spaces.api.schema import ErrorSerializer
from spaces.api.serializers import CrsQuerySerializer, page_of
from spaces.api.views import ApiView
from spaces.context import Context
from spaces.disambiguation import labels
from spaces.geometry.coordinates import Coordinates
from spaces.places import Place
from spaces.resolving import candidate
from spaces.search.categories import list_categories
from spaces.search.suggesting import metres_to, suggest
from spaces.translation import gettext as _
from spaces.translation.activation import speaking

_NO_SUCH_PLACE = gettext_lazy("没有这个地点。")
_SHARED = {403: OpenApiResponse(ErrorSerializer, "A service token has no favourites")}
_ADDED = {
    200: OpenApiResponse(serializers.ListedPlaceSerializer, "It was a favourite already"),
    201: serializers.ListedPlaceSerializer,
    409: OpenApiResponse(ErrorSerializer, f"The caller has {favourites.MAX_FAVOURITES} favourites"),
    **_SHARED,
}


class FavouritesFull(APIException):
    status_code = 409
    default_code = "too_many_favourites"


class SuggestionView(ApiView):
    """Places for a search box, as one types: by prefix, part, short form, pinyin or its initials."""

    @extend_schema(
        parameters=[serializers.SuggestionQuerySerializer],
        responses=page_of("SuggestionPage", serializers.SuggestionSerializer),
    )
    def get(self, request: Request) -> Response:
        context, given = self.context, self.arguments(serializers.SuggestionQuerySerializer)
        coordinates = coordinates_asked(context, given)
        here = position_given(context, given, "position" if given.get("position") else "from_position")
        places = suggest(context, given["q"], limit=given["limit"], point=here, levels=use_levels(context))
        results = _listed(context, places, coordinates)
        if here is not None:
            for result, place in zip(results, places, strict=True):
                metres = metres_to(context, place, here)
                result["straight_distance_m"] = None if isinf(metres) else round(metres)
        return Response({"results": results, "next": None})


class CategoryView(ApiView):
    """The kinds of place that the role can find, the largest first."""

    @extend_schema(responses=page_of("CategoryPage", serializers.CategorySerializer))
    def get(self, request: Request) -> Response:
        found = list_categories(self.context)
        results = [{"category": it.code, "name": it.name, "count": it.total} for it in found]
        return Response({"results": results, "next": None})


class FavouriteListView(ApiView):
    @extend_schema(
        operation_id="favourites_list",
        parameters=[CrsQuerySerializer],
        responses=page_of("FavouritePage", serializers.ListedPlaceSerializer),
    )
    def get(self, request: Request) -> Response:
        """The caller's own favourites, the latest first."""
        coordinates = coordinates_asked(self.context, self.arguments(CrsQuerySerializer))
        places = favourites.list_favourites(self.context)
        return Response({"results": _listed(self.context, places, coordinates), "next": None})

    @extend_schema(request=serializers.NewFavouriteSerializer, responses=_ADDED)
    def post(self, request: Request) -> Response:
        """Adds a favourite. Adding it again changes nothing."""
        given = self.arguments(serializers.NewFavouriteSerializer)
        return _add(self.context, given["space_id"], coordinates_asked(self.context, given))


class FavouriteView(ApiView):
    @extend_schema(request=None, responses=_ADDED)
    def put(self, request: Request, space_id: str) -> Response:
        """Adds a favourite, as a POST to the list does."""
        return _add(self.context, space_id, None)

    @extend_schema(responses={204: None, **_SHARED})
    def delete(self, request: Request, space_id: str) -> Response:
        """Removes a favourite, if the caller has it."""
        _require_own_token(self.context)
        if space_id.isprintable():  # PostgreSQL refuses to look for a NUL
            favourites.remove_favourite(self.context, space_id)
        return Response(status=204)


class FeedbackView(ApiView):
    """Tells staff that a place or a route is wrong. Who sent it is not kept."""

    @extend_schema(request=serializers.FeedbackSerializer, responses={201: serializers.ReceiptSerializer})
    def post(self, request: Request) -> Response:
        context, given = self.context, self.arguments(serializers.FeedbackSerializer)
        try:
            if not given.get("space_id"):
                start, goal = _route_start(context, given), _route_end(context, given, "to")
                feedback.report_route(context, start, goal, given["text"])
            elif place := context.place(given["space_id"]):
                feedback.report_place(context, place, given["text"])
            else:
                raise NotFound(_NO_SUCH_PLACE)
        except RateLimited as error:
            raise Throttled(error.wait_seconds, str(error), "rate_limited") from None
        except feedback.TooMuchFeedback as error:
            raise Throttled(feedback.PERIOD_SECONDS, str(error), "rate_limited") from None
        return Response({"message": _("已收到，谢谢！工作人员会核实。")}, status=201)


def _listed(
    context: Context, places: Sequence[Place], coordinates: Coordinates | None
) -> list[dict[str, Any]]:
    return [
        {**candidate(context, place, coordinates), "label": label}
        for place, label in zip(places, labels(context, places), strict=True)
    ]


def _require_own_token(context: Context) -> None:
    if context.caller.is_service:
        raise PermissionDenied(_("服务令牌由多人共用，不能收藏地点。"), "service_token")


def _add(context: Context, space_id: str, coordinates: Coordinates | None) -> Response:
    _require_own_token(context)
    if not (place := context.place(space_id)):
        raise NotFound(_NO_SUCH_PLACE)
    try:
        is_new = favourites.add_favourite(context, place)
    except favourites.TooManyFavourites as error:
        raise FavouritesFull(str(error)) from None
    return Response(_listed(context, [place], coordinates)[0], status=201 if is_new else 200)


def _route_start(context: Context, given: dict[str, Any]) -> feedback.RouteEnd:
    if (here := position_given(context, given, "from_position")) is None:
        return _route_end(context, given, "from")
    with speaking("zh"):  # for staff
        landmark = name_near(context, (here.real, here.imag))
    return feedback.RouteEnd("", f"{landmark}附近" if landmark else "室外", None)


def _route_end(context: Context, given: dict[str, Any], side: str) -> feedback.RouteEnd:
    """A space says more than its POI, which for a room that is not on the map is its building's door."""
    poi_id, space_id = given.get(f"{side}_poi_id") or "", given.get(f"{side}_space_id")
    try:
        with speaking("zh"):  # for staff
            end = read_end(context, poi_id)
    except NotOnMap:
        raise ValidationError({f"{side}_poi_id": [_("地图上没有这个点位。")]}) from None
    if end and not space_id:
        name, place = end.name, end.place
    elif place := context.place(space_id or ""):
        name = place.name
    else:
        raise ValidationError({f"{side}_space_id": [_NO_SUCH_PLACE]})
    building = place.building if place else ""
    return feedback.RouteEnd(
        end.poi_id if end else "", name if building in name else f"{building} {name}", place
    )
