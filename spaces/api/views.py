"""The base of every API view."""

from functools import cache, lru_cache
from typing import Any, cast

from rest_framework.fields import empty
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from spaces.context import Context
from spaces.translation import Language, language


class ApiView(APIView):
    """A view parses with `arguments`, calls a typed function with `context`, and serialises."""

    @property
    def context(self) -> Context:
        return cast(Context, self.request.auth)

    def arguments(self, serializer: type[Serializer]) -> dict[str, Any]:
        """The validated query string, under the body if there is one: `?dry_run=true` is never ignored."""
        validator, query = _validator(serializer, language()), self.request.query_params.dict()
        body = {} if self.request.method in ("GET", "HEAD") else self.request.data
        if type(body) is not dict:
            return validator.run_validation(body)
        values = {name: value for name, value in query.items() if name in validator.fields} | body
        given = frozenset(filter(validator.fields.__contains__, values))
        return _validator_of_given(serializer, language(), given).run_validation(values)


@cache
def _validator(serializer: type[Serializer], language: Language) -> Serializer:
    """Making a serializer copies its fields, which takes longer than using it. Validating changes none.

    A field keeps some of its messages once they are worded, so each language has its own.
    """
    return serializer()


@lru_cache(maxsize=256)
def _validator_of_given(
    serializer: type[Serializer], language: Language, given: frozenset[str]
) -> Serializer:
    """Without the fields that would be skipped, since skipping one takes as long as validating it."""
    validator = serializer()
    for name, field in list(validator.fields.items()):
        if name not in given and not field.required and field.default is empty:
            del validator.fields[name]
    return validator
