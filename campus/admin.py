"""Failed sign-ins, for an administrator to unlock. The pages that django-axes brings are partly English."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.http import HttpRequest
from django.utils import timezone

from spaces.admin.components.read_only import ReadOnlyAdmin

AccessAttempt._meta.verbose_name = AccessAttempt._meta.verbose_name_plural = "登录失败记录"


@admin.register(AccessAttempt)
class FailedSignInAdmin(ReadOnlyAdmin):
    list_display = ["account", "address", "failures", "latest", "state"]
    list_display_links = None
    search_fields = ["username"]
    ordering = ["-attempt_time"]
    actions = ["unlock"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        # django-axes stores a row for each user agent, and locks on the sum of their failures.
        live = AccessAttempt.objects.filter(attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
        alike = live.filter(username=OuterRef("username"), ip_address=OuterRef("ip_address"))
        total = alike.values("username").annotate(total=Sum("failures_since_start")).values("total")
        return live.annotate(total=Subquery(total))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": self.opts.verbose_name})

    def has_unlock_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request)

    @admin.action(description="解除锁定", permissions=["unlock"])
    def unlock(self, request: HttpRequest, attempts: QuerySet) -> None:
        for username, address in set(attempts.values_list("username", "ip_address")):
            AccessAttempt.objects.filter(username=username, ip_address=address).delete()
        self.message_user(request, "已解除锁定，现在可以重新登录。")

    @admin.display(description="账号", ordering="username")
    def account(self, attempt: AccessAttempt) -> str | None:
        return attempt.username or ""

    @admin.display(description="来源地址", ordering="ip_address")
    def address(self, attempt: AccessAttempt) -> str | None:
        return attempt.ip_address

    @admin.display(description="失败次数")
    def failures(self, attempt: AccessAttempt) -> int:
        return attempt.failures_since_start

    @admin.display(description="最近一次", ordering="attempt_time")
    def latest(self, attempt: AccessAttempt) -> Any:
        return attempt.attempt_time

    @admin.display(description="状态")
    def state(self, attempt: Any) -> str:
        failures = attempt.total or attempt.failures_since_start
        return "已锁定" if failures >= settings.AXES_FAILURE_LIMIT else "未锁定"
