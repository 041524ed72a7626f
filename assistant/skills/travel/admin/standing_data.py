from django.contrib import admin

from assistant.skills.travel.models import CityTier, CityTime, Policy, Profile
from assistant.skills.travel.records.city_tiers import tier_of
from assistant.skills.travel.records.travel_classes import TIER_TITLES
from spaces.admin.components.base import RecordedAdmin


@admin.register(Profile)
class ProfileAdmin(RecordedAdmin):
    list_display = ["user", "name", "base_city", "rank", "approver", "phone", "email"]
    list_filter = ["rank"]
    search_fields = ["user", "name", "approver", "base_city"]
    search_help_text = "可按用户ID、姓名、审批人或城市查找。更换审批人不影响已经发起的审批。"
    ordering = ["user"]
    actions = ["bulk_edit", "delete_selected"]
    bulk_fields = ("base_city", "rank", "approver")


@admin.register(Policy)
class PolicyAdmin(RecordedAdmin):
    list_display = ["scope", "hotel_per_night", "train_seat", "flight_cabin", "max_days"]
    search_fields = ["rank"]
    search_help_text = "没有填的项目沿用更通用的那一条；指定了职级的优先于只指定城市等级的。"
    ordering = ["rank", "tier"]

    @admin.display(description="适用范围")
    def scope(self, policy: Policy) -> str:
        return str(policy)


@admin.register(CityTime)
class CityTimeAdmin(RecordedAdmin):
    list_display = ["from_city", "to_city", "minutes"]
    search_fields = ["from_city", "to_city"]
    search_help_text = "用来判断同一天的两段行程是否赶得上。没有登记的按城市等级估算。"
    ordering = ["from_city", "to_city"]


@admin.register(CityTier)
class CityTierAdmin(RecordedAdmin):
    list_display = ["city", "tier", "built_in"]
    search_fields = ["city"]
    search_help_text = "各城市已有内置的等级，这里只登记要改变的。"
    ordering = ["city"]

    @admin.display(description="内置等级")
    def built_in(self, record: CityTier) -> str:
        return TIER_TITLES[tier_of(record.city)]
