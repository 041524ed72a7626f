"""What every write of campus data leaves behind: its history and a new version."""

import sys
from typing import Any, Self

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from spaces.models.recorded import Recorded
from spaces.places import OUTSIDE


class DataVersion(models.Model):
    """A random value for each part of the campus. A counter would be handed out again after a rollback."""

    LATEST = -1
    """Changes with every write. Its row is also the lock that writers queue on."""
    INHERITED = -2
    """Changes with what every building inherits, which is a campus node."""
    TIMETABLE = -3
    """Changes with terms, periods, lessons and swapped days."""

    part = models.BigIntegerField(primary_key=True)
    value = models.CharField(max_length=32)
    written_at = models.DateTimeField(default=timezone.now)
    """Later with each write, whatever the clock of the machine that makes it says."""

    def __str__(self) -> str:
        return f"{self.part}: {self.value}"


class ChangeSet(models.Model):
    """One edit: a saved form, a bulk action or a whole import."""

    made_at = models.DateTimeField("时间", default=timezone.now, editable=False, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name="账号")
    author = models.CharField("操作人", max_length=150)
    summary = models.TextField("说明")
    is_from_map = models.BooleanField(default=False)
    """A newer edition of the map may overwrite these changes, but no others."""
    source = models.CharField("来源系统", max_length=50, blank=True)
    """The system whose sync this was."""
    reverts = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reverted_by")

    class Meta:
        verbose_name = verbose_name_plural = "修改记录"

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    """One record's values before and after an edit. A new record has no before, a deleted one no after."""

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="changes")
    model = models.CharField("数据类型", max_length=60)
    record = models.CharField(max_length=40)
    label = models.TextField("对象")
    part = models.BigIntegerField(default=OUTSIDE, db_index=True)
    """The one building that the record lay in throughout, if there is one."""
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    class Meta:
        verbose_name = verbose_name_plural = "修改明细"
        indexes = [models.Index(fields=["record", "model"])]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def of(cls, record: Recorded, before: dict[str, Any] | None, after: dict[str, Any] | None) -> Self:
        """Not yet in a change set. An import makes one for each row, and keywords take twice as long."""
        model = sys.intern(record._meta.label_lower)
        return cls(None, None, model, str(record.pk), record.staff_label(), OUTSIDE, before, after)
