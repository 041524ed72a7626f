from django.apps import AppConfig


class TravelConfig(AppConfig):
    name = "assistant.skills.travel"
    label = "travel"
    verbose_name = "差旅"

    def ready(self) -> None:
        from assistant.skills.travel.records.staff_groups import APPROVER, TRAVEL_CLERK
        from assistant.skills.travel.tables.city_tables import CITY_TIERS, CITY_TIMES
        from assistant.skills.travel.tables.policy_table import POLICY
        from assistant.skills.travel.tables.profile_table import PROFILES
        from spaces.access.staff import register_groups
        from spaces.tables.schema import register_tables

        register_groups(APPROVER, TRAVEL_CLERK)
        register_tables(PROFILES, POLICY, CITY_TIMES, CITY_TIERS)
