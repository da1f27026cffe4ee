"""What happened: events, their contests, and a result for each competitor in each."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models.leagues import League, Season
from league.models.people import Club, Competitor
from league.sports import MATCH_KINDS


def playing_order(path: str = "") -> list[models.OrderBy]:
    """Date, then start time, then the order of entry, for the event at `path`."""
    return [
        models.F(f"{path}date").asc(),
        models.F(f"{path}start_time").asc(nulls_first=True),
        models.F(f"{path}id").asc(),
    ]


class Event(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="events", editable=False)
    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="events")
    name = models.CharField(max_length=200)
    slug = models.SlugField("address", max_length=100, editable=False, db_index=False)
    date = models.DateField()
    start_time = models.TimeField(null=True, blank=True)
    course = models.CharField(max_length=200, blank=True, help_text="Blank means the event's name.")
    # Equal for events on one course.
    course_slug = models.SlugField(max_length=100, editable=False, db_index=False)
    metres = models.FloatField(null=True, blank=True, validators=[MinValueValidator(1)])
    climb = models.BooleanField("uphill", default=False)
    weight = models.FloatField(
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text="Multiplies K. An event of weight 0 is shown but not rated.",
    )
    cancelled = models.BooleanField(default=False, help_text="Its results are kept but count for nothing.")

    class Meta:
        ordering = playing_order()
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="one_event_per_address")]
        indexes = [
            # Without the time, SQLite sorts a league's every event to find its latest.
            models.Index(fields=["league", "date", "start_time"]),
            models.Index(fields=["season", "date"]),
            models.Index(fields=["league", "course_slug"]),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.date.day} {self.date:%b %Y}"

    def get_absolute_url(self) -> str:
        return f"{self.league.get_absolute_url()}events/{self.slug}/"

    @property
    def course_name(self) -> str:
        return self.course or self.name


class Contest(models.Model):
    """A race, a room, a match or a game."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="contests")
    order = models.PositiveIntegerField(default=0, help_text="Within the event, lowest first.")
    round = models.CharField("round or competition", max_length=200, blank=True)
    name = models.CharField(max_length=200, blank=True)
    elimination = models.BooleanField("out-round", default=False)
    neutral = models.BooleanField("neutral ground", default=False)
    kind = models.CharField(max_length=12, choices=MATCH_KINDS, blank=True)

    class Meta:
        ordering = ["order", "id"]

    def __str__(self) -> str:
        return ", ".join(filter(None, [str(self.event), self.round, self.name]))


class ResultQuerySet(models.QuerySet["Result"]):
    def in_playing_order(self) -> ResultQuerySet:
        return self.order_by(*playing_order("contest__event__"), "contest__order", "contest_id", "side", "id")


class Result(models.Model):
    """One competitor on one side of a contest. Team-mates share the side's number and its SIDE_FIELDS."""

    class Status(models.TextChoices):
        FINISHED = "", "Finished"
        DNS = "DNS", "Did not start"
        DNF = "DNF", "Did not finish"
        DQ = "DQ", "Disqualified"

    class NoClub(models.TextChoices):
        UNSAID = "", "The sheet has no clubs"
        BLANK = "blank", "Left blank on the sheet"
        UNATTACHED = "unattached", "Unattached"

    contest = models.ForeignKey(Contest, on_delete=models.CASCADE, related_name="results")
    side = models.PositiveIntegerField(default=0, help_text="Team-mates share a number. The home side is 0.")
    # Empty for a placeholder, who stands in for a newcomer and keeps nothing.
    competitor = models.ForeignKey(
        Competitor, null=True, blank=True, on_delete=models.RESTRICT, related_name="results"
    )
    team = models.CharField(max_length=200, blank=True)
    position = models.CharField(max_length=3, blank=True)
    status = models.CharField(max_length=3, choices=Status, blank=True)
    seconds = models.FloatField("time", null=True, blank=True, validators=[MinValueValidator(0.001)])
    place = models.PositiveIntegerField(
        null=True, blank=True, help_text="1 is best. Leave blank where times or scores give the order."
    )
    score = models.FloatField(null=True, blank=True)
    rated = models.BooleanField(default=True, help_text="Untick for a tandem, an e-bike or a second ride.")
    note = models.CharField(max_length=200, blank=True)
    # As stated for this result. A competitor's season follows the latest statement.
    club = models.ForeignKey(Club, null=True, blank=True, on_delete=models.SET_NULL, related_name="results")
    no_club = models.CharField("without a club", max_length=10, choices=NoClub, blank=True)
    categories = models.CharField(max_length=400, blank=True)  # slugs with spaces between

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["contest", "competitor"],
                condition=models.Q(rated=True),
                name="rated_once_per_contest",
                violation_error_message="They already have a rated result in this contest.",
            )
        ]
        # Finds each race's winner, for course records.
        indexes = [
            models.Index(
                fields=["contest", "seconds"], condition=models.Q(seconds__isnull=False), name="by_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.competitor or 'A placeholder'} at {self.contest}"


SIDE_FIELDS = ("team", "position", "status", "seconds", "place", "score")
