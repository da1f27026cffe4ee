"""Uploads waiting to be published, and the column choices remembered from earlier ones."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from league.models.history import Change
from league.models.leagues import League


class Upload(models.Model):
    class Kind(models.TextChoices):
        RESULTS = "results", "Results"
        MEMBERS = "members", "Membership list"

    class State(models.TextChoices):
        DRAFT = "draft", "Draft"
        PUBLISHED = "published", "Published"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RESULTS)
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=200, blank=True)
    # As last checked, so that a list of drafts reads no files.
    problems = models.PositiveIntegerField(default=0)
    open_questions = models.PositiveIntegerField(default=0)
    # New whenever the files are replaced.
    files_key = models.UUIDField(default=uuid.uuid4)
    # Raised whenever the files or any choice below changes.
    edition = models.PositiveIntegerField(default=0)

    season = models.CharField(max_length=60, blank=True)
    event = models.CharField(max_length=200, blank=True)
    date = models.DateField(null=True, blank=True)
    metres = models.FloatField(null=True, blank=True)
    answers = models.JSONField(default=dict, blank=True)
    columns = models.JSONField(default=dict, blank=True)

    change = models.ForeignKey(Change, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    # The id of the one event that was published, which may since have been deleted.
    published_event = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return self.title or f"Upload of {self.made_at:%d %b %Y %H:%M}"


class UploadFile(models.Model):
    """Kept only while its upload is a draft, because sheets hold more about people than the site needs."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class SavedLayout(models.Model):
    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="layouts")
    signature = models.CharField(max_length=64)
    # Column index -> role.
    columns = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "signature"], name="one_choice_per_layout")]

    def __str__(self) -> str:
        return self.signature
