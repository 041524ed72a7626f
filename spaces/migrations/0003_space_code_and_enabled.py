from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("spaces", "0002_changeset_is_from_map"),
    ]

    operations = [
        migrations.AddField(
            model_name="space",
            name="code",
            field=models.CharField(blank=True, max_length=200, verbose_name="教务编号"),
        ),
        migrations.AddField(
            model_name="space",
            name="enabled",
            field=models.BooleanField(default=True, verbose_name="是否启用"),
        ),
    ]
