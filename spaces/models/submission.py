from django.conf import settings
from django.db import models


class Submission(models.Model):
    """The last form that an account sent in the admin, by which every worker knows a double click."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()
    """When it began, and once it has an answer, when it ended."""
    answer = models.JSONField(null=True)
    version = models.CharField(max_length=32, blank=True)
    """The campus data's, when it ended."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
