"""How words are pronounced, for names that were dictated or typed in pinyin."""

import json
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from spaces.resolver.text import normalise

_DIGIT_SYLLABLES = ("ling", "yi", "er", "san", "si", "wu", "liu", "qi", "ba", "jiu")
# The h of zh, ch and sh, and the g of ng.
_BLURRED = re.compile(r"(?<=[zcs])h|(?<=n)g")
_N_FOR_L = str.maketrans("lv", "nu")


def syllables(word: str) -> list[str]:
    """One toneless syllable for each character; what has none stands for itself.

    Reading pairs from pypinyin's tables tells 银行 from 行政 at a tenth of the cost of its segmenter.
    """
    said = list(map(_characters().get, word, word))
    pairs = _pairs()
    for index in range(len(word) - 1):
        if pair := pairs.get(word[index : index + 2]):
            said[index : index + 2] = pair
    return said


def readings(character: str) -> set[str]:
    """Its usual syllable and those that it has in words: xing and hang for 行. Rarer ones are left out."""
    usual = _characters().get(character)
    return {usual, *_other_readings().get(character, ())} if usual else set()


@lru_cache(maxsize=4096)
def may_sound_like(character: str) -> tuple[str, ...]:
    """Itself and its blurred readings. Two characters that share none are never heard for each other."""
    return character, *map(blurred, readings(character))


def all_syllables() -> set[str]:
    return {*_characters().values(), *(said for others in _other_readings().values() for said in others)}


def digit_syllable(digit: str) -> str:
    return _DIGIT_SYLLABLES[int(digit)]


def blurred(pinyin: str) -> str:
    """Without the differences that many accents lack: z/zh, c/ch, s/sh, n/l, in/ing, en/eng, an/ang."""
    return _BLURRED.sub("", pinyin).translate(_N_FOR_L)


def _table(name: str) -> dict[str, Any]:
    """Read from the package's files: importing pypinyin keeps 55 MB, mostly of longer phrases."""
    file = distribution("pypinyin").locate_file(f"pypinyin/{name}.json")
    return json.loads(Path(str(file)).read_bytes())


@cache
def _characters() -> dict[str, str]:
    table = _table("pinyin_dict")
    return {chr(int(code)): _toneless(readings.partition(",")[0]) for code, readings in table.items()}


@cache
def _pairs() -> dict[str, tuple[str, ...]]:
    phrases = _table("phrases_dict").items()
    return {
        word: tuple(_toneless(each[0]) for each in readings) for word, readings in phrases if len(word) == 2
    }


@cache
def _other_readings() -> dict[str, set[str]]:
    usual, others = _characters(), dict[str, set[str]]()
    for word, pair in _pairs().items():
        for character, said in zip(word, pair, strict=False):
            if said != usual.get(character):
                others.setdefault(character, set()).add(said)
    return others


@cache
def _toneless(syllable: str) -> str:
    return normalise(re.sub("[üǖǘǚǜ]", "v", syllable))
