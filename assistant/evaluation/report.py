"""The figures of an evaluation as text for a terminal."""

import re
from collections.abc import Iterator
from typing import Any

LABEL_WIDTH = 34
MAX_REPLY_SHOWN = 120
# The (url) of a Markdown link, [text](url).
_LINK_TARGET = re.compile(r"(?<=\])\([^)\s]*\)")


def as_text(result: dict[str, Any]) -> str:
    return "\n".join([*_overall(result), *_model(result), *_failures(result)])


def _overall(result: dict[str, Any]) -> Iterator[str]:
    runs = result["runs"]
    model = f", model {result['model_name']}" if result["model_name"] else ""
    yield f"{result['file']}: mode {result['mode']}{model}, k = {runs}"
    yield "\nWhat users would get"
    yield _row("Turns right", _share(result["turns"]))
    yield _row("Dialogues right", _share(result["dialogues"]))
    yield _row("Dialogues confidently wrong", result["confidently_wrong_dialogues"])
    yield _row("Turns right on all runs", _share(result["turns_on_all_runs"]))
    yield _row("Dialogues right on all runs", _share(result["dialogues_on_all_runs"]))
    yield _row("Latency of a turn", _latency(result["latency_ms"]))
    if result["model"] and result["rules_alone"]["total"]:
        yield _row("Turns right by the rules alone", _share(result["rules_alone"]))


def _model(result: dict[str, Any]) -> Iterator[str]:
    model = result["model"]
    if not model:
        yield _row("Model calls and tokens", "0")
        return
    yield "\nThe turns given to the model"
    yield _row("Right by the model itself", _share(model["turns"]))
    yield _row("Right by itself on all runs", _share(model["turns_on_all_runs"]))
    yield _row("Answered wrongly", model["wrong_answers"])
    yield _row("Failed, and finished by the rules", sum(each["total"] for each in model["rescues"].values()))
    for reason, rescued in model["rescues"].items():
        yield _row(f"  {reason}", f"{rescued['total']}, of which the rules got {rescued['right']} right")
    yield _row("Latency of a turn", _latency(model["latency_ms"]))
    yield _row("Model calls", f"{model['calls']:,}")
    yield _row("Tokens", f"{model['prompt_tokens']:,} prompt, {model['completion_tokens']:,} completion")


def _failures(result: dict[str, Any]) -> Iterator[str]:
    if result["failures"]:
        yield "\nFailures"
    for failure in result["failures"]:
        reason = failure["rescue_reason"]
        by = f"the rules, after {reason}" if reason else f"the {failure['answered_by']}"
        how_often = f"{len(failure['runs'])} of {result['runs']} runs"
        yield f"  Line {failure['line']}, turn {failure['turn']}: {failure['expected']['say']}"
        yield from (f"    {difference}" for difference in failure["differences"])
        yield f"    {how_often}, by {by}: {_shortened(failure['reply'])}"


def _row(label: str, value: object) -> str:
    return f"  {label:<{LABEL_WIDTH}} {value}"


def _share(share: dict[str, Any]) -> str:
    return f"{share['right']} of {share['total']} ({share['right'] / share['total']:.1%})"


def _latency(latency: dict[str, float]) -> str:
    return f"median {latency['median']:,} ms, p95 {latency['p95']:,} ms"


def _shortened(reply: str) -> str:
    text = " ".join(_LINK_TARGET.sub("", reply).split())
    return text if len(text) <= MAX_REPLY_SHOWN else f"{text[:MAX_REPLY_SHOWN]}…"
