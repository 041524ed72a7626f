"""Fills the corpus's blanks with made-up values and marks the result, just as a user's message is marked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from assistant.language.corpus import LABELS, SKILL_OF, Example, Piece
from assistant.language.marking import mark
from assistant.language.spans import Kind, Span, tokens_of
from spaces.translation import Language

TODAY = date(2030, 3, 6)
_BLANKS, _MADE_UP = LABELS["blanks"], LABELS["made_up"]
_EVERYDAY_NAME = re.compile("|".join(sorted(_MADE_UP["everyday_names"], key=len, reverse=True)))
_VENUE = re.compile("|".join(_BLANKS["venue"]))
_PUNCTUATION = re.compile("[，。！？,!? ]")

# How often a sentence is changed in each way.
UNKNOWN_NAME, QUALIFIED_NAME, VENUE_AS_PLACE, UNKNOWN_CITY = 0.1, 0.06, 0.04, 0.06
SHOP_AFTER_NAME, NAMED_FOR_A_DEED, VAGUE_DAY = 0.03, 0.05, 0.12
SWAPPED_WORDS, OPENING, CLOSING, UNPUNCTUATED = 0.3, 0.08, 0.08, 0.25
JOINED = 0.3
JOINABLE_INTENTS = ("navigate", "apply_for_trip", "plan_outing")
# The meaning of these roles and flags depends on all else that the sentence says.
SAID_ALONE = {"meal_only", "no_meal", "no_play", "no", "via", "wrong", "another", "previous"}
SAME_SUBJECT = {
    "need": "to",
    "from_here": "from",
    "from_there": "from",
    "scene": "party",
    "steps_ok": "step_free",
}
SWAPPABLE_ROLES = ("purpose", "want", "avoid")


@dataclass(frozen=True, slots=True)
class Sample:
    example: Example
    text: str
    spans: list[Span]
    tokens: list[str]
    roles: list[str]


def samples_of(examples: Sequence[Example], random: Random, *, is_varied: bool = True) -> Iterator[Sample]:
    """One for each example. A varied one also gets other words in its roles, fillers and less punctuation."""
    stock = defaultdict(list)
    for example in examples:
        for piece in _swappable(example):
            stock[piece.role].append(piece)
    alike = defaultdict(list)
    for example in examples:
        alike[example.intent].append(example)
    for example in examples:
        if is_varied and example.intent in JOINABLE_INTENTS and random.random() < JOINED:
            example = joined(example, random.choices(alike[example.intent], k=4), random, "，")
        pieces = _varied(example, stock, random) if is_varied else list(example.pieces)
        yield _filled(example, pieces, random)


def joined(example: Example, others: list[Example], random: Random, comma: str) -> Example:
    """With another sentence that speaks of other things: 周六带孩子玩 and 人均一百."""
    for other in others:
        states = tuple(state for state in example.states if state in other.states)
        subjects, more = _subjects(example), _subjects(other)
        if states and subjects and more and not subjects & more and not (subjects | more) & SAID_ALONE:
            first, second = random.sample([example.pieces, other.pieces], 2)
            pieces = (*first, Piece(comma), *second)
            return replace(example, states=states, pieces=pieces, flags=example.flags + other.flags)
    return example


def _subjects(example: Example) -> set[str]:
    names = {*(piece.role for piece in example.pieces), *(flag.partition(":")[0] for flag in example.flags)}
    return {SAME_SUBJECT.get(name, name) for name in names if name}


def _swappable(example: Example) -> list[Piece]:
    """Words that fill a role by themselves, and on which no flag rests."""
    roles = [piece.role for piece in example.pieces]
    return [
        piece
        for piece in example.pieces
        if piece.role in SWAPPABLE_ROLES and roles.count(piece.role) == 1
        if not (piece.is_blank or example.flags)
    ]


def _varied(example: Example, stock: dict[str, list[Piece]], random: Random) -> list[Piece]:
    swapped = _swappable(example) if random.random() < SWAPPED_WORDS else []
    pieces = [random.choice(stock[piece.role]) if piece in swapped else piece for piece in example.pieces]
    if random.random() < UNPUNCTUATED:
        gap = random.choice(("", "", " "))
        pieces = [replace(piece, text=_PUNCTUATION.sub(gap, piece.text)) for piece in pieces]
    if random.random() < OPENING:
        is_a_request = SKILL_OF[example.intent] != "common"
        pieces.insert(0, Piece(random.choice(_MADE_UP["openings"] + _MADE_UP["greetings"] * is_a_request)))
    if random.random() < CLOSING:
        pieces.append(Piece(random.choice(_MADE_UP["closings"])))
    return pieces


def _filled(example: Example, pieces: list[Piece], random: Random) -> Sample:
    text, roles, names = "", [], []
    skill = SKILL_OF[example.intent]
    for piece in pieces:
        unknown, known = _value(piece.text, skill, random) if piece.is_blank else (piece.text, "")
        text += unknown + known
        roles += [piece.role] * len(unknown + known)
        if known:
            names.append(Span(Kind.PLACE, len(text) - len(known), len(text), True))
        if known and piece.text == "place" and piece.role and random.random() < SHOP_AFTER_NAME:
            shop = random.choice(_MADE_UP["shops"])
            text, roles = text + shop, roles + [piece.role] * len(shop)
    names += [Span(Kind.VENUE, *found.span(), found[0]) for found in _VENUE.finditer(text)]
    # One campus has a place called 食堂 or 电梯, and the next has none.
    names += [
        Span(Kind.PLACE, *found.span(), True)
        for found in _EVERYDAY_NAME.finditer(text)
        if random.random() < 0.5
    ]
    return marked(example, text, roles, names, "zh")


def marked(example: Example, text: str, roles: list[str], names: list[Span], language: Language) -> Sample:
    """`roles` has one for each character."""
    spans = mark(text, TODAY, names, language)
    tokens = tokens_of(text, spans, language)
    own_roles = [next(filter(None, roles[token.start : token.end]), "") for token in tokens]
    return Sample(example, text, spans, [token.text for token in tokens], own_roles)


def _value(blank: str, skill: str, random: Random) -> tuple[str, str]:
    """Words that are left to the marking pass, then a name that the campus knows."""
    usual, chance = random.choice(_BLANKS[blank]), random.random()
    coined = "".join(random.choices(_MADE_UP["name_characters"], k=random.choice((2, 2, 2, 3))))
    # 周末 is marked as a range. For a trip a range gives both ends, so there it is no stand-in for a day.
    if blank == "date" and skill in ("outing", "navigation") and chance < VAGUE_DAY:
        return random.choice(_MADE_UP["vague_days"]), ""
    if blank == "city" and chance < UNKNOWN_CITY:
        return random.choice([coined, *_MADE_UP["no_cities"]]), ""
    if blank in ("place", "building") and chance < UNKNOWN_NAME:
        return coined + random.choice(_MADE_UP["name_endings"]), ""
    if blank == "place" and chance < UNKNOWN_NAME + NAMED_FOR_A_DEED:
        return _named_for_a_deed(random), ""
    if blank in ("place", "building") and chance > 1 - QUALIFIED_NAME:
        return coined + random.choice(("", "", "", "苑", "园", "学院", "校区")), usual
    if blank == "place" and chance > 1 - QUALIFIED_NAME - VENUE_AS_PLACE:
        return random.choice(_BLANKS["venue"]), ""
    return ("", usual) if blank in ("place", "building", "room", "floor") else (usual, "")


def _named_for_a_deed(random: Random) -> str:
    """Such as 证件办理中心, in which only the ending tells the name from a request."""
    subject = random.choice(_MADE_UP["room_subjects"]) if random.random() < 0.7 else ""
    deed = random.choice(_MADE_UP["room_deeds"]) if not subject or random.random() < 0.8 else ""
    return subject + deed + random.choice(_MADE_UP["room_endings"])
