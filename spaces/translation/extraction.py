"""Finds the marked texts and keeps the catalogues in step: `make translations`. Needs no gettext tools."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation.template import templatize

from spaces.translation import CATALOGUES, COMPILED

ROOT = Path(__file__).parents[2]
PACKAGES = ("assistant", "campus", "navigation", "spaces")

AREAS = {
    "assistant": "assistant",
    "assistant/api": "api",
    "assistant/chat_page": "chat_page",
    "assistant/mcp": "api",
    "assistant/skills/navigation": "navigation_skill",
    "assistant/skills/navigation/purposes": "purposes",
    "assistant/skills/outing/api": "api",
    "assistant/skills/travel/api": "api",
    "assistant/templates": "chat_page",
    "campus": "api",
    "campus/sign_in": "sign_in",
    "campus/templates": "sign_in",
    "navigation": "api",
    "navigation/journey_wording": "directions",
    "navigation/lessons": "lessons",
    "navigation/map_page": "map_page",
    "navigation/templates/navigation/map/details": "details",
    "navigation/routing": "directions",
    "navigation/templates": "map_page",
    "spaces": "api",
    "spaces/details": "details",
    "spaces/timetable": "lessons",
}
"""The start of a file's path, and the catalogue of its texts. The longest that fits counts."""

_HEADER = {
    "Language": "en",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}
_STRING = r"""u?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
# gettext(u'楼层') or pgettext(u'sense', u'楼层'), as `templatize` writes it
_CALL = re.compile(rf"\b(_|[np]?gettext)\(\s*({_STRING})(?:,\s*({_STRING}))?")
_MARKS = {"_", "gettext", "gettext_lazy", "gettext_noop", "pgettext", "plural"}


class Text(NamedTuple):
    chinese: str
    sense: str = ""
    is_plural: bool = False


def marked_texts() -> dict[str, set[Text]]:
    """By area."""
    areas: dict[str, set[Text]] = {}
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        if path.suffix in (".py", ".html") and path != Path(__file__) and (texts := set(texts_of(path))):
            start = max(filter(path.relative_to(ROOT).as_posix().startswith, AREAS), key=len)
            areas.setdefault(AREAS[start], set()).update(texts)
    return areas


def texts_of(path: Path) -> Iterator[Text]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        for mark, *strings in _CALL.findall(templatize(source)):
            yield _text(mark, [ast.literal_eval(string) for string in strings if string])
    elif "translation" in source:
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _MARKS:
                strings = [str(given.value) for given in call.args if isinstance(given, ast.Constant)]
                if len(strings) > (call.func.id == "pgettext"):
                    yield _text(call.func.id, strings)


def _text(mark: str, strings: list[str]) -> Text:
    if mark == "pgettext":
        return Text(strings[1], sense=strings[0])
    return Text(strings[0], is_plural=mark in ("plural", "ngettext"))


def source_of(area: str) -> Path:
    return (CATALOGUES / area / COMPILED).with_suffix(".po")


def entries_of(area: str) -> dict[Text, polib.POEntry]:
    entries = polib.pofile(str(source_of(area))) if source_of(area).exists() else []
    return {Text(entry.msgid, entry.msgctxt or "", bool(entry.msgid_plural)): entry for entry in entries}


def update() -> list[str]:
    """Rewrites and compiles every catalogue, and lists the texts that lack English.

    A text that is new to an area takes the translation that another area has for it.
    """
    marked = marked_texts()
    areas = sorted({*marked, *(folder.name for folder in CATALOGUES.glob("*"))})
    stored = {area: entries_of(area) for area in areas}
    known = {text: entry for area in areas for text, entry in stored[area].items() if entry.translated()}
    missing = []
    for area in areas:
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.metadata = _HEADER
        for text in sorted(marked.get(area, ())):
            own = stored[area].get(text)
            catalogue.append(own if own and own.translated() else known.get(text) or _blank(text))
        source_of(area).parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(source_of(area)))
        catalogue.save_as_mofile(str(CATALOGUES / area / COMPILED))
        missing += [f"{area}: {entry.msgid}" for entry in catalogue.untranslated_entries()]
    return missing


def _blank(text: Text) -> polib.POEntry:
    forms = {"msgid_plural": text.chinese, "msgstr_plural": {0: "", 1: ""}} if text.is_plural else {}
    return polib.POEntry(msgid=text.chinese, msgctxt=text.sense or None, **forms)


if __name__ == "__main__":
    if untranslated := update():
        sys.exit("\n".join(["Translate these in the .po files, and run this again:", *untranslated]))
