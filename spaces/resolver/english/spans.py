"""The spans of an English sentence that name a place, each with every qualifier that belongs to it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from enum import Enum, auto

from spaces.places import Place, SpaceType
from spaces.resolver.english.spelling import ARTICLE, CARDINAL, ORDINAL, SPOKEN_NUMBER, STANDARD, standard
from spaces.resolver.english.word_order import WORDS
from spaces.resolver.spans.sentence import Range, united
from spaces.resolver.words.vocabulary import KIND_WORDS

Finder = Callable[[str], Sequence[Place]]

_LONGEST_NAME = 8
_FLAGS = re.IGNORECASE | re.ASCII
IS_ENGLISH = re.compile(r"[a-z]{2}[ .']+[a-z\d]|[a-z\d] [a-z]{3}|^[a-z]{3,}[ ?!.]*$|\b(?:rm|bldg)\d", _FLAGS)
_TOKEN = re.compile(r"[a-z\d]+(?:['’]s?(?![a-z]))?|&", _FLAGS)
_WITHIN_A_NAME = re.compile(r"[ .#'’-]*")
_NO_END = frozenset({"the", "of", "in", "on", "at", "and", "for", "to", "no", "number", "a", "an", "i", "&"})
_KIND_WORDS = "\n".join(word for word in KIND_WORDS if word.isascii())

_NO = r"(?:(?:no\.?|number|#) ?)"
_MARK = (
    rf"(?:{_NO}?(?:[a-z]?\d\d?[a-z]?|{CARDINAL})|(?-i:[A-HJ-Za-hj-z]))\b(?!['’]| ?(?:{ORDINAL}|floor|min))"
)
_SIDE = r"(?:north|south)[ -]?(?:east|west)|north|south|east|west"
_PROPER = r"(?-i:(?!(?:The|From|To|In|At|Is|Find|Where|Which|What|This|That|And)\b)[A-Z][a-z]+ )+"
_BUILDING = re.compile(
    rf"\b(?:(?:teaching )?(?:building|bldg|block|blk)\.? ?(?:(?<![a-z])|(?=\d)){_MARK}"
    r"|(?-i:[A-HJ-Z]) (?:building|block)(?= (?:room )?\d)"
    rf"|{_PROPER}(?-i:Hall|Building|Bldg|Library|Tower|Center|Centre)\b)",
    _FLAGS,
)
_FLOOR = re.compile(
    rf"\b(?:(?:{ORDINAL}|ground|b\d)[ -](?:floor|fl|level)|(?:floor|level) (?:[b-]?\d\d?|{CARDINAL})"
    r"|basement(?: level)?(?: b?\d)?)\b",
    _FLAGS,
)
_ROOM = re.compile(
    rf"\b(?:classroom|room|rm)\.? ?{_NO}?(?:{SPOKEN_NUMBER}|[a-z]{{0,3}}-?\d+(?:[-.]\d+)*[a-z]?)\b", _FLAGS
)
_GATE = re.compile(rf"\b(?:{_SIDE}|main|front|back|rear|side) (?:gate|entrance)\b", _FLAGS)
_TOILET = re.compile(
    r"\b(?:(?:wo)?men|ladies|gents)['’]?s? (?:room|toilets?|restrooms?|bathrooms?|washrooms?)\b", _FLAGS
)
_BEFORE = re.compile(
    rf"\b(?:(?:{_SIDE})(?:ern)?|new|old|upper|lower|central|main|(?:wo)?men['’]?s|(?:fe)?male|ladies['’]?"
    rf"|accessible|{ORDINAL}|{_NO}\d+) $",
    _FLAGS,
)
_AFTER = re.compile(
    rf" (?:{_NO}?\d\d?(?![\d:.]\d| ?(?:[ap]\.?m|min|o'clock|floor))|(?-i:[B-HJ-Z])"
    rf"|(?:{_SIDE})(?: wing)?(?! of)|annex)\b(?!['’])",
    _FLAGS,
)
_LINK = re.compile(r" |,? (?:in|inside|of|on|at) (?:the )?|['’]s ", _FLAGS)
# The s of "where's 302" is no building's letter.
_CONTRACTED = re.compile(r"(?<=[a-z]['’])[smd] +(?=\S)", _FLAGS)
_COMMA = re.compile(r" ?[,(] ?")


class _Rank(Enum):
    BUILDING = auto()
    FLOOR = auto()
    PLACE = auto()


def english_spans(text: str, found: Sequence[Range], words: Container[str], find: Finder) -> list[Range]:
    """`found` are the spans that need no English, and `words` those of the campus's English names."""
    ranges = [(it.end() if (it := ARTICLE.match(text, start, end)) else start, end) for start, end in found]
    ranges = [
        (it.end() if (it := _CONTRACTED.match(text, start, end)) else start, end) for start, end in ranges
    ]
    ranges += _names(text, words, find)
    shapes = (_BUILDING, _FLOOR, _ROOM, _GATE, _TOILET)
    ranges += [it.span() for shape in shapes for it in shape.finditer(text)]
    spans: list[Range] = []
    ranks: set[_Rank] = set()
    for start, end in united([_widened(text, *it) for it in united(ranges)]):
        own = _ranks(text[start:end], find)
        if spans and ranks.isdisjoint(own) and _is_one_phrase(text, spans[-1], (start, end), own, find):
            spans[-1], ranks = (spans[-1][0], end), ranks | own
        else:
            spans.append((start, end))
            ranks = own
    return spans


