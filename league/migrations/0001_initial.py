import uuid

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.leagues


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(editable=False, max_length=200)),
                (
                    "slug",
                    models.SlugField(db_index=False, editable=False, max_length=80, verbose_name="address"),
                ),
                ("region", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Competitor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(editable=False, max_length=200)),
                (
                    "slug",
                    models.SlugField(db_index=False, editable=False, max_length=80, verbose_name="address"),
                ),
                ("name_start", models.CharField(editable=False, max_length=200)),
                ("name_end", models.CharField(editable=False, max_length=200)),
                ("number", models.CharField(blank=True, max_length=40, verbose_name="membership number")),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Still rated, but shown as “Anonymous” everywhere in public."
                    ),
                ),
                ("erased", models.BooleanField(default=False, editable=False)),
                (
                    "left",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Still listed"),
                            ("graduated", "Graduated"),
                            ("retired", "Retired"),
                            ("opted-out", "Asked not to be listed"),
                        ],
                        max_length=10,
                        verbose_name="left the list",
                    ),
                ),
                (
                    "left_on",
                    models.DateField(
                        blank=True,
                        help_text="Lists for earlier dates keep a graduate or retiree. Blank takes them off every list.",
                        null=True,
                    ),
                ),
            ],
            options={
                "ordering": ["key", "id"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "slug",
                    models.SlugField(db_index=False, editable=False, max_length=100, verbose_name="address"),
                ),
                ("date", models.DateField()),
                ("start_time", models.TimeField(blank=True, null=True)),
                (
                    "course",
                    models.CharField(blank=True, help_text="Blank means the event's name.", max_length=200),
                ),
                ("course_slug", models.SlugField(db_index=False, editable=False, max_length=100)),
                (
                    "metres",
                    models.FloatField(
                        blank=True, null=True, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                ("climb", models.BooleanField(default=False, verbose_name="uphill")),
                (
                    "weight",
                    models.FloatField(
                        default=1,
                        help_text="Multiplies K. An event of weight 0 is shown but not rated.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "cancelled",
                    models.BooleanField(
                        default=False, help_text="Its results are kept but count for nothing."
                    ),
                ),
            ],
            options={
                "ordering": [
                    models.OrderBy(models.F("date")),
                    models.OrderBy(models.F("start_time"), nulls_first=True),
                    models.OrderBy(models.F("id")),
                ],
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "slug",
                    models.SlugField(
                        max_length=60,
                        unique=True,
                        validators=[league.models.leagues.validate_league_slug],
                        verbose_name="address",
                    ),
                ),
                (
                    "sport",
                    models.CharField(
                        choices=league.models.leagues.sport_choices, default="hill-climb", max_length=20
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        default="#1f6f5c",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write the colour like #1f6f5c."
                            )
                        ],
                    ),
                ),
                (
                    "unit",
                    models.CharField(
                        choices=[("mi", "Miles"), ("km", "Kilometres")],
                        default="mi",
                        max_length=2,
                        verbose_name="distances in",
                    ),
                ),
                (
                    "date_format",
                    models.CharField(
                        choices=[
                            ("j M Y", "14 May 2025"),
                            ("M j, Y", "May 14, 2025"),
                            ("Y-m-d", "2025-05-14"),
                        ],
                        default="j M Y",
                        max_length=10,
                    ),
                ),
                ("logo_digest", models.CharField(blank=True, editable=False, max_length=64)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "home_club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="home_of",
                        to="league.club",
                    ),
                ),
                (
                    "organisers",
                    models.ManyToManyField(blank=True, related_name="leagues", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="ClubAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(db_index=True, editable=False, max_length=200)),
                ("slug", models.SlugField(blank=True, editable=False, max_length=80)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="league.club"
                    ),
                ),
            ],
            options={
                "verbose_name": "other spelling",
            },
        ),
        migrations.CreateModel(
            name="CompetitorAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(db_index=True, editable=False, max_length=200)),
                ("slug", models.SlugField(blank=True, editable=False, max_length=80)),
                ("number", models.CharField(blank=True, max_length=40, verbose_name="membership number")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="league.competitor",
                    ),
                ),
            ],
            options={
                "verbose_name": "other spelling",
            },
        ),
        migrations.CreateModel(
            name="DistinctClubs",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="distinct_as_first",
                        to="league.club",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="distinct_as_second",
                        to="league.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DistinctCompetitors",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="distinct_as_first",
                        to="league.competitor",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="distinct_as_second",
                        to="league.competitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "order",
                    models.PositiveIntegerField(default=0, help_text="Within the event, lowest first."),
                ),
                ("round", models.CharField(blank=True, max_length=200, verbose_name="round or competition")),
                ("name", models.CharField(blank=True, max_length=200)),
                ("elimination", models.BooleanField(default=False, verbose_name="out-round")),
                ("neutral", models.BooleanField(default=False, verbose_name="neutral ground")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "League match"),
                            ("world-cup", "World Cup finals"),
                            ("continental", "Continental finals"),
                            ("qualifier", "Qualifier"),
                            ("tournament", "Other tournament"),
                            ("friendly", "Friendly"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="league.event",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "id"],
            },
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="league.league",
                    ),
                ),
                ("png", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="league",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="events",
                to="league.league",
            ),
        ),
        migrations.AddField(
            model_name="competitor",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="competitors", to="league.league"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="clubs", to="league.league"
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("username", models.CharField(blank=True, max_length=150)),
                ("summary", models.TextField()),
                ("replay_from", models.DateField(blank=True, null=True)),
                ("undoable", models.BooleanField(default=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "steps",
                    models.JSONField(default=list, encoder=django.core.serializers.json.DjangoJSONEncoder),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.change",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-made_at", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("slug", models.SlugField(editable=False, max_length=60)),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Where everyone has one category, the first is for those with none stated.",
                    ),
                ),
                ("has_title", models.BooleanField(default=True, verbose_name="has a champion")),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="categories",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ["order", "id"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.PositiveIntegerField(
                        default=0, help_text="Team-mates share a number. The home side is 0."
                    ),
                ),
                ("team", models.CharField(blank=True, max_length=200)),
                ("position", models.CharField(blank=True, max_length=3)),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Finished"),
                            ("DNS", "Did not start"),
                            ("DNF", "Did not finish"),
                            ("DQ", "Disqualified"),
                        ],
                        max_length=3,
                    ),
                ),
                (
                    "seconds",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0.001)],
                        verbose_name="time",
                    ),
                ),
                (
                    "place",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="1 is best. Leave blank where times or scores give the order.",
                        null=True,
                    ),
                ),
                ("score", models.FloatField(blank=True, null=True)),
                (
                    "rated",
                    models.BooleanField(
                        default=True, help_text="Untick for a tandem, an e-bike or a second ride."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "no_club",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "The sheet has no clubs"),
                            ("blank", "Left blank on the sheet"),
                            ("unattached", "Unattached"),
                        ],
                        max_length=10,
                        verbose_name="without a club",
                    ),
                ),
                ("categories", models.CharField(blank=True, max_length=400)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="league.club",
                    ),
                ),
                (
                    "competitor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="results",
                        to="league.competitor",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="league.contest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedLayout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("signature", models.CharField(max_length=64)),
                ("columns", models.JSONField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="layouts",
                        to="league.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("slug", models.SlugField(max_length=80, verbose_name="address")),
                ("starts", models.DateField()),
                (
                    "ends",
                    models.DateField(help_text="The dates widen by themselves to cover the season's events."),
                ),
                ("closed_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("method", models.CharField(max_length=20, verbose_name="rating method")),
                ("rules", models.JSONField(blank=True, default=dict)),
                (
                    "min_events",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Completed this season, to be eligible for a title.",
                        verbose_name="events needed",
                    ),
                ),
                (
                    "planned_events",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="How many the season will have, if they are not all entered yet.",
                        null=True,
                    ),
                ),
                (
                    "inactive_months",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Where ratings carry over, anyone absent this long leaves the list. Blank keeps everyone.",
                        null=True,
                        verbose_name="inactive after (months)",
                    ),
                ),
                (
                    "public_top",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Blank lists everyone.",
                        null=True,
                        verbose_name="list only the top",
                    ),
                ),
                (
                    "novice_below",
                    models.FloatField(
                        blank=True,
                        help_text="Anyone rated below this is in the Novice category. Blank follows the sheets instead.",
                        null=True,
                    ),
                ),
                (
                    "points_scheme",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No points series"),
                            ("speed", "Percentage of the winner's speed"),
                            ("place", "Points by place"),
                        ],
                        max_length=10,
                        verbose_name="points series",
                    ),
                ),
                (
                    "points_table",
                    models.CharField(
                        default="25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1",
                        max_length=400,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[0-9]{1,6}( *, *[0-9]{1,6})*\\Z", "Write whole numbers with commas."
                            )
                        ],
                        verbose_name="points by place",
                    ),
                ),
                (
                    "points_best_of",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Only this many best scores count. Blank counts all.",
                        null=True,
                        verbose_name="scores that count",
                    ),
                ),
                (
                    "points_min_events",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="events needed for the points series"
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "ordering": ["starts", "id"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="events", to="league.season"
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("categories", models.CharField(blank=True, max_length=400)),
                (
                    "member",
                    models.BooleanField(blank=True, null=True, verbose_name="member of the home club"),
                ),
                (
                    "promoted",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="1 for the best promoted team.",
                        null=True,
                        verbose_name="promoted in place",
                    ),
                ),
                (
                    "relegated",
                    models.BooleanField(default=False, verbose_name="went down before this season"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="league.club",
                    ),
                ),
                (
                    "competitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="league.competitor",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "season entry",
                "verbose_name_plural": "season entries",
            },
        ),
        migrations.CreateModel(
            name="Champion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("order", models.PositiveSmallIntegerField()),
                ("place", models.PositiveIntegerField(default=1)),
                ("rating", models.FloatField(default=0)),
                ("events", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="honours",
                        to="league.club",
                    ),
                ),
                (
                    "competitor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="honours",
                        to="league.competitor",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="champions",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "place", "id"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("results", "Results"), ("members", "Membership list")],
                        default="results",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("draft", "Draft"), ("published", "Published")],
                        default="draft",
                        max_length=12,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("problems", models.PositiveIntegerField(default=0)),
                ("open_questions", models.PositiveIntegerField(default=0)),
                ("files_key", models.UUIDField(default=uuid.uuid4)),
                ("edition", models.PositiveIntegerField(default=0)),
                ("season", models.CharField(blank=True, max_length=60)),
                ("event", models.CharField(blank=True, max_length=200)),
                ("date", models.DateField(blank=True, null=True)),
                ("metres", models.FloatField(blank=True, null=True)),
                ("answers", models.JSONField(blank=True, default=dict)),
                ("columns", models.JSONField(blank=True, default=dict)),
                ("published_event", models.BigIntegerField(blank=True, null=True)),
                (
                    "change",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.change",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="league.league",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-made_at"],
            },
        ),
        migrations.CreateModel(
            name="UploadFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="league.upload"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "key"], name="league_comp_league__46c69d_idx"),
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "name_start"], name="league_comp_league__840ed1_idx"),
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "name_end"], name="league_comp_league__c56a1a_idx"),
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "left"], name="league_comp_league__052aba_idx"),
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "hidden"], name="league_comp_league__3682a8_idx"),
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["league", "number"], name="league_comp_league__acf6ea_idx"),
        ),
        migrations.AddConstraint(
            model_name="competitor",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_competitor_per_address"),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_club_per_address"),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(fields=("league", "key"), name="one_club_per_name"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("league", "revision"), name="one_change_per_revision"),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_category_per_address"),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_category_per_name"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("seconds__isnull", False)), fields=["contest", "seconds"], name="by_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("rated", True)),
                fields=("contest", "competitor"),
                name="rated_once_per_contest",
                violation_error_message="They already have a rated result in this contest.",
            ),
        ),
        migrations.AddConstraint(
            model_name="savedlayout",
            constraint=models.UniqueConstraint(fields=("league", "signature"), name="one_choice_per_layout"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_season_per_address"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_season_per_name"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["league", "date"], name="league_even_league__e117f5_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["season", "date"], name="league_even_season__dafb5c_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["league", "course_slug"], name="league_even_league__2fe5d6_idx"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_event_per_address"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("season", "competitor"), name="one_entry_per_season"),
        ),
    ]
