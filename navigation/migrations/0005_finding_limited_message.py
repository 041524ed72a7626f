from typing import Any

from django.db import migrations, models


def withhold_until_the_next_check(apps: Any, schema_editor: Any) -> None:
    """These kinds may name another building. The next run words the open ones again."""
    findings = apps.get_model("navigation", "Finding").objects.using(schema_editor.connection.alias)
    findings.filter(kind__in=["poi_elsewhere", "poi_shared"]).update(
        limited_message="有空间绑定的点位不对，请核对。"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("navigation", "0004_merge_twin_closures"),
    ]

    operations = [
        migrations.AddField(
            model_name="finding",
            name="limited_message",
            field=models.TextField(blank=True, verbose_name="给楼栋编辑的说明"),
        ),
        migrations.RunPython(withhold_until_the_next_check, migrations.RunPython.noop),
    ]
