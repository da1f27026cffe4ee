"""Competitors and clubs, their other spellings, and what the organiser has settled about them."""

from django.db import models
from django.utils.translation import gettext

from league.importing.names import name_key, tidy_name
from league.matching.similar import name_ends
from league.models.leagues import League, Season

MAX_NAME = 200
ANONYMOUS_STEM = "anonymous-"


class Named(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE)
    name = models.CharField(max_length=MAX_NAME)
    # The name without case, accents, spacing or punctuation.
    key = models.CharField(max_length=MAX_NAME, editable=False)
    slug = models.SlugField("address", max_length=80, editable=False, db_index=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = tidy_name(name)
        self.key = name_key(self.name)[:MAX_NAME]


class Club(Named):
    """A club or an institution."""

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="clubs")
    region = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["league", "slug"], name="one_club_per_address"),
            models.UniqueConstraint(fields=["league", "key"], name="one_club_per_name"),
        ]


class CompetitorQuerySet(models.QuerySet["Competitor"]):
    def named_in_public(self) -> CompetitorQuerySet:
        # Given `hidden=False`, SQLite would read that index, which holds everyone, and no better one.
        return self.exclude(hidden=True)

    def hidden_ids(self) -> list[int]:
        return list(self.filter(hidden=True).order_by().values_list("id", flat=True))


class Competitor(Named):
    """A person, or in football a team."""

    class Left(models.TextChoices):
        LISTED = "", "Still listed"
        GRADUATED = "graduated", "Graduated"
        RETIRED = "retired", "Retired"
        OPTED_OUT = "opted-out", "Asked not to be listed"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="competitors")
    # A misspelt name keeps one of its ends, so these find near matches without reading every name.
    name_start = models.CharField(max_length=MAX_NAME, editable=False)
    name_end = models.CharField(max_length=MAX_NAME, editable=False)
    number = models.CharField("membership number", max_length=40, blank=True)
    hidden = models.BooleanField(
        default=False, help_text="Still rated, but shown as “Anonymous” everywhere in public."
    )
    erased = models.BooleanField(default=False, editable=False)
    left = models.CharField("left the list", max_length=10, choices=Left, blank=True)
    left_on = models.DateField(
        null=True,
        blank=True,
        help_text="Lists for earlier dates keep a graduate or retiree. Blank takes them off every list.",
    )

    objects = CompetitorQuerySet.as_manager()

    class Meta:
        ordering = ["key", "id"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="one_competitor_per_address")]
        indexes = [
            models.Index(fields=["league", "key"]),
            models.Index(fields=["league", "name_start"]),
            models.Index(fields=["league", "name_end"]),
            models.Index(fields=["league", "left"]),
            models.Index(fields=["league", "hidden"]),
            models.Index(fields=["league", "number"]),
        ]

    def set_name(self, name: str) -> None:
        super().set_name(name)
        self.name_start, self.name_end = (end[:MAX_NAME] for end in name_ends(self.name))

    @property
    def reference(self) -> str:
        """Tells them from everyone else in an export, without naming someone who is hidden."""
        if self.hidden and not self.slug.startswith(ANONYMOUS_STEM):
            return f"{ANONYMOUS_STEM}{self.pk}"
        return self.slug

    @property
    def public_name(self) -> str:
        return public_name(self.name, hidden=self.hidden)


def public_name(name: str, *, hidden: bool) -> str:
    return gettext("Anonymous") if hidden else name


class Alias(models.Model):
    """Another spelling. One left by a merge keeps the old address, which then redirects."""

    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=MAX_NAME, editable=False, db_index=True)
    slug = models.SlugField(max_length=80, blank=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class CompetitorAlias(Alias):
    owner = models.ForeignKey(Competitor, on_delete=models.CASCADE, related_name="aliases")
    number = models.CharField("membership number", max_length=40, blank=True)

    class Meta:
        verbose_name = "other spelling"


class ClubAlias(Alias):
    owner = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="aliases")

    class Meta:
        verbose_name = "other spelling"


class DistinctCompetitors(models.Model):
    """The organiser's word that two similar names are two people."""

    first = models.ForeignKey(Competitor, on_delete=models.CASCADE, related_name="distinct_as_first")
    second = models.ForeignKey(Competitor, on_delete=models.CASCADE, related_name="distinct_as_second")

    def __str__(self) -> str:
        return f"{self.first} is not {self.second}"


class DistinctClubs(models.Model):
    first = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="distinct_as_first")
    second = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="distinct_as_second")

    def __str__(self) -> str:
        return f"{self.first} is not {self.second}"


class Entry(models.Model):
    """What the organiser sets for one competitor in one season. It overrides the sheets."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="entries")
    competitor = models.ForeignKey(Competitor, on_delete=models.CASCADE, related_name="entries")
    # Category slugs with spaces between; blank follows the sheets.
    categories = models.CharField(max_length=400, blank=True)
    club = models.ForeignKey(Club, null=True, blank=True, on_delete=models.SET_NULL, related_name="entries")
    member = models.BooleanField("member of the home club", null=True, blank=True)
    promoted = models.PositiveSmallIntegerField(
        "promoted in place", null=True, blank=True, help_text="1 for the best promoted team."
    )
    relegated = models.BooleanField("went down before this season", default=False)

    class Meta:
        verbose_name = "season entry"
        verbose_name_plural = "season entries"
        constraints = [models.UniqueConstraint(fields=["season", "competitor"], name="one_entry_per_season")]

    def __str__(self) -> str:
        return f"{self.competitor} in {self.season}"


class Champion(models.Model):
    """A champion or runner-up, recorded when the season was closed."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="champions")
    title = models.CharField(max_length=60)
    order = models.PositiveSmallIntegerField()
    # Empty for a vacant title.
    competitor = models.ForeignKey(Competitor, null=True, on_delete=models.RESTRICT, related_name="honours")
    club = models.ForeignKey(Club, null=True, on_delete=models.SET_NULL, related_name="honours")
    place = models.PositiveIntegerField(default=1)
    rating = models.FloatField(default=0)
    events = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["order", "place", "id"]

    def __str__(self) -> str:
        return f"{self.title}, {self.season}"
