from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models import Job


class ImportQuerySet(models.QuerySet["Import"]):
    def written(self) -> "ImportQuerySet":
        return self.filter(written_at__isnull=False)

    def columns_chosen_for(self, header: str) -> dict[str, str]:
        """What an editor said of the columns, when a file with this header was last imported."""
        earlier = self.filter(header=header, state=Import.State.DONE, choices__has_key="columns")
        return dict((earlier.values_list("choices", flat=True).first() or {}).get("columns", {}))


class Import(models.Model):
    """One file, from its upload to its preview, its writing and perhaps its undoing."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Not yet imported")
        DONE = "done", _("Imported")
        UNDONE = "undone", _("Undone")

    name = models.CharField(_("file"), max_length=200)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("by")
    )
    created_at = models.DateTimeField(_("started"), auto_now_add=True)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.DRAFT)
    # In the database, so that a worker on another machine can read it. Emptied once imported.
    content = models.BinaryField(default=bytes)
    text = models.TextField(default="", db_default="")  # what the editor may edit, to be read in its place
    header = models.CharField(max_length=64, default="", db_default="")  # a digest of its headings
    choices = models.JSONField(default=dict)  # the editor's so far: the fields of intake.batch.Choices
    preview = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    competitions = models.TextField(_("competitions"), default="", db_default="")
    first_date = models.DateField(null=True)
    last_date = models.DateField(null=True)
    written_at = models.DateTimeField(null=True)
    added = models.PositiveIntegerField(_("added"), default=0)
    changed = models.PositiveIntegerField(_("changed"), default=0)
    unchanged = models.PositiveIntegerField(_("unchanged"), default=0)
    ledger = models.BinaryField(default=bytes)
    undone_at = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    undo_report = models.JSONField(default=dict)

    objects = ImportQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return self.name

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.is_finished
