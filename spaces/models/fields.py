from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from spaces.details.hours import parse_hours


class HoursField(models.CharField):
    """Opening hours, stored in their standard spelling. Empty means always."""

    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        try:
            return super().clean(str(parse_hours(value)) if value else "", model_instance)
        except ValueError as error:
            raise ValidationError(str(error)) from None
