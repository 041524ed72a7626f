"""Who may pass an IMDF unit or opening. `vocabulary` has the meaning of each value."""

from navigation.importers.access.vocabulary import Interpreter, Meaning, meaning_of
from navigation.importers.features import Access
from navigation.importers.geojson.file import Feature, mapping, text
from navigation.importers.imdf.categories import category_of, family_of, values_of


class AccessReader(Interpreter):
    def of_unit(self, unit: Feature, *, is_on_closed_level: bool) -> Access:
        meanings = self._listed(unit, "accessibility", "restriction", "access_control")
        meanings.add(meaning_of("imdf:unit", family_of(unit)) or Meaning.OPEN)
        return self.access(meanings | {Meaning.CARD} if is_on_closed_level else meanings)

    def of_opening(self, opening: Feature) -> Access:
        door = text(mapping(opening.properties.get("door")).get("type"))
        return self.access(
            self._listed(opening, "accessibility", "access_control")
            | self.meanings(opening.id, "imdf:opening", category_of(opening))
            | self.meanings(opening.id, "imdf:door", door)
        )

    def _listed(self, feature: Feature, *keys: str) -> set[Meaning]:
        found = (self.meanings(feature.id, f"imdf:{key}", ";".join(values_of(feature, key))) for key in keys)
        return set().union(*found)
