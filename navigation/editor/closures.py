"""Closing a path now or later, and what the plan shows of closures."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from navigation.editor.outcome import Outcome, path_title
from navigation.editor.paths import between_ends_of
from navigation.models import Closure, Path
from spaces.history.describing import moment

# A clerk who types the present time takes a while to press the button.
STILL_NOW = timedelta(hours=1)


def in_force() -> QuerySet[Closure]:
    now = timezone.now()
    return Closure.objects.exclude(starts__gt=now).exclude(ends__lte=now)


def planned() -> dict[frozenset[int | None], list[dict[str, Any]]]:
    """The closures that have not begun, by their ends, the soonest first."""
    found = defaultdict(list)
    for closure in Closure.objects.filter(starts__gt=timezone.now()).order_by("starts", "pk"):
        text = f"{_period(closure)} {closure.reason}".strip()
        found[frozenset((closure.from_poi_id, closure.to_poi_id))].append({"pk": closure.pk, "text": text})
    return dict(found)


def _period(closure: Closure) -> str:
    starts = moment(closure.starts) if closure.starts else "现在"
    return f"{starts} 至 {moment(closure.ends)}" if closure.ends else f"{starts} 起"


def close_path(path: Path, reason: str, ends: datetime | None, starts: datetime | None = None) -> Outcome:
    now = timezone.now().replace(microsecond=0)
    if starts and starts < now - STILL_NOW:
        raise ValidationError("开始时间已经过去，请核对日期。要立即封闭，请把它留空。")
    starts = max(starts or now, now)
    if starts == now and in_force().filter(between_ends_of(path)).exists():
        raise ValidationError("这条通道已经封闭了。")
    if ends and ends <= starts:
        raise ValidationError(f"恢复通行的时间须晚于{'现在' if starts == now else '开始时间'}。")
    closure = Closure(from_poi=path.from_poi, to_poi=path.to_poi, starts=starts, ends=ends, reason=reason)
    closure.clean()
    closure.save()
    if starts == now:
        return Outcome(f"封闭{path_title(path)}")
    return Outcome(f"预定封闭{path_title(path)}（{_period(closure)}）", "在这之前照常通行。")


def reopen_path(path: Path) -> str:
    closures = list(in_force().filter(between_ends_of(path)))
    if not closures:
        raise ValidationError("这条通道现在没有封闭。")
    for closure in closures:
        closure.end_now()
        closure.save()
    return f"解除{path_title(path)}的封闭"


def cancel_closure(closure: Closure) -> str:
    if not closure.starts or closure.starts <= timezone.now():
        raise ValidationError("这条封闭已经开始了。要提前恢复通行，请解除封闭。")
    summary = f"取消预定的封闭“{Closure.titles([closure])[0]}”（{_period(closure)}）"
    closure.delete()
    return summary
