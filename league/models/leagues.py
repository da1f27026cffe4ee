"""A league, its seasons and its categories."""

import datetime as dt
import re
from collections.abc import Iterable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from league.sports import SPORTS, Sport

# The site's own top-level addresses.
RESERVED_SLUGS = frozenset({"admin", "api", "health", "search", "setup", "static"})
MAX_CATEGORIES = 60


def validate_league_slug(slug: str) -> None:
    if slug.lower() in RESERVED_SLUGS:
        raise ValidationError(f"“{slug}” is one of the site's own addresses. Choose another.")


def sport_choices() -> list[tuple[str, str]]:
    return [(key, sport.label) for key, sport in SPORTS.items()]


class League(models.Model):
    class Unit(models.TextChoices):
        MILES = "mi", "Miles"
        KILOMETRES = "km", "Kilometres"

    class DateFormat(models.TextChoices):
        DAY_FIRST = "j M Y", "14 May 2025"
        MONTH_FIRST = "M j, Y", "May 14, 2025"
        ISO = "Y-m-d", "2025-05-14"

    name = models.CharField(max_length=120)
    slug = models.SlugField("address", max_length=60, unique=True, validators=[validate_league_slug])
    sport = models.CharField(max_length=20, choices=sport_choices, default="hill-climb")
    home_club = models.ForeignKey(
        "league.Club", null=True, blank=True, on_delete=models.RESTRICT, related_name="home_of"
    )
    colour = models.CharField(
        max_length=7,
        default="#1f6f5c",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write the colour like #1f6f5c.")],
    )
    unit = models.CharField("distances in", max_length=2, choices=Unit, default=Unit.MILES)
    date_format = models.CharField(max_length=10, choices=DateFormat, default=DateFormat.DAY_FIRST)
    logo_digest = models.CharField(max_length=64, blank=True, editable=False)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="leagues")
    # Raised by every recorded change. Ratings are current when they carry the same number.
    revision = models.PositiveIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/{self.slug}/"

    @property
    def preset(self) -> Sport:
        return SPORTS[self.sport]


class Logo(models.Model):
    """A PNG drawn afresh from the upload. It lives in the database so that one backup holds everything."""

    league = models.OneToOneField(League, primary_key=True, on_delete=models.CASCADE)
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"Logo of {self.league}"


class Season(models.Model):
    class Points(models.TextChoices):
        NONE = "", "No points series"
        SPEED = "speed", "Percentage of the winner's speed"
        PLACE = "place", "Points by place"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    slug = models.SlugField("address", max_length=80)
    starts = models.DateField()
    ends = models.DateField(help_text="The dates widen by themselves to cover the season's events.")
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    method = models.CharField("rating method", max_length=20)
    # Only the method's settings that differ from its defaults.
    rules = models.JSONField(default=dict, blank=True)
    min_events = models.PositiveSmallIntegerField(
        "events needed", default=0, help_text="Completed this season, to be eligible for a title."
    )
    planned_events = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many the season will have, if they are not all entered yet."
    )
    inactive_months = models.PositiveSmallIntegerField(
        "inactive after (months)",
        null=True,
        blank=True,
        help_text="Where ratings carry over, anyone absent this long leaves the list. Blank keeps everyone.",
    )
    public_top = models.PositiveIntegerField(
        "list only the top", null=True, blank=True, help_text="Blank lists everyone."
    )
    novice_below = models.FloatField(
        null=True,
        blank=True,
        help_text="Anyone rated below this is in the Novice category. Blank follows the sheets instead.",
    )

    points_scheme = models.CharField("points series", max_length=10, choices=Points, blank=True)
    points_table = models.CharField(
        "points by place",
        max_length=400,
        default="25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1",
        validators=[RegexValidator(r"\A[0-9]{1,6}( *, *[0-9]{1,6})*\Z", "Write whole numbers with commas.")],
    )
    points_best_of = models.PositiveSmallIntegerField(
        "scores that count",
        null=True,
        blank=True,
        help_text="Only this many best scores count. Blank counts all.",
    )
    points_min_events = models.PositiveSmallIntegerField("events needed for the points series", default=0)

    class Meta:
        ordering = ["starts", "id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "slug"], name="one_season_per_address"),
            models.UniqueConstraint(fields=["league", "name"], name="one_season_per_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    def covers(self, date: dt.date) -> bool:
        return self.starts <= date <= self.ends

    def clean(self) -> None:
        if self.starts and self.ends and self.ends < self.starts:
            raise ValidationError({"ends": "A season cannot end before it starts."})


def covering_season(seasons: Iterable[Season], date: dt.date) -> Season | None:
    """Where several cover the date, an open one before a closed one, and then the last to start."""
    covering = (season for season in seasons if season.covers(date))
    return max(covering, key=lambda season: (not season.closed, season.starts, season.pk), default=None)


def season_span(name: str, first: dt.date, last: dt.date) -> tuple[dt.date, dt.date]:
    """Wide enough for the season's later uploads to fall inside."""
    if name == str(first.year) == str(last.year):
        return dt.date(first.year, 1, 1), dt.date(first.year, 12, 31)
    two_years = re.fullmatch(r"([12][0-9]{3})\s*[-/–]\s*(?:[0-9]{2})?([0-9]{2})", name)
    if two_years and (int(two_years[1]) + 1) % 100 == int(two_years[2]):
        return first, max(last, dt.date(int(two_years[1]) + 1, 6, 30))
    return first, last


# What a new season inherits from the one before.
SEASON_SETTINGS = (
    "method",
    "rules",
    "min_events",
    "planned_events",
    "inactive_months",
    "public_top",
    "novice_below",
    "points_scheme",
    "points_table",
    "points_best_of",
    "points_min_events",
)


class Category(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="categories")
    name = models.CharField(max_length=40)
    # Results name their categories by this, so it stays when the category is renamed.
    slug = models.SlugField(max_length=60, editable=False)
    order = models.PositiveSmallIntegerField(
        default=0, help_text="Where everyone has one category, the first is for those with none stated."
    )
    has_title = models.BooleanField("has a champion", default=True)

    class Meta:
        ordering = ["order", "id"]
        verbose_name_plural = "categories"
        constraints = [
            models.UniqueConstraint(fields=["league", "slug"], name="one_category_per_address"),
            models.UniqueConstraint(fields=["league", "name"], name="one_category_per_name"),
        ]

    def __str__(self) -> str:
        return self.name
