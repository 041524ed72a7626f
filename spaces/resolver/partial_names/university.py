"""The university's own name in front of a place's. No table holds it, so it is read off the places' names."""

from collections import Counter

from spaces.resolver.partial_names.name_parts import Fit, fit
from spaces.resolver.qualifiers import after_link
from spaces.resolver.section_index import SectionIndex

LONGEST_SHORT_NAME = 4


def after_university(section_index: SectionIndex, key: str, audiences: frozenset[str] | None) -> str:
    """What follows the name in full, or a short name that some place begins with, as 北邮体育馆 does."""
    if key[0] not in section_index.university_heads:
        return ""
    # A map has the neighbouring universities too, but fewer of their places.
    named = section_index.university_places
    counts = Counter(name for name, place in named if audiences is None or place.visible_to(audiences))
    for university, _ in counts.most_common(1):
        if key.startswith(university):
            return after_link(key, len(university))
        for end in range(min(LONGEST_SHORT_NAME, len(key)), 1, -1):
            if fit(university, key[:end]) == Fit.SHORT_FORM and _begins_a_name(
                section_index, key[:end], audiences
            ):
                return after_link(key, end)
    return ""


def _begins_a_name(section_index: SectionIndex, words: str, audiences: frozenset[str] | None) -> bool:
    return any(
        place.name.startswith(words) and (audiences is None or place.visible_to(audiences))
        for section in section_index.sections_with(words)
        for place in section.places
    )
