"""The admin of campus data: scoped to the buildings that a user keeps, and written only through edits."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import NoReverseMatch, URLPattern, path, reverse

from spaces.access.staff import actor_of
from spaces.admin.components.bulk_edit import BulkForm, edit_in_bulk
from spaces.admin.components.deleting import Removal, confirm_removal
from spaces.admin.components.forms import HOURS_HELP, RecordedForm, RowForm
from spaces.admin.components.pickers import Picker, PickerSelect
from spaces.admin.components.posting import run_as_edit, summarise, when_saved
from spaces.admin.components.steps import named
from spaces.admin.guards.lost_updates import newest_change
from spaces.models.fields import HoursField
from spaces.tables.sheets.cells import MAX_MAGNITUDE


def link_if_there(name: str) -> str:
    try:
        return reverse(name)
    except NoReverseMatch:
        return ""


class RecordedAdmin(admin.ModelAdmin):
    form = RecordedForm
    change_form_template = "admin/recorded/change_form.html"
    change_list_template = "admin/recorded/change_list.html"
    actions: Any = ["delete_selected"]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    pickers: dict[str, Picker] = {}
    """The fields that are chosen by autocomplete."""
    bulk_fields: tuple[str, ...] = ()
    """What the action `bulk_edit` offers."""
    bulk_form: type[BulkForm] = BulkForm

    class Media:
        css = {"all": ["spaces/records.css"]}

    def get_queryset(self, request: HttpRequest) -> models.QuerySet:
        records = self.model.kept_by(actor_of(request).buildings)
        return records.prefetch_related(*self.model.located_through).order_by(*self.get_ordering(request))

    def url(self, page: str, *args: Any) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def route(self, pattern: str, view: Any, page: str) -> URLPattern:
        name = f"{self.opts.app_label}_{self.opts.model_name}_{page}"
        return path(pattern, self.admin_site.admin_view(view), name=name)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("choices/<slug:field>/", self.choices_view, "choices"), *super().get_urls()]

    def choices_view(self, request: HttpRequest, field: str) -> HttpResponse:
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        if field not in self.pickers:
            raise Http404
        return self.pickers[field].answer(request)

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.ForeignKey):
            # Without Django's pop-up buttons, which would edit or delete the chosen record from here.
            if db_field.name not in self.pickers:
                return db_field.formfield(empty_label="（不单独设置）")
            field: Any = db_field.formfield(widget=PickerSelect(db_field, self.url("choices", db_field.name)))
            field.label_from_instance = self.pickers[db_field.name].label
            field.error_messages["invalid_choice"] = "所选的记录不存在，或者不在你负责的楼栋里。"
            return field
        if isinstance(db_field, models.FloatField):
            kwargs.update(min_value=-int(MAX_MAGNITUDE), max_value=int(MAX_MAGNITUDE))
        if isinstance(db_field, HoursField):
            kwargs["help_text"] = HOURS_HELP
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (form,), {"request": request})

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return type(
            "Row", (super().get_changelist_form(request, form=RowForm, **kwargs),), {"request": request}
        )

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        # The version mark is read before the record, so a write between the two is not missed.
        context = {"seen": newest_change(request), **(extra_context or {})}
        if object_id and request.user.has_perm("spaces.view_changeset"):
            context["history_url"] = self._history_url(object_id)
        view = partial(super().changeform_view, request, object_id, form_url, context)
        return run_as_edit(request, f"修改{self.opts.verbose_name}", view)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"seen": newest_change(request), "title": self.opts.verbose_name, **(extra_context or {})}
        view = partial(super().changelist_view, request, context)
        return run_as_edit(request, f"在列表中修改{self.opts.verbose_name}", view)

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        saved = vars(request).setdefault("saved", {})
        saved[obj] = [str(form.fields[name].label) for name in form.changed_data]
        labels = "、".join(dict.fromkeys(label for each in saved.values() for label in each))
        summarise(f"修改{named(list(saved))}：{labels}" if change else f"新增{named([obj])}")

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        when_saved(request, partial(super().message_user, request, *args, **kwargs))

    def _history_url(self, object_id: str) -> str:
        history = link_if_there("admin:spaces_changeset_changelist")
        return (
            history
            and f"{history}?{urlencode({'model': self.opts.label_lower, 'record': unquote(object_id)})}"
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return HttpResponseRedirect(self._history_url(object_id) or self.url("changelist"))

    def removal(self, request: HttpRequest, records: models.QuerySet) -> Removal:
        return Removal(records)

    def list_url(self, record: Any) -> str:
        """The list that shows this record."""
        return self.url("changelist")

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        def view() -> HttpResponse:
            record = self.get_object(request, unquote(object_id))
            if not self.has_delete_permission(request, record):
                raise PermissionDenied
            if record is None:
                self.message_user(request, "这条记录已被删除，或者不归你维护。", "warning")
                return HttpResponseRedirect(self.url("changelist"))
            removal = self.removal(request, self.get_queryset(request).filter(pk=record.pk))
            page = confirm_removal(self, request, removal, back=self.url("change", quote(record.pk)))
            return page or HttpResponseRedirect(self.list_url(record))

        return run_as_edit(request, f"删除{self.opts.verbose_name}", view)

    @admin.action(description="删除所选的%(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, records: models.QuerySet) -> HttpResponse | None:
        return confirm_removal(self, request, self.removal(request, records))

    @admin.action(description="批量修改", permissions=["change"])
    def bulk_edit(self, request: HttpRequest, records: models.QuerySet) -> HttpResponse | None:
        fields: list[Any] = [self.opts.get_field(name) for name in self.bulk_fields]
        return edit_in_bulk(self, request, list(records), self.bulk_form(request, fields))

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "（请选择）")])
