"""The only module that knows django-mptt. The tree is defined by `parent`; mptt's columns derive from it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection, models
from mptt.models import MPTTModel

COLUMNS = ("tree_id", "lft", "rght", "depth")
Position = tuple[int, int, int, int]
_UNPLACED: Position = (0, 0, 0, 0)
# Stands in for the keys of unsaved nodes, which will be larger than any stored one.
_BEYOND_KEYS = 2**63


class TreeNode(MPTTModel):
    """Writers must hold the edit lock: concurrent inserts corrupt django-mptt even inside transactions."""

    class Meta:
        abstract = True

    class MPTTMeta:
        level_attr = "depth"

    def save(self, *args: Any, **kwargs: Any) -> None:
        # django-mptt trusts the positions that this node and its parent had when they were loaded,
        # which was before the lock was taken.
        nodes = type(self)._base_manager
        stored = nodes.filter(pk=self.pk).values("parent_id", *COLUMNS).first() if self.pk else None
        for column in COLUMNS:
            setattr(self, column, stored[column] if stored else None)
        self._mptt_cached_fields["parent"] = stored["parent_id"] if stored else self.parent_id
        if self.parent_id:
            self.parent = nodes.get(pk=self.parent_id)
        super().save(*args, **kwargs)


def leave_unplaced(node: TreeNode, depth: int) -> None:
    """Fills the tree's columns for a bulk write, which `renumber` must follow."""
    node.tree_id, node.lft, node.rght, node.depth = 0, 0, 0, depth


def make_room(model: type[models.Model], nodes: Sequence[TreeNode]) -> None:
    """Places nodes that are about to be inserted, so that their rows are written only once."""
    parents, stored = _stored(model)
    keys = {id(node): node.pk or _BEYOND_KEYS + index for index, node in enumerate(nodes)}
    for node in nodes:
        parents[keys[id(node)]] = keys.get(id(node.parent), node.parent and node.parent.pk)
    wanted = _positions(parents, stored)
    for node in nodes:
        # One without a stored parent has no position, and its insert will say so.
        node.tree_id, node.lft, node.rght, node.depth = wanted.pop(keys[id(node)], _UNPLACED)
    _move(model, _differing(wanted, stored))


def misplaced(model: type[models.Model]) -> dict[int, Position]:
    """The right position of each node whose columns disagree with `parent`."""
    parents, stored = _stored(model)
    return _differing(_positions(parents, stored), stored)


def renumber(model: type[models.Model]) -> None:
    """Rebuilds the tree's columns from `parent`, writing only the rows that change."""
    _move(model, misplaced(model))


def _stored(model: type[models.Model]) -> tuple[dict[int, int | None], dict[int, Position]]:
    rows = model._base_manager.values_list("pk", "parent_id", *COLUMNS).order_by()
    return {row[0]: row[1] for row in rows}, {row[0]: row[2:] for row in rows}


def _differing(wanted: dict[int, Position], stored: dict[int, Position]) -> dict[int, Position]:
    return {pk: position for pk, position in wanted.items() if stored[pk] != position}


def _positions(parents: dict[int, int | None], stored: dict[int, Position]) -> dict[int, Position]:
    def order(node: int) -> tuple[bool, int, int, int]:
        """Siblings keep their order, so a sound tree is found sound; unplaced ones come last."""
        tree_id, left, _, _ = stored.get(node, _UNPLACED)
        return not left, tree_id, left, node

    children: dict[int | None, list[int]] = defaultdict(list)
    for node in sorted(parents, key=order):
        children[parents[node]].append(node)
    wanted: dict[int, Position] = {}
    tree_id = 0
    for root in children[None]:
        tree_id = max(tree_id + 1, stored.get(root, _UNPLACED)[0])
        _place(root, children, wanted, tree_id, 1, 0)
    return wanted


def _place(
    node: int,
    children: dict[int | None, list[int]],
    wanted: dict[int, Position],
    tree_id: int,
    left: int,
    depth: int,
) -> int:
    """Adds a subtree to `wanted`, and returns where it ends."""
    right = left + 1
    for child in children.get(node, ()):
        right = _place(child, children, wanted, tree_id, right, depth + 1) + 1
    wanted[node] = (tree_id, left, right, depth)
    return right


def _move(model: type[models.Model], positions: dict[int, Position]) -> None:
    if not positions:
        return
    table = connection.ops.quote_name(model._meta.db_table)
    rows = [(*position, pk) for pk, position in positions.items()]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # where each of many statements would be planned anew
            assignments = ", ".join(f"{column} = moved.{column}" for column in COLUMNS)
            arrays = ", ".join(["%s::bigint[]"] * len(rows[0]))
            cursor.execute(
                f"UPDATE {table} SET {assignments} FROM unnest({arrays}) AS moved ({', '.join(COLUMNS)}, pk)"
                " WHERE id = moved.pk",
                list(map(list, zip(*rows, strict=True))),
            )
        else:
            assignments = ", ".join(f"{column} = %s" for column in COLUMNS)
            cursor.executemany(f"UPDATE {table} SET {assignments} WHERE id = %s", rows)
