from typing import Any

from django.db import migrations, models


def take_past_decisions_as_announced(apps: Any, schema_editor: Any) -> None:
    """Nothing says which of them were mailed, and nobody wants them all again."""
    apps.get_model("travel", "Approval").objects.update(announced_at=models.F("decided_at"))


class Migration(migrations.Migration):
    dependencies = [("travel", "0001_initial")]

    operations = [
        migrations.AddField(
            "approval",
            "announced_at",
            models.DateTimeField(blank=True, null=True, verbose_name="结果通知时间"),
        ),
        migrations.AddField(
            "approval",
            "resend_after",
            models.DateTimeField(blank=True, null=True, verbose_name="下次补发时间"),
        ),
        migrations.RunPython(take_past_decisions_as_announced, migrations.RunPython.noop),
    ]
