"""The distinct words of a campus, indexed by sound and by first character, for correcting typos.

Words are indexed with their numbers blanked, and a correction gets the typed numbers back. That keeps
the index small, and no correction can change a number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spaces.resolver.slips.sounds import blurred, digit_syllable, syllables
from spaces.resolver.slips.typos import resemblance

RECENT_WORDS = 1024

_NUMBER = re.compile(r"[0-9]+")
_BLANK = "0"
_ONE_SPEAKABLE_NUMBER = re.compile(r"[^0-9]*[1-9][^0-9]*")
_HAS_WORD = re.compile(r"[^\x00-\x7f]|[a-z]{4}")

_Bucket = str | tuple[str, int]


def words_of(key: str) -> list[str]:
    """The words to index for a key. 三教 is also kept whole, since `sanjiao` has no digit to give back."""
    if len(key) < 2 or not _HAS_WORD.search(key):
        return []
    blanked = _NUMBER.sub(_BLANK, key)
    return [blanked, key] if _ONE_SPEAKABLE_NUMBER.fullmatch(key) else [blanked]


class TypoIndex:
    def __init__(self, words: Mapping[str, str], previous: "TypoIndex | None" = None) -> None:
        """`words` gives each word as it was written, where that has Latin letters."""
        self._words = words
        before = previous._words if previous else {}
        self._buckets: dict[_Bucket, tuple[str, ...]] = previous._buckets.copy() if previous else {}
        for bucket, gone in _bucketed(before.keys() - words.keys()).items():
            if kept := tuple(set(self._buckets.pop(bucket)).difference(gone)):
                self._buckets[bucket] = kept
        for bucket, new in _bucketed(words.keys() - before.keys()).items():
            self._buckets[bucket] = (*self._buckets.get(bucket, ()), *new)
        # Cached: every miss tries each beginning of its key, and those of the buildings' names recur.
        self._resembling = lru_cache(RECENT_WORDS)(partial(_resembling, words, self._buckets))

    def corrections(self, key: str) -> Iterator[tuple[str, float]]:
        """The words that `key` may be a typo of, each with a confidence."""
        for word, confidence in self._resembling(_NUMBER.sub(_BLANK, key)) if len(key) > 1 else ():
            if word.count(_BLANK) == len(numbers := _NUMBER.findall(key)):
                first, *others = word.split(_BLANK)
                yield first + "".join(map(str.__add__, numbers, others)), confidence


def _resembling(
    words: Mapping[str, str], buckets: Mapping[_Bucket, tuple[str, ...]], typed: str
) -> list[tuple[str, float]]:
    if not _HAS_WORD.search(typed):
        return []
    near = set(buckets.get(_sound(typed), ()))
    for length in (len(typed) - 1, len(typed), len(typed) + 1):
        if bucket := buckets.get((typed[0], length)):
            close = process.extract(typed, bucket, scorer=OSA.distance, score_cutoff=1, limit=None)
            near.update(word for word, _, _ in close)
    if (swapped := typed[1::-1] + typed[2:]) in words:
        near.add(swapped)
    return [(word, sure) for word in near - {typed} if (sure := resemblance(typed, word, words[word]))]


def _bucketed(words: Iterable[str]) -> dict[_Bucket, list[str]]:
    buckets: dict[_Bucket, list[str]] = defaultdict(list)
    for word in words:
        buckets[_sound(word)].append(word)
        buckets[word[0], len(word)].append(word)
    return buckets


def _sound(word: str) -> str:
    return blurred("".join([digit_syllable(s) if "1" <= s <= "9" else s for s in syllables(word)]))
