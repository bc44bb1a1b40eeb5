"""Who changed what, and what it was before.

Bulk loads write no history, which would double their cost. A row's history begins just before its
first change, with a record of the row as it stood.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction
from django.utils import timezone
from simple_history.models import HistoricalRecords
from simple_history.utils import get_history_model_for_model

CREATED, CHANGED, DELETED = "+", "~", "-"
AS_LOADED = "As it stood before the next change"
BATCH = 5000


class History(HistoricalRecords):
    """django-simple-history, with a record of the former state where a bulk load left none."""

    def __init__(self, **options: Any) -> None:
        super().__init__(history_change_reason_field=models.TextField(null=True), **options)

    def finalize(self, sender: type[models.Model], **kwargs: Any) -> None:
        super().finalize(sender, **kwargs)
        if sender is self.cls:
            models.signals.pre_save.connect(keep_former_state, sender=sender)

    def get_meta_options(self, model: type[models.Model]) -> dict[str, Any]:
        # History is read and reverted under the permissions of the model itself.
        return super().get_meta_options(model) | {"default_permissions": ()}


def keep_former_state(instance: models.Model, raw: bool, **kwargs: Any) -> None:
    if instance.pk and not raw:
        catch_up(type(instance), [instance.pk], AS_LOADED)


@contextmanager
def recording(model: type[models.Model], ids: Iterable[int], reason: str, user: Any = None) -> Iterator[None]:
    """Put into history whatever the block does to these rows, by `update`, `bulk_update` or raw SQL."""
    ids = list(ids)
    with transaction.atomic():
        catch_up(model, ids, AS_LOADED)
        yield
        catch_up(model, ids, reason, user)


def catch_up(model: type[models.Model], ids: list[int], reason: str, user: Any = None) -> None:
    """Add a record for each of these rows that is not as its last record says."""
    history: Any = get_history_model_for_model(model)
    columns = [field.attname for field in history.tracked_fields]
    stamp = {"history_date": timezone.now(), "history_user": user, "history_change_reason": reason}
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        stored = {
            row["id"]: row for row in model._base_manager.filter(pk__in=batch).order_by().values(*columns)
        }
        recorded = {}
        for row in history.objects.filter(id__in=batch).order_by("pk").values("history_type", *columns):
            recorded[row["id"]] = None if row.pop("history_type") == DELETED else row
        history.objects.bulk_create(
            history(history_type=kind_of_change(then, now), **(now or then or {}), **stamp)
            for pk in batch
            if (then := recorded.get(pk)) != (now := stored.get(pk))
        )


def kind_of_change(then: object, now: object) -> str:
    return CREATED if then is None else DELETED if now is None else CHANGED
