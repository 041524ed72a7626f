"""The standard layers of an IMDF archive. Whatever else the zip holds is never opened."""

import io
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from statistics import median

from navigation.importers.features import UnreadableMapError
from navigation.importers.geojson.file import Feature, features_of, mapping, parse_json, text
from navigation.importers.geometry.projection import Position

_LAYERS = (
    *("venue", "building", "footprint", "level", "unit", "opening"),
    *("fixture", "amenity", "anchor", "occupant", "relationship"),
)


@dataclass(slots=True)
class Archive:
    language: str = ""
    layers: dict[str, list[Feature]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __getitem__(self, layer: str) -> list[Feature]:
        return self.layers.get(layer, [])

    def middle(self) -> Position:
        positions = [feature.parts[0][0] for feature in self["unit"] if feature.parts]
        if not positions:
            raise UnreadableMapError("没有可导入的内容：unit.geojson 里没有带轮廓的房间或走廊。")
        latitudes, longitudes = zip(*positions, strict=True)
        return Position(round(median(latitudes), 5), round(median(longitudes), 5))


def open_archive(content: bytes) -> Archive:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as zipped:
            return _read(zipped)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise UnreadableMapError("文件已损坏、不完整或加了密码，无法打开。") from None


def _read(zipped: zipfile.ZipFile) -> Archive:
    members = _members(zipped)
    for required in ("unit.geojson", "level.geojson"):
        if required not in members:
            raise UnreadableMapError(f"不是完整的 IMDF 压缩包：缺少 {required}。")
    archive = Archive()
    if manifest := members.pop("manifest.json", None):
        document = parse_json(zipped.read(manifest), "manifest.json ")
        archive.language = text(mapping(document).get("language"))
    for layer in _LAYERS:
        if member := members.pop(f"{layer}.geojson", None):
            what = f"{layer}.geojson "
            archive.layers[layer] = features_of(parse_json(zipped.read(member), what), archive.warnings, what)
    archive.unread = sorted(
        PurePosixPath(m.filename).name for name, m in members.items() if name.endswith("json")
    )
    return archive


def _members(zipped: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files that lie beside unit.geojson, by their name in lower case."""
    paths = {}
    for member in zipped.infolist():
        name = member.filename.replace("\\", "/")
        if not PurePosixPath(name).name.startswith("."):
            paths[PurePosixPath(name.lower())] = member
    folders = {path.parent for path in paths if path.name == "unit.geojson"}
    if len(folders) > 1:
        raise UnreadableMapError("压缩包里有不止一份 IMDF 数据（多个 unit.geojson），请分别打包导入。")
    return {path.name: member for path, member in paths.items() if path.parent in folders}
