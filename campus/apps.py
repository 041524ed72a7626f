from django.apps import AppConfig
from django.conf import settings


class CampusConfig(AppConfig):
    name = "campus"

    def ready(self) -> None:
        if settings.REDIS_URL:
            import campus.celery  # noqa: F401  (binds the apps' tasks to the broker)
