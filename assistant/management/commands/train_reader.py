from importlib.util import find_spec
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from assistant.evaluation.frozen import frozen_scores, summary
from assistant.language import corpus, reader


class Command(BaseCommand):
    help = "Trains the sentence reader on the corpus, and prints its scores on the frozen test sets."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (find_spec("jax") and find_spec("optax")):
            raise CommandError("Training needs jax and optax. In a checkout, `make install` brings them.")
        from assistant.language.training.fitting import train

        try:
            examples = corpus.all_examples()
        except ValueError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Training on {len(examples):,} sentences")
        train(examples, report=self.stdout.write).save(reader.WEIGHTS)
        self.stdout.write(f"Wrote {reader.WEIGHTS}")
        for skill, result in frozen_scores():
            self.stdout.write(summary(skill, result))
