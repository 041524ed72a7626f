"""Lists what programs can depend on. It runs under a release too, so it imports only released paths."""

import enum
import hashlib
import inspect
import re
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.db import models
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

import campus
from assistant.mcp.server import LISTING
from assistant.skill_registry import installed_skills
from campus.celery import app
from spaces.tables.schema import TABLES

ROOT = Path(campus.__file__).parent.parent
PACKAGES = ("campus", "assistant", "navigation", "spaces")
_SETTING = re.compile(
    r'\b(?:text|flag|number|rate|\w*url|origin|choice|json_object|time_zone)\(\s*"([A-Z_]+)"'
)


def python_names(names):
    """Each "module:name", and each public member of a class, with its parameters if it has any."""
    found = {}
    for path in names:
        module, name = path.split(":")
        value = getattr(import_module(module), name)
        found[path] = _parameters(value)
        if inspect.isclass(value):
            found |= {f"{path}.{member}": _parameters(one) for member, one in _members(value).items()}
    return found


def _members(cls):
    if issubclass(cls, enum.Enum):
        return dict(cls.__members__)
    members = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith(PACKAGES):
            members |= dict.fromkeys(inspect.get_annotations(base)) | vars(base)
    if issubclass(cls, models.Model):  # Django adds members of its own for each field
        members = {
            name: one for name, one in members.items() if inspect.isroutine(one) or type(one) is property
        }
        members |= dict.fromkeys(field.name for field in cls._meta.get_fields())
    return {name: getattr(one, "__func__", one) for name, one in members.items() if not name.startswith("_")}


def _parameters(value):
    is_plain_class = inspect.isclass(value) and not issubclass(value, enum.Enum | models.Model)
    if not (inspect.isfunction(inspect.unwrap(value)) or is_plain_class):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception with the built-in constructor
        return None
    return [
        f"{one.name} {one.kind.name}{'' if one.default is one.empty else ' optional'}" for one in parameters
    ]


def offered():
    """By kind, lines that must all still be there in a later release."""
    kinds = {
        "routes": _routes(get_resolver()),
        "api": _api(),
        "mcp": _mcp(),
        "model tools": _model_tools(),
        "commands": _commands(),
        "settings": _settings(),
        "tables": _tables(),
        "tasks": _tasks(),
        "migrations": _migrations(),
    }
    return {
        kind: sorted({line for line in lines if not _is_required_input(line)})
        for kind, lines in kinds.items()
    }


def required_inputs():
    """What each request must hold. An endpoint or tool must never come to need more."""
    return sorted(set(filter(_is_required_input, [*_api(), *_mcp()])))


def _is_required_input(line):
    return " in." in line and line.endswith(" required")


def _routes(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def _api():
    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            endpoint = f"{method.upper()} {path}"
            yield endpoint
            for one in operation.get("parameters", []):
                yield from _fields(f"{endpoint} in.{one['name']}", one["schema"], schema)
                if one.get("required"):
                    yield f"{endpoint} in.{one['name']} required"
            bodies = {"in": operation.get("requestBody", {})}
            bodies |= {
                f"out{status}": body for status, body in operation["responses"].items() if status < "3"
            }
            for name, body in bodies.items():
                for content in body.get("content", {}).values():
                    yield from _fields(f"{endpoint} {name}", content["schema"], schema)


def _fields(name, schema, document):
    if "$ref" in schema:
        target = document
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        schema = target
    yield name
    yield from (f"{name}={value}" for value in schema.get("enum", []))
    yield from (f"{name}.{field} required" for field in schema.get("required", []))
    for field, inner in schema.get("properties", {}).items():
        yield from _fields(f"{name}.{field}", inner, document)
    inners = [one for key in ("allOf", "anyOf", "oneOf") for one in schema.get(key, [])]
    for inner in [*inners, *([schema["items"]] if "items" in schema else [])]:
        yield from _fields(name, inner, document)


def _mcp():
    for tool in LISTING:
        for side, schema in (("in", tool.input_schema), ("out", tool.output_schema)):
            yield from _fields(f"{tool.name} {side}", schema, schema)


def _model_tools():
    for skill in installed_skills():
        for name, tool in {**skill.tools, **skill.lookups}.items():
            yield from (f"{skill.name} {name} {one}" for one in inspect.signature(tool).parameters)


def _commands():
    for name, package in get_commands().items():
        if package.startswith(PACKAGES):
            usage = load_command_class(package, name).create_parser("zhilu", name).format_usage()
            yield name
            yield from (f"{name} {flag}" for flag in re.findall(r"(?<=[\[ ])--?[a-z][\w-]*", usage))


def _settings():
    for file in (ROOT / "campus").rglob("*.py"):
        yield from _SETTING.findall(file.read_text())


def _tables():
    for table in TABLES.values():
        yield f"{table.name} is {table.title}"
        yield from (f"{table.name}: {header} is {one[0].name}" for header, one in table.by_header.items())


def _tasks():
    app.loader.import_default_modules()
    yield from (name for name in app.tasks if name.startswith(PACKAGES))
    yield from (f"scheduled: {entry['task']}" for entry in settings.CELERY_BEAT_SCHEDULE.values())


def _migrations():
    for package in PACKAGES:
        for file in (ROOT / package).glob("**/migrations/0*.py"):
            digest = hashlib.sha256(file.read_text().encode()).hexdigest()[:16]
            yield f"{file.relative_to(ROOT).as_posix()} {digest}"
