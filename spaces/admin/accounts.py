"""Staff accounts. One form names a person's groups and the buildings that they keep."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spaces.access.staff import ADMINISTRATOR, DESK_KEEPER, EDITOR, STAFF_GROUPS
from spaces.admin.guards.lost_updates import mark_of, question_if_differs
from spaces.history.journal import recorded_models
from spaces.models import KeptBuilding, Space


class GroupsForm(forms.ModelForm):
    request: HttpRequest

    first_name = forms.CharField(label="姓名", max_length=150, required=False)
    groups = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"),
        label="职责",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    buildings = forms.ModelMultipleChoiceField(
        Space.objects.filter(type="building"),
        label="负责的楼栋",
        required=False,
        widget=AutocompleteSelectMultiple(
            KeptBuilding._meta.get_field("building"), admin.site, attrs={"data-width": "32em"}
        ),
        help_text=f"{EDITOR}至少选一栋。{DESK_KEEPER}不选则维护全校的服务台。",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        summaries = "；".join(group.name + group.summary for group in STAFF_GROUPS.values())
        self.fields["groups"].help_text = f"{ADMINISTRATOR}可以做所有事；{summaries}。"
        if self.instance.pk:
            self.initial["buildings"] = list(self.instance.kept_buildings.values_list("building", flat=True))

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        cleaned = self.cleaned_data
        groups = {group.name for group in cleaned.get("groups", ())}
        if not groups and not self.instance.is_superuser:
            self.add_error("groups", "请至少选一项职责。")
        elif ADMINISTRATOR in groups and len(groups) > 1:
            self.add_error("groups", f"{ADMINISTRATOR}已经包含其他职责，请不要同时勾选。")
        elif (ADMINISTRATOR in groups or self.instance.is_superuser) and cleaned.get("buildings"):
            self.add_error("buildings", f"{ADMINISTRATOR}不受楼栋限制，请留空。")
        elif EDITOR in groups and not cleaned.get("buildings"):
            self.add_error("buildings", f"请为{EDITOR}至少选一栋楼。")
        elif cleaned.get("buildings") and (campus_wide := groups & _campus_wide_groups()):
            self.add_error(
                "buildings", f"只负责部分楼栋的账号不能担任{min(campus_wide)}，请另开一个不限楼栋的账号。"
            )
        is_administrator = ADMINISTRATOR in groups or self.instance.is_superuser
        if self.instance == self.request.user and not (is_administrator and cleaned.get("is_active")):
            self.add_error(
                None, f"不能停用自己的账号或取消自己的{ADMINISTRATOR}职责，请让另一位{ADMINISTRATOR}操作。"
            )
        return cleaned


def _campus_wide_groups() -> set[str]:
    """Those that keep what no account with buildings may see."""
    confidential = {label for label, model in recorded_models().items() if model.is_confidential}
    return {name for name, group in STAFF_GROUPS.items() if confidential.intersection(group.grants)}


class NewAccountForm(GroupsForm, UserCreationForm):
    pass


class AccountForm(GroupsForm, UserChangeForm):
    def clean(self) -> dict[str, Any] | None:
        if self.has_changed():
            stored = User.objects.select_for_update().get(pk=self.instance.pk)
            question_if_differs(self.request, stored, _settings_of(stored))
        return super().clean()


def _settings_of(user: User) -> dict[str, str]:
    """All that the account's form can overwrite."""
    kept = KeptBuilding.objects.filter(user=user).order_by("building")
    return {
        "用户名": user.username,
        "姓名": user.first_name,
        "电子邮件": user.email,
        "职责": "、".join(user.groups.order_by("name").values_list("name", flat=True)),
        "负责的楼栋": "、".join(kept.values_list("building__name", flat=True)),
        "有效": "是" if user.is_active else "否",
    }


class PasswordForm(AdminPasswordChangeForm):
    """Without Django's offer to sign in by other means, of which there are none."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)


# The ready-made groups are the only ones: Django lists the rights of any other in English.
admin.site.unregister([User, Group])


@admin.register(User)
class AccountAdmin(auth_admin.UserAdmin):
    form = AccountForm
    add_form = NewAccountForm
    add_form_template = None
    change_form_template = "admin/recorded/account_form.html"
    change_password_form = PasswordForm
    change_user_password_template = "admin/recorded/password.html"
    add_fieldsets = [
        (None, {"fields": ["username", "first_name", "password1", "password2"]}),
        ("权限", {"fields": ["groups", "buildings"]}),
    ]
    fieldsets = [
        (None, {"fields": ["username", "first_name", "email", "new_password", "last_login"]}),
        ("权限", {"fields": ["groups", "buildings", "is_active"]}),
    ]
    readonly_fields = ["new_password", "last_login"]
    filter_horizontal = ()
    list_display = ["username", "full_name", "duties", "kept", "is_active", "last_login"]
    list_filter = ["groups", "is_active"]
    actions = None
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("groups", "kept_buildings__building")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": self.opts.verbose_name})

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (form,), {"request": request})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if user := context["original"]:
            context["seen"] = mark_of(request, _settings_of(user))
        return super().render_change_form(request, context, *args, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Otherwise an administrator could set a superuser's password and sign in as them.
        outranks = bool(obj and obj.is_superuser) and not getattr(request.user, "is_superuser", False)
        return super().has_change_permission(request, obj) and not outranks

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_other = obj != request.user and self.has_change_permission(request, obj)
        return is_other and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would also list the account's links to its groups, under their English table name.
        _, _, lacking, protected = super().get_deleted_objects(objs, request)
        return (
            [f"{user}（这个账号留下的修改记录会保留）" for user in objs],
            {"用户": len(objs)},
            lacking,
            protected,
        )

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["username", "full_name", "duties", "kept", "is_active"]})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.readonly_fields, "full_name", "duties", "kept"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        super().save_model(request, obj, form, change)
        buildings = form.cleaned_data["buildings"]
        KeptBuilding.objects.filter(user=obj).exclude(building__in=buildings).delete()
        for building in buildings:
            KeptBuilding.objects.get_or_create(user=obj, building=building)

    def response_add(self, request: HttpRequest, obj: User, post_url_continue: str | None = None) -> Any:
        # Django's user admin leads on to a second form, and nothing is left to fill in.
        return admin.ModelAdmin.response_add(self, request, obj, post_url_continue)

    @admin.display(description="姓名", ordering="first_name")
    def full_name(self, user: User) -> str:
        return user.last_name + user.first_name

    @admin.display(description="职责")
    def duties(self, user: User) -> str:
        return "超级管理员" if user.is_superuser else "、".join(group.name for group in user.groups.all())

    @admin.display(description="负责的楼栋")
    def kept(self, user: Any) -> str:
        is_editor = any(group.name == EDITOR for group in user.groups.all())
        return "、".join(map(str, user.kept_buildings.all())) or ("还没有指定" if is_editor else "全校")

    @admin.display(description="密码")
    def new_password(self, user: User) -> str:
        return format_html(
            '<a href="{}">重设密码</a>', reverse("admin:auth_user_password_change", args=[user.pk])
        )
