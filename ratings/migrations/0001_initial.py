import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingState",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating_state",
                        serialize=False,
                        to="league.league",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("rated_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="RatingStep",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="step",
                        serialize=False,
                        to="league.result",
                    ),
                ),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                ("spread_before", models.FloatField()),
                ("spread_after", models.FloatField()),
                ("played", models.PositiveIntegerField()),
                (
                    "season",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonRatings",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="ratings",
                        serialize=False,
                        to="league.season",
                    ),
                ),
                ("rated_at", models.DateTimeField()),
                ("checkpoint", models.BinaryField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
            ],
        ),
    ]
