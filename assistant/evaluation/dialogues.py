"""Dialogues with expected answers, and how a chat response differs from what was expected."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from assistant.evaluation.scripts import Script, script_of
from spaces.links import without_signatures

ENDS = ("from", "to")
_LISTS = ("options", "has", "lacks")
_TURN_FIELDS = ("say", "outcome", "skill", *ENDS, *_LISTS, "state", "note")
_DIALOGUE_FIELDS = ("role", "user", "now", "language", "turns", "note")


@dataclass(frozen=True)
class Dialogue:
    script: Script
    expected: list[dict[str, Any]]
    """The turns as the file has them."""

    def poi_ids(self) -> set[str]:
        ends = [turn.get(end) for turn in self.expected for end in ENDS]
        options = [option for turn in self.expected for option in turn.get("options", ())]
        return set(filter(None, ends + options))


def parse_dialogue(line: dict[str, Any]) -> Dialogue:
    """Raises ValueError."""
    _check_fields(line, _DIALOGUE_FIELDS)
    if not line["turns"]:
        raise ValueError('"turns" is empty')
    for number, turn in enumerate(line["turns"], start=1):
        try:
            _check_turn(turn)
        except ValueError as error:
            raise ValueError(f"turn {number}: {error}") from None
    return Dialogue(script_of(line, (turn["say"] for turn in line["turns"])), line["turns"])


def differences(expected: dict[str, Any], response: dict[str, Any]) -> list[str]:
    """Empty when the turn is right."""
    state, reply = response["state"], without_signatures(response["reply"])
    actual = {
        "skill": response["skill"],
        **{end: (state.get(end) or {}).get("map_poi_id") for end in ENDS},
        "options": [option.get("map_poi_id") for option in state.get("options", ())],
    }
    outcomes = _outcomes(expected)
    wrong_outcome = f"outcome: expected {' or '.join(outcomes)}, got {response['outcome']}"
    return [
        *([] if response["outcome"] in outcomes else [wrong_outcome]),
        *(
            f"{field}: expected {_shown(expected[field])}, got {_shown(value)}"
            for field, value in actual.items()
            if field in expected and expected[field] != value
        ),
        *_state_differences("state", expected.get("state", {}), state),
        *(f"expected 「{piece}」 in the reply" for piece in expected.get("has", ()) if piece not in reply),
        *(f"expected no 「{piece}」 in the reply" for piece in expected.get("lacks", ()) if piece in reply),
    ]


def _outcomes(turn: dict[str, Any]) -> list[str]:
    outcome = turn.get("outcome", "")
    return outcome if isinstance(outcome, list) else [outcome]


def _state_differences(path: str, expected: Any, actual: Any) -> Iterator[str]:
    """An object need only hold the expected fields, and a list may be in any order."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for field, value in expected.items():
            if field in actual:
                yield from _state_differences(f"{path}.{field}", value, actual[field])
            else:
                yield f"{path} has no {field}"
    elif _unordered(expected) != _unordered(actual):
        wanted, got = (json.dumps(value, ensure_ascii=False) for value in (expected, actual))
        yield f"{path}: expected {wanted}, got {got}"


def _unordered(value: Any) -> Any:
    return sorted(value, key=str) if isinstance(value, list) else value


def _shown(value: str | list[str] | None) -> str:
    if not value:
        return "none"
    return ", ".join(map(_shown, value)) if isinstance(value, list) else value


def _check_turn(turn: object) -> None:
    if not isinstance(turn, dict):
        raise ValueError('expected an object with "say" and "outcome"')
    _check_fields(turn, _TURN_FIELDS)
    if not _is_text(turn.get("say")):
        raise ValueError('"say" must be text, and not empty')
    if not (_outcomes(turn) and all(map(_is_text, _outcomes(turn)))):
        raise ValueError('"outcome" must be text, and not empty, or a list of such texts')
    if not isinstance(turn.get("state", {}), dict):
        raise ValueError('"state" must be an object')
    for field in ENDS:
        if turn.get(field) is not None and not _is_text(turn[field]):
            raise ValueError(f'"{field}" must be a POI id in quotes, or null')
    for field in _LISTS:
        items = turn.get(field, [])
        if not isinstance(items, list) or not all(map(_is_text, items)):
            raise ValueError(f'"{field}" must be a list of texts, none of them empty')


def _check_fields(given: dict[str, Any], known: tuple[str, ...]) -> None:
    # A misspelt expectation would never be checked, and the turn would count as right.
    if unknown := [field for field in given if field not in known]:
        raise ValueError(f'unknown field "{unknown[0]}"; the fields are {", ".join(known)}')


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
