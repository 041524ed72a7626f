"""What the user said for a place goes whole to the resolver: 丹枫 1 号楼 is never cut down to 1 号楼.

This holds whatever made the call: `widened` takes in a name's qualifiers before a reader sees it, and
`with_whole_phrases` checks the call after it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from assistant.skills.navigation.comma_phrases import Suggest, across_commas
from assistant.skills.navigation.reader import HERE, THERE
from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.phrase_edges import (
    LONGEST_WORD,
    MOTION,
    WORD,
    is_talk,
    phrase_end,
    phrase_start,
)
from assistant.skills.navigation.reader.sentence import Sentence
from assistant.skills.navigation.reader.unknown_words import is_no_place
from spaces.places import SpaceType
from spaces.resolver import Mention

PLACE_ARGUMENTS = ("origin", "destination", "right", "words", "place")
# Each costs a look-up, and a long message may have hundreds.
MOST_SLOTS = 8

_TAIL = re.compile(rf" ?\(?{WORD.pattern}")
_SLOT = re.compile(rf"(?:^|[{MOTION}在,问])(?:{words.FILLER})*+ ?(?=(?P<words>{WORD.pattern}))")
_LED_TO = re.compile(rf"(?:[{MOTION}]|导航|[我现]在|[起终]点[是为:]?|[改换][成为]) ?$")
_ASKED_ABOUT = re.compile(rf" ?(?:(?P<where>{words.WHERE}|呢)|(?P<onward>[到去]|出发)|{words.WAY_QUESTION})")
# The map cannot tell what is opposite or behind. 旁边的 and 附近的 ask for the nearest.
_BESIDE = re.compile(r"(?:对面|隔壁|[前后]面)的")
_CLOSES = re.compile(rf"$|,|{words.ERRAND}")
_WAY = re.compile(words.WAY_QUESTION)


def widened(text: str, mentions: Sequence[Mention], suggest: Suggest) -> list[Mention]:
    """Each name with its qualifiers, if the sentence or the campus shows that the whole means a place."""
    folded = Sentence.of(text).text
    whole = [*across_commas(folded, mentions[:MOST_SLOTS], suggest), *mentions[MOST_SLOTS:]]
    for index in range(len(whole) - 1, 0, -1):
        if _are_one(folded, whole[index - 1], whole[index]):
            whole[index - 1 : index + 1] = [Mention(whole[index - 1].start, whole[index].end, known=False)]
    for index, mention in enumerate(whole):
        floor = whole[index - 1].end if index else 0
        ceiling = whole[index + 1].start if index + 1 < len(whole) else len(text)
        start, end = phrase_start(folded, mention.start, floor), phrase_end(folded, mention.end, ceiling)
        if not (_is_led_to(folded, start) or _ASKED_ABOUT.match(folded, end)):
            start, end = mention.start, mention.end
        if index < MOST_SLOTS:
            # A qualifier that has a word of the sentence in it is known only by the campus's names.
            for first in range(max(floor, mention.start - LONGEST_WORD), min(start, mention.start - 1)):
                lead = folded[first : mention.start]
                if "," not in lead and not is_talk(lead) and suggest(text[first:end]):
                    start = first
                    break
            tail = _TAIL.match(folded, mention.end, ceiling)
            if tail and tail.end() > end and suggest(text[start : tail.end()]):
                end = tail.end()
        if (start, end) != (mention.start, mention.end):
            whole[index] = Mention(start, end, known=False)
    return sorted([*whole, *_short_forms(folded, whole, suggest)], key=lambda mention: mention.start)


def _short_forms(text: str, named: Sequence[Mention], suggest: Suggest) -> Iterator[Mention]:
    """The 学活 of 学活在哪 and 去学活. With no other sign of a walk, 去旅游 is not 旅游学院."""
    is_a_walk, taken = bool(named or _WAY.search(text)), list(named)
    for slot in islice(_SLOT.finditer(text), MOST_SLOTS):
        said, (start, end) = slot["words"], slot.span("words")
        if len(said) < 2 or is_no_place(said) or any(m.start < end and start < m.end for m in taken):
            continue
        asked = _ASKED_ABOUT.match(text, end)
        is_where = _is_led_to(text, start) or (is_a_walk and text.endswith("在", 0, start))
        if not (asked or is_where) or is_talk(said):
            continue
        places = suggest(said)
        is_short = any(place.type == SpaceType.BUILDING and said not in place.name for place in places)
        if is_short or (places and (is_a_walk or (asked and asked["where"]))):
            taken.append(Mention(start, end, known=False))
            yield taken[-1]


def _is_led_to(text: str, start: int) -> bool:
    return bool(_LED_TO.search(text, max(start - LONGEST_WORD, 0), start))


def with_whole_phrases(text: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a call, with each place as long as the user said it."""
    folded, whole = Sentence.of(text).text, dict(arguments)
    said = {
        name: arguments[name] for name in PLACE_ARGUMENTS if arguments.get(name, "") not in ("", HERE, THERE)
    }
    # A room and its building that were said apart (201，在 B 楼) arrive with a space between them.
    pieces = {name: [phrase] if phrase in text else phrase.split() for name, phrase in said.items()}
    every = [piece for own in pieces.values() for piece in own]
    phrases = {piece: _phrases(text, folded, piece, every) for piece in every}
    for name, own in pieces.items():
        # Each time that the text has a piece serves one argument: 从 1 号楼到枫叶 1 号楼.
        longer = [phrases[piece].pop(0) if phrases[piece] else piece for piece in own]
        if longer != own:
            whole[name] = " ".join(longer)
    return whole


def _phrases(text: str, folded: str, piece: str, others: Sequence[str]) -> list[str]:
    """The phrases that hold the piece. For a single argument, the piece by itself comes first."""
    taken = [
        found.span() for other in others if other != piece for found in re.finditer(re.escape(other), text)
    ]
    phrases = []
    for found in re.finditer(re.escape(piece), text):
        if any(start <= found.start() and found.end() <= end for start, end in taken):
            continue
        floor = max((end for _, end in taken if end <= found.start()), default=0)
        ceiling = min((start for start, _ in taken if start >= found.end()), default=len(text))
        phrases.append(
            text[phrase_start(folded, found.start(), floor) : phrase_end(folded, found.end(), ceiling)]
        )
    return sorted(phrases, key=lambda phrase: phrase != piece) if others.count(piece) == 1 else phrases


def _are_one(text: str, first: Mention, second: Mention) -> bool:
    """北门食堂 is one place. 我在大堂 302 怎么走 names two, and B 楼 B 楼 201 is a false start."""
    one, other = text[first.start : first.end], text[second.start : second.end]
    if _BESIDE.fullmatch(text, first.end, second.start):
        return True
    if first.end != second.start or other.startswith(one):
        return False
    if _CLOSES.match(text, second.end) and not other.isascii():
        return True
    asked = _ASKED_ABOUT.match(text, second.end)
    if text.endswith(("在", "从"), 0, first.start):
        return bool(asked and asked["onward"])
    if _is_led_to(text, first.start):
        return True
    return bool(asked and (asked["where"] or asked["onward"] or not other.isascii()))
