"""Spelling corrections for a key that matches nothing. Each guess is then looked up like any other key."""

import re
from collections.abc import Iterator

from spaces.resolver.section_index import SectionIndex
from spaces.resolver.text import join
from spaces.resolver.words.vocabulary import KIND_WORDS, NUMBER

_LONGEST_KEY = 80
_LONGEST_SYLLABLE = 6
_LETTER = re.compile("[A-Za-z]")
_LEADING_NUMBER = re.compile(rf"{NUMBER}(?![a-z])|\d+")


def respellings(section_index: SectionIndex, key: str) -> dict[str, float]:
    """Keys with the building's name, the place's name or both corrected, each with a confidence."""
    guesses: dict[str, float] = {}
    if len(key) > _LONGEST_KEY:
        return guesses
    for base, base_confidence in ((key, 1.0), *_with_building_corrected(section_index, key)):
        for guess, confidence in ((base, 1.0), *_with_name_corrected(section_index, base)):
            guesses[guess] = max(guesses.get(guess, 0.0), round(base_confidence * confidence, 2))
    del guesses[key]
    return guesses


def _is_known(section_index: SectionIndex, word: str) -> bool:
    """A real name is never a typo of another, even where the place asked for is not in it."""
    return word in section_index.names or word in KIND_WORDS or bool(section_index.qualifiers.buildings(word))


def _with_building_corrected(section_index: SectionIndex, key: str) -> Iterator[tuple[str, float]]:
    qualifiers, corrections = section_index.qualifiers, section_index.building_words.corrections
    for reading in section_index.readings(key):
        if reading.building or reading.floor or not section_index.building_words.may_begin(reading.rest):
            continue
        rest = reading.rest
        campus, letters = key[: len(key) - len(rest)], len(_LETTER.findall(rest))
        longest = min(
            qualifiers.longest_building * _LONGEST_SYLLABLE, qualifiers.longest_building + 1 + letters
        )
        for end in range(2, min(len(rest), longest) + 1):
            if end < len(rest) and rest[end - 1 : end + 1].isdigit():
                continue
            if not _is_known(section_index, said := rest[:end]):
                for word, confidence in corrections(said):
                    if qualifiers.buildings(word):
                        yield campus + join(word, rest[end:]), confidence


def _with_name_corrected(section_index: SectionIndex, key: str) -> Iterator[tuple[str, float]]:
    names = {reading.rest for reading in section_index.readings(key)}
    names |= {name[number.end() :] for name in names if (number := _LEADING_NUMBER.match(name))}
    for name in names:
        if not _is_known(section_index, name):
            for word, confidence in section_index.place_words.corrections(name):
                yield join(key[: len(key) - len(name)], word), confidence
