"""A sentence as a key, with what normalising hides: where its words, numbers and clauses end."""

import re
from collections.abc import Iterable

from spaces.resolver.section import splits_a_run
from spaces.resolver.text import fold

Range = tuple[int, int]

_CLAUSE_BREAK = re.compile(r"[,，。;；:：!！?？、\n…→>~～]|\.\s")
_SEPARATOR = re.compile(r"[-.]")
_TIGHT_JOINT = re.compile(r"\s*[-－‐‑–—−#＃杠]\s*|[.．]|[_/]")


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        folded = fold(text)
        self.key, self._starts, self._ends = folded.key, folded.starts, folded.ends
        self.loose = _SEPARATOR.sub(self._loosened, self.key)
        """The key, with a space for each separator that may well part two numbers: 302，10 点."""
        self._has_clauses = _CLAUSE_BREAK.search(text) is not None

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end - 1]

    def said(self, start: int, end: int) -> str:
        return self.text[self._starts[start] : self._ends[end - 1]]

    def gap(self, index: int) -> str:
        """What was dropped between the key's characters `index - 1` and `index`."""
        if not 0 < index < len(self.key):
            return ""
        return self.text[self._ends[index - 1] : self._starts[index]]

    def is_edge(self, index: int) -> bool:
        """Whether a name may begin or end here: not inside a number or a Latin word."""
        return not splits_a_run(self.loose, index) or (self.key[index].isalpha() and bool(self.gap(index)))

    def breaks_at(self, index: int) -> bool:
        """Whether a clause ends in front of this character, or in it if it is a separator."""
        if not self._has_clauses:
            return False
        is_joint = self.loose[index : index + 1] == " "
        return bool(_CLAUSE_BREAK.search(self.said(index, index + 1) if is_joint else self.gap(index)))

    def is_one_clause(self, start: int, end: int) -> bool:
        return not (self._has_clauses and _CLAUSE_BREAK.search(self.said(start, end)))

    def _loosened(self, separator: re.Match[str]) -> str:
        return separator[0] if _TIGHT_JOINT.fullmatch(self.said(*separator.span())) else " "


def united(ranges: Iterable[Range]) -> list[Range]:
    """In order, with those that overlap made one."""
    joined: list[Range] = []
    for start, end in sorted(ranges):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
