"""What the user said for a place goes whole to the resolver: 丹枫 1 号楼 is never cut down to 1 号楼.

The learned reader, or a model, says where a place stands in the message. This code only ever adds to that.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.language.reading import Part
from assistant.language.spans import Kind, Span
from assistant.skills.navigation.reading.phrases import vocabulary as words
from assistant.skills.navigation.reading.phrases.bays import bays_in
from assistant.skills.navigation.reading.phrases.commas import qualifier_start
from assistant.skills.navigation.reading.phrases.edges import (
    ASKED_FOR,
    LONGEST_WORD,
    OPENING,
    WORD,
    folded,
    is_talk,
    phrase_end,
    phrase_start,
    starts_with_talk,
)

Fits = Callable[[str], bool]
"""Whether the words may be short for a place of the campus."""

# Each costs look-ups, and a long message may have hundreds.
MOST_PHRASES, MOST_NAMES = 8, 32

_NO_PLACES = (Kind.MONEY, Kind.AGE, Kind.CLOCK, Kind.DURATION, Kind.LENGTH, Kind.ORDINAL)
_ROOM_NUMBER = re.compile(r"[a-z]?\d{3,4}[a-z]?室?|[零幺一二三四五六七八九]{3,4}")
_LEADING = re.compile(rf"(?:[从到去往在我的了叫, ]|那个|(?<=[这那找])个|{words.NEAREST})*")
_TRAILING = re.compile(
    r"(?:[到在的了呢啊呀吗哈, ]|(?<!出)去|附近|旁边|[这那][边儿里个间]"
    r"|(?<![大校东西南北正侧前后])(?<![到找,]楼)门口|(?<=门)口)*$"
)
_IN_HERE = re.compile(rf"(?:{words.THIS_BUILDING})的")
_FALSE_START = re.compile(r"([^\d零幺一二三四五六七八九十]{2,8})[, ]*(?=\1)")
_QUOTED = re.compile(r"[“「『《\"](.+)[”」』》\"]")
_CLOSING = re.compile(r"[”」』】》]")
# The map cannot tell what is opposite or behind. 旁边的 and 附近的 ask for the nearest.
_LINK = re.compile(r" ?(?:(?:对面|隔壁|[前后里]面|里|内)?的(?:[这那][个间])?) ?")
_BESIDE = re.compile(r"(?:旁边|附近|边上)的")
# 文渊楼的星巴克 and 文渊楼旁边的瑞幸 are not 文渊楼.
_OWNS = re.compile(rf"{_BESIDE.pattern}|{_LINK.pattern}")
_POINTER = re.compile(r"(?<=.)的?[这那][个间](?=.)")
_LIES_IN = re.compile(r"[, ]*(?:就?是?在|就是|里?[找上借]个?)? ?")
_MOVES = re.compile(r"[到去离从再]|了.*现在")
_LED_TO = re.compile(r"(?:[到去往至]|导航|[起终]点[是为:]?|[改换][成为]) ?$")
_ONWARD = re.compile(r" ?(?:[到去]|出发)")
_WHERE = re.compile(rf" ?(?:{words.WHERE}|呢)")
_CLOSES = re.compile(rf" ?(?:$|,|{words.ERRAND}|{words.WAY_QUESTION})")
_ENDS_CLAUSE = re.compile(r" ?(?:的|那[个间]|里)*(?:$|,)")
_ENDS_A_NAME = re.compile("$|[到去]|怎么")
_TAIL = re.compile(rf" ?\(?{WORD.pattern}")


@dataclass(slots=True)
class Phrase:
    """Never changed once made. A turn makes a dozen, and a frozen one takes four times as long to make."""

    role: str
    """Empty for a name that is only mentioned."""
    start: int
    end: int
    is_marked: bool
    """Whether more than the reader says that it is a place: a name, a number, or a 怎么走 after it."""
    words: str = ""
    shorter: str = ""
    """What the reader took for the place, if the words that were added to it may be mere talk."""


def whole_phrases(
    text: str, spans: Sequence[Span], parts: Sequence[Part], fits: Fits, talk: frozenset[int] = frozenset()
) -> list[Phrase]:
    """In order: a phrase for each part, and for each name or room number that is in none."""
    plain = folded(text)
    pieces = _joined(plain, _pieces(plain, spans, parts))
    phrases: list[Phrase] = []
    for piece in pieces:
        # The 机器人 of 做机器人的那个 is matched against the options alone.
        is_a_name = piece.role and (piece.is_marked or piece.role != "option")
        phrase = _widened(plain, piece, pieces, fits, talk) if is_a_name else piece
        start = qualifier_start(plain, phrase.start, phrase.end, spans, fits) if piece.role else phrase.start
        phrase = Phrase(phrase.role, start, phrase.end, phrase.is_marked)
        while phrases and _runs_into(plain, phrases[-1], phrase):
            phrase = _merged(phrases.pop(), phrase, pieces)
        phrases.append(_worded(text, plain, phrase, piece, talk))
    return _with_addresses(plain, phrases)


def _pieces(plain: str, spans: Sequence[Span], parts: Sequence[Part]) -> list[Phrase]:
    names = [
        Phrase("", span.start, span.end, True)
        for span in spans
        if span.kind in (Kind.PLACE, Kind.VENUE)
        or (span.kind == Kind.NUMBER and _ROOM_NUMBER.fullmatch(plain, span.start, span.end))
    ]
    bays = [
        Phrase("", start, end, True)
        for start, end in bays_in(plain)
        if not any(name.start <= start and end < name.end for name in names)
    ]
    pieces: list[Phrase] = []
    for piece in sorted(
        [*_trimmed(plain, parts[:MOST_PHRASES]), *names[:MOST_NAMES], *bays], key=lambda it: it.start
    ):
        if pieces and piece.start < pieces[-1].end:
            piece = _merged(pieces.pop(), piece, ())
        pieces.append(piece)
    return pieces


def _trimmed(plain: str, parts: Sequence[Part]) -> Iterator[Phrase]:
    """The reader's boundary may be a particle off, and it may take a time or a price for a place."""
    for part in parts:
        if [(s.kind, s.start, s.end) for s in part.spans] == [(Kind.PLACE, part.start, part.end)]:
            yield Phrase(part.role, part.start, part.end, False)  # its span will mark it
            continue
        spans = [span for span in part.spans if span.kind not in (Kind.DATE, Kind.CLOCK)] or part.spans
        first = min((span.start for span in spans), default=part.end)
        last = max((span.end for span in spans), default=part.start)
        start = next(_LEADING.finditer(plain, part.start, first)).end()
        if cut := next(
            (it for it in _IN_HERE.finditer(plain) if it.start() < start < it.end() <= first), None
        ):
            start = cut.end()  # 楼的大厅 is no name
        # The bracket of M(1) joins the two.
        if part.spans and plain[first - 1] != "(" and start < first:
            start = first if is_talk(plain[start:first]) else start
        end = next(_TRAILING.finditer(plain, max(start, last), part.end)).start()
        end = last if part.spans and starts_with_talk(plain, last) else end
        is_a_quantity = any(s.kind in _NO_PLACES and (s.start, s.end) == (start, end) for s in part.spans)
        if start < end and not is_a_quantity:
            is_asked_for = part.role == "to" and end - start > 1 and ASKED_FOR.match(plain, end)
            yield Phrase(part.role, start, end, bool(is_asked_for))


