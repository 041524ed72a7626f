from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SpacesConfig(AppConfig):
    name = "spaces"
    verbose_name = "空间主数据"

    def ready(self) -> None:
        import spaces.access.iam  # noqa: F401  (registers its system check)
        from spaces.access.defaults import create_defaults
        from spaces.access.staff import create_groups
        from spaces.tables.files.workbooks import WORKBOOK
        from spaces.tables.loaders.desk_table import DESKS
        from spaces.tables.loaders.space_table import SPACES
        from spaces.tables.schema import register_format, register_tables

        register_tables(SPACES, DESKS)
        register_format(WORKBOOK)
        post_migrate.connect(create_defaults, sender=self)
        post_migrate.connect(create_groups)
