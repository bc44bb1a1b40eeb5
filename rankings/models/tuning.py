from django.conf import settings
from django.db import models

from rankings.models.method import Method

LONGEST_REASON = 300


class SettingsVersion(models.Model):
    """A method's whole settings after a change. It outlives the method, so a deletion can be undone."""

    method = models.ForeignKey(Method, models.DO_NOTHING, db_constraint=False, related_name="versions")
    method_name = models.CharField("method", max_length=100)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    saved_at = models.DateTimeField(auto_now_add=True)
    reason = models.CharField(max_length=LONGEST_REASON)
    differences = models.JSONField(default=list, help_text="Subject, setting, before and after, as text.")
    is_public = models.BooleanField("listed in public", help_text="The method was published at the time.")
    state = models.JSONField()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ["view"]
        verbose_name = "version of settings"
        verbose_name_plural = "versions of settings"

    def __str__(self) -> str:
        return f"{self.method_name}, version {self.pk}"
