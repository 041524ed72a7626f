"""Times implementations in alternation, by CPU time, so that a busy machine slows them all alike."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

ROUNDS = 10


@dataclass(frozen=True)
class Contestant:
    answer: Callable[[Any], object]
    questions: Sequence[Any]
    """Each is asked once."""


def race(contestants: Mapping[str, Contestant]) -> dict[str, float]:
    """Prints and gives each one's mean milliseconds for a question."""
    spent = dict.fromkeys(contestants, 0.0)
    for turn in range(ROUNDS):
        for name, contestant in contestants.items():
            answer, questions = contestant.answer, contestant.questions[turn::ROUNDS]
            started = time.process_time()
            for question in questions:
                answer(question)
            spent[name] += time.process_time() - started
    means = {name: 1000 * spent[name] / len(each.questions) for name, each in contestants.items()}
    for name, mean in means.items():
        print(f"  {name:<52}{mean:10.3f} ms   n={len(contestants[name].questions)}")
    return means


def at_least(what: str, figure: float, target: float) -> None:
    print(f"{what}: {figure:.3g} (at least {target:g}): {'met' if figure >= target else 'MISSED'}")


def at_most(what: str, figure: float, target: float) -> None:
    print(f"{what}: {figure:.3g} (at most {target:g}): {'met' if figure <= target else 'MISSED'}")