def _joined(plain: str, pieces: list[Phrase]) -> list[Phrase]:
    joined: list[Phrase] = []
    for piece in pieces:
        is_one = joined and _are_one(plain, joined[-1], piece)
        joined.append(_merged(joined.pop(), piece, pieces) if is_one else piece)
    return joined


def _are_one(plain: str, first: Phrase, second: Phrase) -> bool:
    """北门食堂 and B 楼的大堂 are each one place. 我在大堂 302 怎么走 names two."""
    gap, is_apart = plain[first.end : second.start], "" != first.role != second.role != ""
    if _LINK.fullmatch(gap):
        return not (is_apart and "no" in (first.role, second.role))
    if gap:
        if gap == "那个" and not is_apart:
            return _holds_places(plain, first)
        if first.role == "to" and _BESIDE.fullmatch(gap):
            return True
        return not (is_apart or gap.strip()) and _holds_places(plain, first)
    if not (is_apart and first.is_marked and second.is_marked):
        return True
    if plain.endswith(("在", "从"), 0, first.start):
        return bool(_ONWARD.match(plain, second.end))
    if _LED_TO.search(plain, 0, first.start) or _ONWARD.match(plain, second.end):
        return True
    is_a_number = plain[second.start : second.end].isascii()
    return bool(_WHERE.match(plain, second.end) or (_CLOSES.match(plain, second.end) and not is_a_number))