def _names(text: str, words: Container[str], find: Finder) -> Iterator[Range]:
    """The longest known name at each word. Only runs of words that some name has are looked up."""
    tokens, first = list(_TOKEN.finditer(text)), 0
    while first < len(tokens):
        run: list[re.Match[str]] = []
        for token in tokens[first : first + _LONGEST_NAME]:
            is_joined = not run or _WITHIN_A_NAME.fullmatch(text, run[-1].end(), token.start())
            if not (is_joined and _may_be_in_a_name(token[0], words)):
                break
            run.append(token)
        first += 1
        if not run or run[0][0].lower() in _NO_END - {"no", "number"}:
            continue
        for count in range(len(run), 0, -1):
            name = text[run[0].start() : run[count - 1].end()]
            is_cut = run[count - 1][0].lower() in _NO_END - {"a"} or standard(name).isdigit() or len(name) < 2
            if not is_cut and find(name):
                yield run[0].start(), run[count - 1].end()
                first += count - 1
                break


def _may_be_in_a_name(token: str, words: Container[str]) -> bool:
    word = re.split("['’]", token.lower())[0]
    word = STANDARD.get(word, word)
    is_code = len(word) == 1 or not word.isalpha()
    is_usual = word in ("the", "of", "no", "number") or word in WORDS or word.rstrip("s") in WORDS
    return is_code or is_usual or word in words or (len(word) > 2 and word in _KIND_WORDS)


def _widened(text: str, start: int, end: int) -> Range:
    """The North Library is not the Library, nor Canteen 2 any canteen."""
    while before := _BEFORE.search(text, max(start - 16, 0), start):
        start = before.start()
    after = _AFTER.match(text, end) if text[end - 1].isalpha() and text[end - 1].isascii() else None
    return start, after.end() if after and not _GATE.match(text, end + 1) else end


def _ranks(name: str, find: Finder) -> set[_Rank]:
    types = {place.type for place in find(name)}
    if types == {SpaceType.BUILDING} or (not types and _BUILDING.fullmatch(name)):
        return {_Rank.BUILDING}
    if types == {SpaceType.FLOOR} or _FLOOR.fullmatch(name):
        return {_Rank.FLOOR}
    return {_Rank.BUILDING} if not types and name.endswith(("楼", "馆", "ibrary")) else {_Rank.PLACE}


def _is_one_phrase(text: str, last: Range, span: Range, own: set[_Rank], find: Finder) -> bool:
    if _LINK.fullmatch(text, last[1], span[0]):
        return True
    if not _COMMA.fullmatch(text, last[1], span[0]):
        return False
    is_address = own == {_Rank.BUILDING} and text[last[1] - 1].isdigit()
    return is_address or bool(find(text[last[0] : span[1]]))
