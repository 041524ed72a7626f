from django.apps import AppConfig


class OutingConfig(AppConfig):
    name = "assistant.skills.outing"
    label = "outing"
    verbose_name = "游玩"

    def ready(self) -> None:
        from assistant.skills.outing.permissions import BUILDING_EDITOR, VENUE_KEEPER
        from assistant.skills.outing.tables.part_tables import CAPACITY, PACKAGES, REVIEWS
        from assistant.skills.outing.tables.venue_table import VENUES
        from spaces.access.staff import register_groups
        from spaces.tables.schema import register_tables

        register_groups(BUILDING_EDITOR, VENUE_KEEPER)
        register_tables(VENUES, PACKAGES, REVIEWS, CAPACITY)
