from datetime import timedelta

from django.db import models
from django.utils import timezone


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def beat(self, queue: str) -> None:
        self.update_or_create(queue=queue, defaults={"at": timezone.now()})

    def alive(self) -> "HeartbeatQuerySet":
        return self.filter(at__gt=timezone.now() - Heartbeat.PRESUMED_DEAD_AFTER)


class Heartbeat(models.Model):
    """When a worker of a queue last showed that it was running."""

    INTERVAL = timedelta(seconds=10)
    PRESUMED_DEAD_AFTER = timedelta(seconds=45)

    queue = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.queue} at {self.at}"
