"""Who changed what and when, with enough detail to undo it."""

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from league.models.leagues import League


class Change(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="changes")
    revision = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Outlives the account. Blank for the command line.
    username = models.CharField(max_length=150, blank=True)
    summary = models.TextField()
    # The earliest day whose ratings may differ; empty when none can.
    replay_from = models.DateField(null=True, blank=True)
    undoable = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    undoes = models.ForeignKey("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    # The rows created, updated and deleted, in order. It can be large: defer it in lists.
    steps = models.JSONField(default=list, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["-made_at", "-id"]
        constraints = [models.UniqueConstraint(fields=["league", "revision"], name="one_change_per_revision")]

    def __str__(self) -> str:
        return self.summary
