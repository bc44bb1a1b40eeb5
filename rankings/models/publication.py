import uuid

from django.db import models

from rankings.models.method import Method


class PublicationManager(models.Manager["Publication"]):
    def get_queryset(self) -> models.QuerySet["Publication"]:
        return super().get_queryset().defer("payload")


class Publication(models.Model):
    """A method's ranking as readers see it. Publishing replaces the row, so there is only ever one."""

    # Random, so that pages cached under it cannot outlive a restored backup.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    method = models.OneToOneField(Method, models.CASCADE, related_name="publication")
    revision = models.PositiveBigIntegerField()
    published_at = models.DateTimeField(auto_now_add=True)
    seconds = models.FloatField(help_text="How long the method took to rate.")
    rated_matches = models.PositiveIntegerField()
    # Last, because SQLite walks a row's pages to reach any column after it.
    payload = models.BinaryField()

    objects = PublicationManager()

    class Meta:
        base_manager_name = "objects"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.method} at revision {self.revision}"


class RecomputeFailure(models.Model):
    """Why a method's latest run failed. The next run that succeeds removes it."""

    method = models.OneToOneField(Method, models.CASCADE, related_name="failure")
    revision = models.PositiveBigIntegerField()
    failed_at = models.DateTimeField(auto_now=True)
    error = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.error
