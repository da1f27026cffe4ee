import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.state import StateApps

DERIVED = ("RatingState", "RatingStep", "SeasonRatings", "SeasonSnapshot", "StoredOutlook")


def forget_ratings(apps: StateApps, _schema_editor: object) -> None:
    for name in DERIVED:
        apps.get_model("ratings", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("league", "0001_initial"), ("ratings", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="LedgerPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.season",
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("packed", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="seasonratings", name="warnings", field=models.JSONField(default=list)
        ),
        migrations.RunPython(forget_ratings, forget_ratings),
    ]
