"""Why a write was refused, in words for staff."""

from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError
from django.db.models import ProtectedError

REFUSALS = (PermissionDenied, ValidationError, IntegrityError)


def explain(error: Exception) -> list[str]:
    if isinstance(error, ValidationError):
        return error.messages
    if isinstance(error, ProtectedError):
        user = next(iter(error.protected_objects))
        return [f"不能删除：{user._meta.verbose_name}“{user}”还在使用它。"]
    if isinstance(error, IntegrityError):
        for model in apps.get_models():
            for rule in model._meta.constraints:
                if rule.name in str(error) and (
                    message := rule.deconstruct()[2].get("violation_error_message")
                ):
                    return [message]
        return ["与已有的数据重复或冲突，没有保存。"]
    return [str(error)]
