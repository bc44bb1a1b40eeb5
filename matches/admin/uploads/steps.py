"""What happens to an upload at each click: at once if it is small, and in a worker if it is large."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from leagues.models import Job
from leagues.tracking import edit_conflicts
from leagues.tracking.jobs import enqueue
from matches.admin.uploads.preview import digest, layout_of, preview_of, refusal_of
from matches.formats.headers import ColumnsNeeded
from matches.formats.limits import MEGABYTE, FileRefused
from matches.formats.reading import Column, Reading
from matches.formats.text import decode, unpacked_size
from matches.intake import Options, Plan, PlanRefused, make_plan, undo_import
from matches.intake.batch import Batch, Choices
from matches.models.imports import Import
from matches.signals import import_previewed

MOST_BYTES_AT_ONCE = MEGABYTE
MOST_UNDONE_AT_ONCE = 10_000


def start(step: Callable[..., None], record: Import, user: Any, **arguments: Any) -> None:
    if step is undo:
        is_large = record.added + record.changed > MOST_UNDONE_AT_ONCE
    else:
        is_large = unpacked_size(bytes(record.content)) > MOST_BYTES_AT_ONCE
    arguments |= {"import_id": record.pk, "user_id": user.pk}
    job = None
    if is_large:
        titles = {preview: _("Preview of %s"), confirm: _("Import of %s"), undo: _("Undoing %s")}
        job = enqueue(step, titles[step] % record.name, user, **arguments)
    Import.objects.filter(pk=record.pk).update(job=job)
    if not job:
        step(None, **arguments)


def warm_up() -> None:
    """Load what the first preview in a process would wait for: decoder, matches and rating loop."""
    decode(b" ")
    import_previewed.send_robust(Plan, plan=make_plan([], Options(), []))


def preview(job: Job | None, import_id: int, user_id: int) -> None:
    record = Import.objects.get(pk=import_id)
    if not (reading := read(job, record)):
        return
    if any(not row.competition for row in reading.records):
        question = {"asks": "competition", "refusal": _("Which competition are these matches in?")}
        draft(record.pk).update(preview=layout_of(reading) | question)
        return
    report(job, 0.4, _("Comparing with the matches already held"))
    batch = Batch(reading, Choices(**record.choices), attended=True)
    show(job, record, reading, batch, batch.plan())


def confirm(job: Job | None, import_id: int, user_id: int, approved: str) -> None:
    """Write the import if it still does what the approved preview showed, or else preview it again."""
    record = draft(import_id).first()
    if record is None or not (reading := read(job, record)):
        return

    def is_approved(plan: Plan) -> bool:
        report(job, 0.7, _("Writing"))
        return digest(plan) == approved

    report(job, 0.4, _("Checking that nothing has changed since the preview"))
    record.user_id, record.job, record.content, record.text = user_id, job, b"", ""
    batch = Batch(reading, Choices(**record.choices), attended=True)
    try:
        batch.write(record, is_approved)
    except PlanRefused as refusal:
        show(job, record, reading, batch, refusal.plan, overtaken=True)


def undo(job: Job | None, import_id: int, user_id: int) -> None:
    report(job, 0.2, _("Removing what the import added"))
    undo_import(import_id, get_user_model().objects.filter(pk=user_id).first())


def read(job: Job | None, record: Import) -> Reading | None:
    """None if the file is refused, and then its preview says why."""
    report(job, 0.05, _("Reading the file"))
    try:
        reading = Choices(**record.choices).read(bytes(record.content))
    except FileRefused as refusal:
        if isinstance(refusal, ColumnsNeeded) and recall_columns(record, refusal.columns):
            return read(job, record)
        draft(record.pk).update(preview=refusal_of(refusal))
        return None
    return read(job, record) if recall_columns(record, reading.columns) else reading


def recall_columns(record: Import, columns: list[Column]) -> bool:
    """On first seeing a header, take up what was said of it before. True if that was anything."""
    headings = [column.heading for column in columns if not column.heading.startswith("#")]
    header = edit_conflicts.digest(headings)
    if not headings or header == record.header:
        return False
    record.header, remembered = header, Import.objects.columns_chosen_for(header)
    if is_recalled := bool(remembered) and "columns" not in record.choices:
        record.choices["columns"] = remembered
    draft(record.pk).update(header=header, choices=record.choices)
    return is_recalled


def show(job: Job | None, record: Import, reading: Reading, batch: Batch, plan: Plan, **extra: Any) -> None:
    report(job, 0.7, _("Looking for likely mistakes"))
    draft(record.pk).update(preview=layout_of(reading) | preview_of(plan, batch) | extra, **batch.scope(plan))


def draft(import_id: int) -> QuerySet[Import]:
    return Import.objects.filter(pk=import_id, state=Import.State.DRAFT)


def report(job: Job | None, fraction: float, message: str) -> None:
    if job:
        job.report(fraction, message)
