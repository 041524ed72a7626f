"""Which language a message is written in. 302, B2, ok and pinyin are in neither."""

import re
from functools import cache

from assistant.language.reader.stored import english_words
from assistant.language.text import simplified
from spaces.translation import Language

_CHINESE = re.compile("[一-鿿]+")
# What a Chinese sentence has, and a Chinese name inside an English one has not.
_CHINESE_GRAMMAR = re.compile(r"[我你您咱去从在吗呢吧啊哪咋啥么的了想请]|(?<![报签])到|多[远久少]|几|不是")
_WORD = re.compile(r"(?<![a-z\d])[a-z]{2,}(?:['’][a-z]+)?(?![a-z\d])")
# Words that make a sentence, apart from those that are pinyin too (me, you, can) or join a name (of).
_GRAMMAR = re.compile(
    r"(?:where|what|when|how|who|which|there|that|it|let)(?:['’]?s)?|why|is|am|are|was|do|does|don['’]?t|did"
    r"|could|would|will|have|has|im|my|your|we|the|this|to|from|at|not|any|near|nearest|closest|nearby|please"
    r"|need|want|take|get|go|show|find|tell|next|back|i['’]\w+"
)
_FIRST_PERSON = re.compile(r"(?<![a-z\d])i(?:['’][a-z]+)? [a-z]{2}")
_PINYIN = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:[iu]ang|iong|[aeio]ng|[iu]an|iao|uai|[aeiu]n|[aeu]i|[au]o|ou|i[aeu]|u[ae]|ve|[aeiouv])|er|^(?:an|ai|ao))+"
)
_LONGEST_PINYIN, _LONGEST_USUAL_SYLLABLE = 40, 4
_IN_BOTH = frozenset({"okay", "atm", "aed", "kfc", "app", "wifi", "vip", "lol", "hmm", "mba", "ppt"})


def written_in(text: str) -> Language | None:
    plain = simplified(text)
    words = _WORD.findall(plain)
    if chinese := _CHINESE.findall(plain):
        is_english = len(words) >= len(chinese) and is_a_sentence(text) and not _CHINESE_GRAMMAR.search(plain)
        return "en" if is_english else "zh"
    if is_a_sentence(text) or words == ["hi"]:
        return "en"
    if not (others := [word for word in words if not _is_pinyin(word)]):
        return None
    pinyin = [word for word in words if _is_pinyin(word) and not _is_a_long_english_word(word)]
    return "en" if len(others) >= len(pinyin) and any(map(_is_english, others)) else None


def is_a_sentence(text: str) -> bool:
    """Whether it has English grammar, which a name or a title has not."""
    plain = simplified(text)
    return bool(_FIRST_PERSON.search(plain)) or any(map(_GRAMMAR.fullmatch, _WORD.findall(plain)))


def _is_pinyin(word: str) -> bool:
    return len(word) <= _LONGEST_PINYIN and _PINYIN.fullmatch(word) is not None


def _is_a_long_english_word(word: str) -> bool:
    """Such as "before" and "change", which can be cut into syllables too."""
    return len(word) > _LONGEST_USUAL_SYLLABLE and word in _known()


def _is_english(word: str) -> bool:
    word = re.split("['’]", word)[0]
    return len(word) > 2 and word not in _IN_BOTH and not _known().isdisjoint((word, word.removesuffix("s")))


@cache
def _known() -> frozenset[str]:
    return frozenset(english_words())