def _merged(first: Phrase, second: Phrase, others: Sequence[Phrase]) -> Phrase:
    """The role is that of the name, or of the longer piece. Of two names, the second's if it is free."""
    is_taken = any(it.role == second.role and not first.start <= it.start < second.end for it in others)
    if first.is_marked and second.is_marked:
        ranked = [first, second] if is_taken else [second, first]
    else:
        ranked = sorted((first, second), key=lambda it: (not it.is_marked, it.start - it.end))
    role = ranked[0].role or ranked[1].role
    start, end = min(first.start, second.start), max(first.end, second.end)
    return Phrase(role, start, end, first.is_marked or second.is_marked)


def _runs_into(plain: str, first: Phrase, second: Phrase) -> bool:
    if second.role in ("", first.role) and _LINK.fullmatch(plain[first.end : second.start]):
        return True
    return second.start < first.end or (
        second.start == first.end
        and (first.role in ("", second.role) or not (first.is_marked and second.is_marked))
    )


def _widened(plain: str, piece: Phrase, pieces: Sequence[Phrase], fits: Fits, talk: frozenset[int]) -> Phrase:
    """Only another name stops it: the reader may have cut one unknown word into several pieces."""
    if plain.endswith(("从", "到", "去"), 0, piece.start) and _ENDS_A_NAME.match(plain, piece.end):
        return piece  # as most are: nothing of the name lies beyond these words
    floor = max((it.end for it in pieces if it.is_marked and it.end <= piece.start), default=0)
    ceiling = min((it.start for it in pieces if it.is_marked and it.start >= piece.end), default=len(plain))
    # In 我在钟楼 快递站 the second name, which is short or misspelled, is no part of the first.
    goal = next((it for it in pieces if it.role == "to" and plain[piece.end : it.start] == " "), None)
    if goal and piece.role == "from" and piece.is_marked and not fits(plain[piece.start : goal.end]):
        ceiling = piece.end
    start, end = phrase_start(plain, piece.start, floor), phrase_end(plain, piece.end, ceiling)
    # 医务室包扎 has the shape of 图书馆星巴克, and only the reader knows an errand from a shop.
    if talk.issuperset(range(piece.end, end)) and words.is_only_coined(plain[piece.end : end]):
        end = piece.end
    # What follows 去 is no part of a start: 想去看病 实验楼出发.
    if piece.role == "from" and plain.endswith("去", 0, start) and plain.endswith(" ", 0, piece.start):
        start = piece.start if talk.issuperset(range(start, piece.start - 1)) else start
    # A qualifier that has a word of the sentence in it, as 问渠 has, is known only by the campus's names.
    for first in range(max(floor, piece.start - LONGEST_WORD), min(start, piece.start - 1)):
        lead = plain[first : piece.start]
        if not (set(lead) & set(",从到去在") or is_talk(lead)) and fits(plain[first:end]):
            start = first
            break
    end = _owned_end(plain[:ceiling], end) if piece.role == "to" else end
    tail = _TAIL.match(plain, piece.end, ceiling)
    if tail and tail.end() > end and fits(plain[start : tail.end()]):
        end = tail.end()
    return Phrase(piece.role, start, end, piece.is_marked)


