from decimal import Decimal

from rest_framework import serializers

from assistant.skills.travel.models import Approval, Booking, Order, OrderEvent
from assistant.skills.travel.models.order import MAX_COMMENT_LENGTH
from assistant.skills.travel.records.statuses import ApprovalStatus, BookingKind, OrderStatus
from assistant.skills.travel.records.trip import MAX_CITY_LENGTH, TRIP_FIELDS
from spaces.api.serializers import MAX_PAGE_SIZE, PAGE_SIZE, optional_text


class TravelBookingSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField()

    class Meta:
        model = Booking
        fields = [
            *("booking_id", "order_id", "kind", "reference", "description", "amount", "status"),
            *("created_at", "cancel_requested_at", "cancelled_at"),
        ]


class TravelApprovalSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField()
    applicant = serializers.CharField(source="order.user")

    class Meta:
        model = Approval
        fields = [
            *("approval_id", "order_id", "applicant", "approver", "status", *TRIP_FIELDS),
            *("confirmed_conflicts", "comment", "decided_by", "created_at", "decided_at"),
        ]


class TravelOrderSerializer(serializers.ModelSerializer):
    approval = TravelApprovalSerializer(help_text="The latest")
    bookings = TravelBookingSerializer(many=True)

    class Meta:
        model = Order
        fields = ["order_id", "status", *TRIP_FIELDS, "created_at", "updated_at", "approval", "bookings"]


class TravelEventSerializer(serializers.ModelSerializer):
    class Meta:
        model = OrderEvent
        fields = ["at", "actor", "action", "detail"]


class TravelOrderDetailSerializer(TravelOrderSerializer):
    history = TravelEventSerializer(source="events", many=True)

    class Meta(TravelOrderSerializer.Meta):
        fields = [*TravelOrderSerializer.Meta.fields, "history"]


class PagingSerializer(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


class OrderFilterSerializer(PagingSerializer):
    status = serializers.ChoiceField(OrderStatus.choices, required=False, allow_blank=True)
    since = serializers.DateField(required=False, help_text="Trips that end on this day or later")
    until = serializers.DateField(required=False, help_text="Trips that start on this day or earlier")
    city = optional_text(MAX_CITY_LENGTH, "Either end")


class ApprovalFilterSerializer(PagingSerializer):
    status = serializers.ChoiceField(ApprovalStatus.choices, required=False, allow_blank=True)


class TravelDecisionSerializer(serializers.Serializer):
    decision = serializers.ChoiceField(["approve", "reject"])
    comment = optional_text(MAX_COMMENT_LENGTH, "Needed to reject")


class NewTravelBookingSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(BookingKind.choices)
    reference = serializers.CharField(max_length=100, help_text="The seller's own number")
    description = serializers.CharField(max_length=200)
    amount = serializers.DecimalField(9, 2, min_value=Decimal(0), required=False, allow_null=True)
