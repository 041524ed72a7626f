"""The tools of a role's skills as a model sees them. Each schema is derived from a typed function."""

import inspect
import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, get_type_hints

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from assistant.agent.client import Function
from assistant.agent.failures import ModelFailed, Reason
from assistant.skill_protocol import Skill, ToolCall, Turn


def off_topic(turn: Turn) -> None:
    """No other tool fits."""


class Toolbox:
    def __init__(self, skills: Sequence[Skill]) -> None:
        self._tools: dict[str, tuple[Skill | None, Callable[..., Any]]] = {
            name: (skill, tool) for skill in skills for name, tool in {**skill.lookups, **skill.tools}.items()
        }
        self._tools[off_topic.__name__] = None, off_topic

    def schemas(self, under_way: Collection[str] = ()) -> list[dict[str, Any]]:
        """`under_way` names the skills whose follow-up tools are of use."""
        return [
            _schema(name, tool)
            for name, (skill, tool) in self._tools.items()
            if not skill or skill.name in under_way or name not in skill.follow_ups
        ]

    def read(self, function: Function) -> tuple[Skill | None, ToolCall]:
        """Validates a model's tool call. The skill is None for `off_topic`. Raises ModelFailed."""
        if function.name not in self._tools:
            raise ModelFailed(Reason.UNKNOWN_TOOL)
        skill, tool = self._tools[function.name]
        try:
            given = json.loads(function.arguments.strip() or "{}")
        except (ValueError, RecursionError):
            given = None
        if not isinstance(given, dict):
            raise ModelFailed(Reason.INVALID_JSON, f"in the arguments of {function.name}")
        # Models send null or "" for what they mean to leave out. What no tool takes, a role say, is dropped.
        said = {name: value for name, value in given.items() if value not in (None, "")}
        try:
            arguments = _arguments_of(tool).model_validate(said)
        except ValidationError as error:
            wrong = sorted({str(fault["loc"][0]) for fault in error.errors() if fault["loc"]})
            raise ModelFailed(Reason.INVALID_ARGUMENTS, f"of {function.name}: {', '.join(wrong)}") from None
        return skill, ToolCall(function.name, arguments.model_dump(exclude_defaults=True))


@cache
def _arguments_of(tool: Callable[..., Any]) -> type[BaseModel]:
    described = {
        each.arg_name: each.description for each in docstring_parser.parse(tool.__doc__ or "").params
    }
    types, (_, *parameters) = get_type_hints(tool), inspect.signature(tool).parameters.values()
    fields: dict[str, Any] = {
        each.name: (
            types[each.name],
            Field(... if each.default is each.empty else each.default, description=described.get(each.name)),
        )
        for each in parameters
        if each.kind != each.KEYWORD_ONLY
    }
    # Models send the room 302 as a number.
    return create_model(tool.__name__, __config__=ConfigDict(coerce_numbers_to_str=True), **fields)


@cache
def _schema(name: str, tool: Callable[..., Any]) -> dict[str, Any]:
    schema = _arguments_of(tool).model_json_schema()
    properties = {field: _plain(value) for field, value in schema["properties"].items()}
    required = {"required": schema["required"]} if "required" in schema else {}
    parameters = {"type": "object", "properties": properties, **required}
    description = " ".join((docstring_parser.parse(tool.__doc__ or "").description or "").split())
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """`X | None` as an optional X, since several servers' templates need a `type` and choke on `anyOf`."""
    inner: dict[str, Any] = next(
        (option for option in schema.get("anyOf", ()) if option.get("type") != "null"), {}
    )
    return {key: value for key, value in (schema | inner).items() if key not in ("anyOf", "title", "default")}
