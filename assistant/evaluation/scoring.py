"""The figures of an evaluation, as the JSON that `evaluate --json` prints."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from math import ceil
from statistics import median
from typing import Any

from assistant.evaluation.runner import PlayedTurn

Groups = Iterable[list[PlayedTurn]]
# These ask the user or admit a miss, so a wrong one misleads nobody.
UNSURE_OUTCOMES = {"need_origin", "need_destination", "need_fields", "choose", "off_topic", "unavailable"}


def score(turns: list[PlayedTurn]) -> dict[str, Any]:
    given_to_model = [turn for turn in turns if turn.answered_by != "rules"]
    dialogues = _grouped(turns, lambda turn: (turn.line, turn.run))
    return {
        "turns": _share(turn.is_right for turn in turns),
        "dialogues": _wholly_right(dialogues),
        "confidently_wrong_dialogues": sum(map(_is_confidently_wrong, dialogues)),
        "turns_on_all_runs": _wholly_right(_grouped(turns, _place_in_file)),
        "dialogues_on_all_runs": _wholly_right(_grouped(turns, lambda turn: turn.line)),
        "latency_ms": _latency(turns),
        "rules_alone": _share(turn.is_right for turn in turns if turn.answered_by == "rules"),
        "model": _model(given_to_model) if given_to_model else None,
        "failures": _failures(turns),
    }


def _model(turns: list[PlayedTurn]) -> dict[str, Any]:
    """A turn that fell back to the rules counts against the model, even if their answer was right."""
    rescues = _grouped([turn for turn in turns if turn.rescue_reason], lambda turn: turn.rescue_reason)
    return {
        "turns": _share(map(_is_to_models_credit, turns)),
        "turns_on_all_runs": _share(
            all(map(_is_to_models_credit, runs)) for runs in _grouped(turns, _place_in_file)
        ),
        "wrong_answers": sum(turn.answered_by == "model" and not turn.is_right for turn in turns),
        "rescues": {
            group[0].rescue_reason: _share(turn.is_right for turn in group)
            for group in sorted(rescues, key=len, reverse=True)
        },
        "latency_ms": _latency(turns),
        "calls": sum(turn.model_calls for turn in turns),
        "prompt_tokens": sum(turn.prompt_tokens for turn in turns),
        "completion_tokens": sum(turn.completion_tokens for turn in turns),
    }


def _failures(turns: list[PlayedTurn]) -> list[dict[str, Any]]:
    """A turn that went wrong in the same way on several runs is listed once."""
    wrong = sorted((turn for turn in turns if not turn.is_right), key=_place_in_file)
    alike = _grouped(
        wrong, lambda turn: (_place_in_file(turn), turn.answered_by, turn.rescue_reason, *turn.differences)
    )
    return [
        {
            "line": first.line,
            "turn": first.number,
            "runs": [turn.run for turn in (first, *others)],
            "answered_by": first.answered_by,
            "rescue_reason": first.rescue_reason,
            "expected": first.expected,
            "differences": first.differences,
            "reply": first.reply,
        }
        for first, *others in alike
    ]


def _is_confidently_wrong(dialogue: list[PlayedTurn]) -> bool:
    """Only the first wrong turn counts, since the later messages answer a reply that was not given."""
    first = next((turn for turn in dialogue if not turn.is_right), None)
    return first is not None and first.outcome not in UNSURE_OUTCOMES


def _is_to_models_credit(turn: PlayedTurn) -> bool:
    return turn.is_right and turn.answered_by == "model"


def _place_in_file(turn: PlayedTurn) -> tuple[int, int]:
    return turn.line, turn.number


def _grouped(turns: list[PlayedTurn], key: Callable[[PlayedTurn], Hashable]) -> Groups:
    groups = defaultdict(list)
    for turn in turns:
        groups[key(turn)].append(turn)
    return groups.values()


def _wholly_right(groups: Groups) -> dict[str, Any]:
    return _share(all(turn.is_right for turn in group) for group in groups)


def _share(verdicts: Iterable[bool]) -> dict[str, Any]:
    listed = list(verdicts)
    right, total = sum(listed), len(listed)
    return {"right": right, "total": total, "share": round(right / total, 4) if total else None}


def _latency(turns: list[PlayedTurn]) -> dict[str, float]:
    times = sorted(turn.seconds * 1000 for turn in turns)
    return {"median": round(median(times), 1), "p95": round(times[ceil(0.95 * len(times)) - 1], 1)}
