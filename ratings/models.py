"""Ratings. Everything here is derived from the results and can be rebuilt with `recompute`."""

from django.db import models

from league.models import League, Result, Season


class RatingState(models.Model):
    """How far a league's ratings have caught up with its results."""

    league = models.OneToOneField(
        League, primary_key=True, on_delete=models.CASCADE, related_name="rating_state"
    )
    revision = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True)
    # Why the latest attempt failed; blank once one succeeds.
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.league} at revision {self.revision}"


# Derived rows have no foreign-key constraints. They outlive what they describe until the recompute
# swaps them out, so that deleting a result never leaves ratings half changed.


class SeasonRatings(models.Model):
    """A season as it stands after its last event. The next event, or season, continues from here."""

    season = models.OneToOneField(
        Season, primary_key=True, on_delete=models.DO_NOTHING, db_constraint=False, related_name="ratings"
    )
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="+")
    rated_at = models.DateTimeField()
    # The checkpoint is the snapshot with this patch applied: read it through `ratings.engine.checkpoints`.
    snapshot_at = models.DateTimeField()
    # A copy of the checkpoint's, which the organiser's screens read for every season at once.
    warnings = models.JSONField(default=list)
    patch = models.BinaryField()

    def __str__(self) -> str:
        return f"Ratings for season {self.season_id}"


class SeasonSnapshot(models.Model):
    """The bulk of a checkpoint. It has a row of its own so that one more event need not write it again."""

    season = models.OneToOneField(
        Season, primary_key=True, on_delete=models.DO_NOTHING, db_constraint=False, related_name="+"
    )
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="+")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Snapshot of season {self.season_id}"


class LedgerPart(models.Model):
    """Some of a season's rated results, in a form that pages can read at once."""

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, on_delete=models.DO_NOTHING, db_constraint=False, related_name="+")
    size = models.PositiveIntegerField()  # roughly, in results
    # Read it through `ratings.engine.ledgers`.
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of the ledger of season {self.season_id}"


class RatingStep(models.Model):
    """A competitor's listed rating either side of one rated result."""

    result = models.OneToOneField(
        Result, primary_key=True, on_delete=models.DO_NOTHING, db_constraint=False, related_name="step"
    )
    season = models.ForeignKey(Season, on_delete=models.DO_NOTHING, db_constraint=False, related_name="+")
    before = models.FloatField()
    after = models.FloatField()
    spread_before = models.FloatField()
    spread_after = models.FloatField()
    played = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.before:.2f} to {self.after:.2f}"

    @property
    def change(self) -> float:
        return self.after - self.before


class StoredOutlook(models.Model):
    """The forecasts that members see. They hold for the ratings stored at `rated_at`, and no others."""

    league = models.OneToOneField(League, primary_key=True, on_delete=models.CASCADE, related_name="+")
    rated_at = models.DateTimeField()
    # A packed Outlook: read it through `ratings.forecasts.outlook`.
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Outlook for league {self.league_id}"


class Study(models.Model):
    """A backtest or a tuning that an organiser has asked for. A league keeps its latest of each kind."""

    class Kind(models.TextChoices):
        BACKTEST = "backtest"
        TUNING = "tuning"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    options = models.JSONField(default=dict)
    # The league's when this was asked for. Revision numbers repeat after a restore.
    changed_at = models.DateTimeField()
    heard_at = models.DateTimeField()
    progress = models.FloatField(default=0)
    findings = models.JSONField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return f"{self.kind} of league {self.league_id}"

    @property
    def ended(self) -> bool:
        return self.findings is not None or bool(self.error)
