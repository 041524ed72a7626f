"""Roads, buildings, fences and ponds thrown on top of one another."""

import random

import pytest

from navigation.models import Path
from tests.navigation.importers.graph.test_campus import is_unchanged
from tests.navigation.importers.plans import Plan, box


def scribble(seed):
    dice, plan = random.Random(seed), Plan()
    grid = dice.choice([1, 5, 10])

    def somewhere():
        return dice.randrange(0, 150, grid), dice.randrange(0, 150, grid)

    def block(x, y):
        return box(x, y, x + dice.randrange(10, 40, grid), y + dice.randrange(10, 40, grid))

    junctions = [somewhere() for _ in range(8)]
    for number in range(dice.randint(3, 12)):
        plan.way(block(*somewhere()), building="yes", name=f"{number + 1} 号楼")
    for _ in range(dice.randint(3, 7)):
        plan.way(dice.choices(junctions, k=dice.randint(2, 5)), highway="footway")
    for _ in range(dice.randint(0, 3)):
        plan.way([somewhere() for _ in range(dice.randint(2, 4))], barrier="fence")
    plan.way(
        block(*somewhere()), **dice.choice([{"natural": "water"}, {"highway": "pedestrian", "area": "yes"}])
    )
    return plan


@pytest.mark.parametrize("seed", range(30))
def test_no_unmarked_path_crosses_a_wall_and_a_second_import_changes_nothing(load_map, crossings, seed):
    plan = scribble(seed)
    load_map(plan)
    assert is_unchanged(load_map(plan))
    Path.objects.exclude(inferred="").delete()
    assert crossings(plan) == []
