import json
from importlib.resources import as_file, files
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from assistant.evaluation.dialogues import Dialogue, parse_dialogue
from assistant.evaluation.report import as_text
from assistant.evaluation.runner import PlayedTurn, play
from assistant.evaluation.scoring import score
from assistant.evaluation.scripts import read_lines
from assistant.rehearsal import private_database
from navigation.models import Poi

DEMO_FILE = "dialogues.jsonl"


class Command(BaseCommand):
    help = "Plays dialogues with expected outcomes; prints accuracy, latency and tokens. It stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            help="by default the demo's dialogues; `-` reads standard input",
        )
        parser.add_argument("-k", dest="runs", metavar="N", type=int, default=1, help="play each N times")
        parser.add_argument("--mode", choices=("rules", "auto", "llm"), help="by default LLM_MODE")
        parser.add_argument("--json", dest="as_json", action="store_true", help="print the figures as JSON")
        parser.add_argument(
            "--no-warm-up",
            dest="warm_up",
            action="store_false",
            help="skip the untimed first pass; the times then include what is built at first use",
        )

    def handle(
        self, *args: Any, file: str | None, runs: int, mode: str | None, as_json: bool, **options: Any
    ) -> None:
        if runs < 1:
            raise CommandError("-k must be at least 1.")
        mode = _usable_mode(mode)
        dialogues = _demo_dialogues() if file is None else read_lines(file, parse_dialogue)
        if not dialogues:
            raise CommandError(f"{file} holds no dialogue.")
        with private_database():
            turns = self._play(dialogues, runs, mode, options["warm_up"])
        result = {
            "file": file or f"fixtures/{DEMO_FILE}",
            "mode": mode,
            "model_name": None if mode == "rules" else settings.LLM_MODEL,
            "runs": runs,
            **score(turns),
        }
        self.stdout.write(json.dumps(result, ensure_ascii=False) if as_json else as_text(result))

    def _play(self, dialogues: dict[int, Dialogue], runs: int, mode: str, warm_up: bool) -> list[PlayedTurn]:
        turns: list[PlayedTurn] = []
        total = runs * len(dialogues)
        for done, played in enumerate(play(dialogues, runs, mode, warm_up), start=1):
            turns += played
            if self.stderr.isatty():
                ending = "\n" if done == total else "\r"
                self.stderr.write(f"Played {done} of {total}", style_func=str, ending=ending)
        return turns


def _usable_mode(asked: str | None) -> str:
    mode = asked or settings.LLM_MODE
    missing = [name for name in ("LLM_BASE_URL", "LLM_MODEL") if not getattr(settings, name)]
    if mode == "rules" or not missing:
        return mode
    # With nothing set, `auto` is only the default: nobody asked for a model.
    if not asked and mode == "auto" and not (settings.LLM_BASE_URL or settings.LLM_MODEL):
        return "rules"
    raise CommandError(f"Mode {mode} needs a model: set {' and '.join(missing)}, or use --mode rules.")


def _demo_dialogues() -> dict[int, Dialogue]:
    with as_file(files("fixtures") / DEMO_FILE) as path:
        dialogues = read_lines(str(path), parse_dialogue)
    needed = {poi_id for dialogue in dialogues.values() for poi_id in dialogue.poi_ids()}
    if missing := needed - set(Poi.objects.filter(poi_id__in=needed).values_list("poi_id", flat=True)):
        raise CommandError(
            f"The built-in dialogues are for the demo campus, and this one has no POI {min(missing)}. "
            "Give a FILE for your campus, or run migrate and load_demo on a database of their own."
        )
    return dialogues
