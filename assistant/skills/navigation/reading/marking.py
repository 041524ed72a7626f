"""The names of places in a message, desks included, whatever the role. Nothing is logged or shown."""

import re
from collections.abc import Iterator

from assistant.language.spans import Kind, Span
from assistant.skills.navigation.reading.phrases.bays import ENGLISH_BAY
from spaces.context import Context
from spaces.resolver import KIND_WORDS, Mention, NameIndex, normalise
from spaces.resolver.text import fold

# 200 may be a room, a budget or a head count. It is left to be marked as a number, and its role decides.
_AN_AMOUNT = r"\d+(?:\.\d+)?|.?[十百千][零一二两三四五六七八九十百]*"
# These are as often a way to go or a thing to do, which the reader can tell only if it sees the word.
_A_PLAIN_WORD = r"[电楼扶步直客]梯|打印|咖啡"
_A_PLAIN_ENGLISH_WORD = (
    "lifts?|elevators?|escalators?|stair(?:s|case)|coffee|parking|(?:service|help|front) desk"
)
_NO_NAME = re.compile(f"{_AN_AMOUNT}|{_A_PLAIN_WORD}|{_A_PLAIN_ENGLISH_WORD}", re.IGNORECASE)
# 7 号楼 and C 楼 302 are places on any campus, and 7 号 is then no date.
_NUMBERED = re.compile(r"(?:[a-z] ?|第?[\d一二三四五六七八九十]+ ?号? ?)(?:[楼栋幢座]|教学楼|食堂).*", re.I)


def mark(context: Context, text: str) -> Iterator[Span]:
    """The language of the context is here that of the message."""
    key, names = normalise(text), context.snapshot.directory.names
    if is_english := context.language == "en":
        yield from (Span(Kind.PLACE, *bay.span(), False) for bay in ENGLISH_BAY.finditer(text))
    for called in [name for name, desk_key in context.snapshot.desk_keys.items() if desk_key in key]:
        yield from (Span(Kind.PLACE, start, end, True) for start, end in occurrences(text, called))
    for mention in names.mentions(text):
        name = mention if mention.known or is_english else _core(names, text, mention)
        if name and not _NO_NAME.fullmatch(text, name.start, name.end):
            yield Span(Kind.PLACE, name.start, name.end, name.known)


def _core(names: NameIndex, text: str, unknown: Mention) -> Mention | None:
    """The name that an unknown one ends in. Before it may stand a qualifier, or a verb: 刚出图书馆."""
    for start in range(unknown.start, unknown.end - 1):
        words = text[start : unknown.end]
        is_inside_a_run = text[start - 1 : start + 1].isascii() and text[start - 1 : start].isalnum()
        if is_inside_a_run or words[0].isspace():
            continue
        if start > unknown.start and names.mentions(words) == [Mention(0, len(words), known=True)]:
            return Mention(start, unknown.end, known=True)
        if _NUMBERED.fullmatch(words) or words in KIND_WORDS:
            return Mention(start, unknown.end, known=False)
    return None


def occurrences(text: str, words: str) -> Iterator[tuple[int, int]]:
    """Where the text has the words, whatever their width, case, spacing and numerals."""
    folded, key = fold(text), normalise(words)
    for found in re.finditer(re.escape(words), text):
        yield found.span()
    for found in re.finditer(re.escape(key), folded.key) if key else ():
        yield folded.starts[found.start()], folded.ends[found.end() - 1]
