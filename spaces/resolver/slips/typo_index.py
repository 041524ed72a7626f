"""The distinct words of a campus, indexed by sound and by halves, for correcting typos.

Words are indexed with their numbers blanked, and a correction gets the typed numbers back. That keeps
the index small, and no correction can change a number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from rapidfuzz.distance import OSA

from spaces.resolver.slips.sounds import blurred, digit_syllable, may_sound_like, syllables
from spaces.resolver.slips.typos import resemblance

RECENT_WORDS = 1024

_NUMBER = re.compile(r"[0-9]+")
_LETTER = re.compile("[a-z]")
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
        self._heads = {sound for head in {word[0] for word in words} for sound in may_sound_like(head)}
        self._longest = max(map(len, words), default=0)
        before = previous._words if previous else {}
        self._buckets: dict[_Bucket, tuple[str, ...]] = previous._buckets.copy() if previous else {}
        for bucket, gone in _bucketed(before.keys() - words.keys()).items():
            if kept := tuple(set(self._buckets.pop(bucket)).difference(gone)):
                self._buckets[bucket] = kept
        for bucket, new in _bucketed(words.keys() - before.keys()).items():
            self._buckets[bucket] = (*self._buckets.get(bucket, ()), *new)
        # Cached: every miss tries each beginning of its key, and those of the buildings' names recur.
        self._resembling = lru_cache(RECENT_WORDS)(partial(_resembling, words, self._buckets))

    def may_begin(self, key: str) -> bool:
        """A quick test: a typo keeps a word's first sound, unless it swaps the first two characters."""
        heads = self._heads
        return key[:1].isascii() or key[1:2] in heads or not heads.isdisjoint(may_sound_like(key[0]))

    def corrections(self, key: str) -> list[tuple[str, float]]:
        """The words that `key` may be a typo of, each with a confidence."""
        if len(key) < 2 or key.isdecimal() or not self.may_begin(key):
            return []
        blanked = key if key.isalpha() else _NUMBER.sub(_BLANK, key)
        if len(blanked) > self._longest + 1 and not _LETTER.search(key):
            return []  # Only pinyin makes a word longer by more than a character.
        corrected = []
        for word, confidence in self._resembling(blanked):
            if word.count(_BLANK) == len(numbers := _NUMBER.findall(key)):
                first, *others = word.split(_BLANK)
                corrected.append((first + "".join(map(str.__add__, numbers, others)), confidence))
        return corrected

    def homophones(self, key: str) -> list[str]:
        """The other words that sound like it, even where one has a numeral or a direction."""
        near = self._buckets.get(_sound(key), ()) if _HAS_WORD.search(key) else ()
        return sorted(word for word in near if word != key and len(word) == len(key))


def _resembling(
    words: Mapping[str, str], buckets: Mapping[_Bucket, tuple[str, ...]], typed: str
) -> list[tuple[str, float]]:
    if not _HAS_WORD.search(typed):
        return []
    near = set(buckets.get(_sound(typed), ()))
    for length in (len(typed) - 1, len(typed), len(typed) + 1):
        for half in _halves(typed, length):
            for word in buckets.get(half, ()):
                if OSA.distance(typed, word, score_cutoff=1) <= 1:
                    near.add(word)
    if (swapped := typed[1::-1] + typed[2:]) in words:
        near.add(swapped)
    return [(word, sure) for word in near - {typed} if (sure := resemblance(typed, word, words[word]))]


def _bucketed(words: Iterable[str]) -> dict[_Bucket, list[str]]:
    buckets: dict[_Bucket, list[str]] = defaultdict(list)
    for word in words:
        buckets[_sound(word)].append(word)
        for half in _halves(word, len(word)):
            buckets[half].append(word)
    return buckets


def _halves(word: str, length: int) -> tuple[_Bucket, ...]:
    """A slip in a word of this length spares its beginning, or else its first character and its end."""
    cut = (length - 1) // 2
    if cut < 2:
        return ((word[0], length),)
    return (word[:cut], length), (f"{word[0]} {word[cut + 1 - length :]}", length)


def _sound(word: str) -> str:
    return blurred("".join([digit_syllable(s) if "1" <= s <= "9" else s for s in syllables(word)]))