def _owned_end(plain: str, end: int) -> int:
    link = _OWNS.match(plain, end)
    if not link or starts_with_talk(plain, link.end()):
        return end
    last = link.end() + len(words.name_at(plain, link.end()))
    return last if last > link.end() and (_CLOSES.match(plain, last) or _WHERE.match(plain, last)) else end


def _worded(text: str, plain: str, phrase: Phrase, piece: Phrase, talk: frozenset[int]) -> Phrase:
    if plain.endswith(OPENING, 0, phrase.start) and _CLOSING.search(plain, phrase.start, phrase.end):
        phrase = replace(phrase, start=phrase.start - 1)
    again = _FALSE_START.match(plain, phrase.start, phrase.end)
    named = _POINTER.split(text[again.end() if again else phrase.start : phrase.end])
    said = " ".join(dict.fromkeys(named)).strip()
    said = quoted[1] if (quoted := _QUOTED.fullmatch(said)) else said
    if "位" not in said and any(phrase.start <= start < phrase.end for start, _ in bays_in(plain)):
        said += "车位"
    if (phrase.start, phrase.end) == (piece.start, piece.end):
        return Phrase(phrase.role, phrase.start, phrase.end, phrase.is_marked, said)
    added = [plain[phrase.start : piece.start].strip(" ,"), plain[piece.end : phrase.end].strip()]
    is_like_a_name = any(
        words.ends_like_a_name(each) or words.name_at(each, 0) == each for each in added if each
    )
    is_read_as_talk = talk.issuperset((*range(phrase.start, piece.start), *range(piece.end, phrase.end)))
    may_be_talk = any(added) and (is_read_as_talk or not (is_like_a_name or "的" in added[1]))
    shorter = text[piece.start : piece.end] if piece.is_marked and may_be_talk else ""
    return Phrase(phrase.role, phrase.start, phrase.end, phrase.is_marked, said, shorter)


def _with_addresses(plain: str, phrases: list[Phrase]) -> list[Phrase]:
    """Joins a room and its building or floor when they are said apart: 201，在 B 楼."""
    kept: list[Phrase] = []
    for phrase in phrases:
        has_a_start = any(it.role == "from" and it.words != kept[-1].words for it in kept)
        is_left = plain.endswith("从", 0, phrase.start)
        if phrase.role == "from" and has_a_start and kept[-1].role == "to" and not is_left:
            phrase = replace(phrase, role="")
        last = next((it for it in reversed(kept) if it.role == phrase.role or not phrase.role), None)
        if last and last.role and _is_address(plain, last, phrase):
            outer, inner = sorted((last, phrase), key=lambda it: words.depth(folded(it.words)))
            said = inner.words if outer.words in inner.words else f"{outer.words} {inner.words}"
            kept[kept.index(last)] = replace(last, words=said, shorter="", is_marked=True)
        else:
            kept.append(phrase)
    return kept


def _is_address(plain: str, first: Phrase, second: Phrase) -> bool:
    depths = [words.depth(folded(it.words)) for it in (first, second)]
    if second.role == "from" and depths[0] > depths[1] and words.IN_THERE.match(plain, second.end):
        return False  # in 我在南门，图书馆哪里能打印 the building is not the gate's
    if second.role:
        is_numbered = (
            any(_ROOM_NUMBER.match(folded(it.words)) for it in (first, second)) or words.FLOOR in depths
        )
        is_one = _LIES_IN.fullmatch(plain, first.end, second.start) or (
            is_numbered and not _MOVES.search(plain, first.end, second.start)
        )
        # An area in front is for `qualifier_start` to judge: 我住东区，体育馆在哪.
        return bool(is_one) and depths[0] not in (depths[1], words.AREA)
    is_said_of_it = _LIES_IN.fullmatch(plain, first.end, second.start) and _ENDS_CLAUSE.match(
        plain, second.end
    )
    return bool(is_said_of_it) and depths[0] > depths[1]


def _holds_places(plain: str, phrase: Phrase) -> bool:
    return words.depth(plain[phrase.start : phrase.end]) < words.ROOM
