"""Requests are validated by these; responses are plain dicts that they describe for the schema."""

from typing import get_args

from rest_framework import serializers

from navigation.planning import NEAREST_BY_DEFAULT
from navigation.routing.results import UnreachableReason, VerticalMode
from spaces.api.serializers import CandidateSerializer, DeskSerializer, optional_text

MAX_POI_ID_LENGTH = 100
MAX_CATEGORY_LENGTH = 50
MAX_NEAREST = 20

_POI = "A space's `map_poi_id`, or its `approach_poi_id` if it is not routable"
_SPACE = (
    "That space's `space_id`. With it, a building or an unmapped room is reached by the nearest usable "
    "entrance, and `map_url` names the room"
)


class _RouteOptionsSerializer(serializers.Serializer):
    from_poi_id = serializers.CharField(max_length=MAX_POI_ID_LENGTH, help_text=_POI)
    from_space_id = optional_text(MAX_POI_ID_LENGTH, _SPACE)
    accessible = serializers.BooleanField(
        required=False, allow_null=True, help_text="Step-free: no stairs and no escalator"
    )


class PlanQuerySerializer(_RouteOptionsSerializer):
    to_poi_id = serializers.CharField(max_length=MAX_POI_ID_LENGTH, help_text=_POI)
    to_space_id = optional_text(MAX_POI_ID_LENGTH, _SPACE)
    mode = serializers.ChoiceField(["walk"], required=False, allow_null=True, allow_blank=True)


class NearestQuerySerializer(_RouteOptionsSerializer):
    category = serializers.CharField(
        max_length=MAX_CATEGORY_LENGTH,
        help_text="A code such as `toilet`, a word for it such as 洗手间, or 男厕所, 女厕所 or 无障碍厕所",
    )
    include_unmapped = serializers.BooleanField(
        required=False, allow_null=True, help_text="Also the places that are only in the room list"
    )
    limit = serializers.IntegerField(min_value=1, max_value=MAX_NEAREST, default=NEAREST_BY_DEFAULT)


class SegmentSerializer(serializers.Serializer):
    seq = serializers.IntegerField()
    segment_type = serializers.ChoiceField(["indoor", "outdoor"])
    from_name = serializers.CharField()
    to_name = serializers.CharField()
    floor = serializers.CharField(help_text="`3F`, `B2 → 3F` or `室外`")
    instruction = serializers.CharField()
    distance_m = serializers.IntegerField(allow_null=True, help_text="Null for a lift ride")
    walk_minutes = serializers.IntegerField(allow_null=True)
    vertical_mode = serializers.ChoiceField(get_args(VerticalMode))


class RouteSerializer(serializers.Serializer):
    reachable = serializers.BooleanField()
    distance_m = serializers.IntegerField(allow_null=True, help_text="The sum of the segments' distances")
    walk_minutes = serializers.IntegerField(allow_null=True, help_text="Rounded up, with waiting for lifts")
    floor_change = serializers.BooleanField()
    vertical_mode = serializers.ChoiceField(
        get_args(VerticalMode), help_text="The main way of changing floor"
    )
    segments = SegmentSerializer(many=True)
    map_url = serializers.CharField()
    unreachable_reason = serializers.ChoiceField(get_args(UnreachableReason), allow_null=True)
    closure_reasons = serializers.ListField(
        child=serializers.CharField(), help_text="Why a `restricted` way is closed, where staff said so"
    )
    service_desk = DeskSerializer(
        allow_null=True, help_text="Whom to ask when there is no route, or it ends short of a room"
    )


class NearbySerializer(CandidateSerializer):
    distance_m = serializers.IntegerField(
        allow_null=True, help_text="Null, like `route`, for an unmapped end"
    )
    walk_minutes = serializers.IntegerField(allow_null=True)
    map_url = serializers.CharField()
    route = RouteSerializer(allow_null=True)
    approach = RouteSerializer(allow_null=True, help_text="For an unmapped end, the walk between the doors")
    note = serializers.CharField(allow_null=True, help_text="What is not known, in words for the user")
