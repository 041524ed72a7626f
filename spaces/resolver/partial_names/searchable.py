"""Finds the places of a building whose keys have some characters, without reading each."""

from collections.abc import Iterator

from spaces.places import Place

# A city has thousands of buildings with so few places, and a table for each would cost more than it saves.
FEW_PLACES = 16


class Searchable:
    __slots__ = ("_rows_with", "rows")

    def __init__(self) -> None:
        self.rows: list[tuple[str, Place]] = []
        """Each place's keys, a line for each. Complete before anything is asked."""
        self._rows_with: dict[str, int] = {}

    def having(self, characters: set[str]) -> Iterator[Place]:
        """In the order of `rows`."""
        if len(self.rows) <= FEW_PLACES:
            yield from (place for keys, place in self.rows if characters.issubset(keys))
            return
        rows_with, rows = self.table(), (1 << len(self.rows)) - 1
        for character in characters:
            rows &= rows_with.get(character, 0)
        while rows:
            yield self.rows[(rows & -rows).bit_length() - 1][1]
            rows &= rows - 1

    def table(self) -> dict[str, int]:
        """For each character, a bit for each row that has it. Made when it is first needed."""
        if not self._rows_with and len(self.rows) > FEW_PLACES:
            table: dict[str, int] = {}
            for row, (keys, _) in enumerate(self.rows):
                for character in set(keys):
                    table[character] = table.get(character, 0) | 1 << row
            self._rows_with = table
        return self._rows_with
