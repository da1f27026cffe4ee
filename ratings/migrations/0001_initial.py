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
            name="StoredOutlook",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="league.league",
                    ),
                ),
                ("rated_at", models.DateTimeField()),
                ("packed", models.BinaryField()),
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
                ("snapshot_at", models.DateTimeField()),
                ("patch", models.BinaryField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonSnapshot",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="league.season",
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(choices=[("backtest", "Backtest"), ("tuning", "Tuning")], max_length=10),
                ),
                ("options", models.JSONField(default=dict)),
                ("changed_at", models.DateTimeField()),
                ("heard_at", models.DateTimeField()),
                ("progress", models.FloatField(default=0)),
                ("findings", models.JSONField(null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "studies",
            },
        ),
    ]
