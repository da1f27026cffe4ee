from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="event",
            name="league_even_league__e117f5_idx",
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["league", "date", "start_time"], name="league_even_league__ddf6b7_idx"
            ),
        ),
    ]
