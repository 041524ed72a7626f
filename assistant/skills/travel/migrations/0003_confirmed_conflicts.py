from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("travel", "0002_approval_mail")]

    operations = [
        migrations.AddField(
            model_name="approval",
            name="confirmed_conflicts",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="申请人已确认的冲突"),
        ),
    ]
