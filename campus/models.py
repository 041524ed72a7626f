from django.db import models


class ScheduledJob(models.Model):
    """When a job of campus/schedule.py last started, in whichever worker on whichever host."""

    name = models.CharField(max_length=40, primary_key=True)
    started_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
