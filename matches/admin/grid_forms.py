"""The matchday grid's rows together: which held matches they are, their warnings, and saving them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leagues.admin.consent import FIELD, Consent
from matches.admin.grid_rows import RowForm
from matches.admin.typed import new_warnings, place_typed
from matches.intake import DayApart, Remark
from matches.intake.write import save_edits

MOST_ROWS = 100
REASON = gettext_noop("Matchday grid")


class BaseGrid(forms.BaseFormSet):
    consent: Consent | None = None
    notes: list[Remark]

    @property
    def changed_rows(self) -> list[Any]:
        return [form for form in self.forms if form.match]

    def clean(self) -> None:
        self.refuse_repeats()
        self.place_new_rows()
        for row in self.changed_rows:
            try:
                row.match.as_match().full_clean()
            except ValidationError as error:
                is_shown = row.fields.keys() >= getattr(error, "error_dict", {}).keys() - {"__all__"}
                row.refuse(error if is_shown else error.messages)
        rows = self.changed_rows
        separate = {
            n for n, row in enumerate(rows) if row.question and row.question.answer == DayApart.SEPARATE
        }
        for row, found in zip(rows, new_warnings([(r.stored, r.match) for r in rows], separate), strict=True):
            row.warnings = found
        self.consent = Consent([text for row in rows for text in row.warnings], self.data.get(FIELD))
        if not self.consent.is_given:
            raise ValidationError(_("Some results look unusual."))

    def refuse_repeats(self) -> None:
        seen: dict[object, int] = {}
        for number, row in enumerate(self.forms, 1):
            if match := row.match:
                first = min(seen.setdefault(key, number) for key in filter(None, [match.key, match.id]))
                if first != number:
                    row.refuse(_("This is the same match as row %d.") % first)

    def place_new_rows(self) -> None:
        rows = {number: row for number, row in enumerate(self.forms, 1) if row.match and not row.stored}
        placing = place_typed(
            {number: row.match for number, row in rows.items()},
            self.form_kwargs["matchday"]["competition"],
            [row.cleaned_data["answer"] for row in rows.values()],
            excluding={row.stored.id for row in self.changed_rows if row.stored},
        )
        self.notes = placing.notes
        for row in rows.values():
            row.match = None
        for question in placing.questions:
            row = rows[question.lines[0]]
            row.question = question
            if question.answer is None:
                row.refuse(question.problem)
        for number, match in zip(placing.new_lines, placing.new, strict=True):
            rows[number].match = match
        for number, change in placing.changed.items():
            rows[number].take_over(*change)

    def save(self, user: Any) -> list[int]:
        """Returns the ids of the matches that are new or changed."""
        return save_edits([(row.stored, row.match) for row in self.changed_rows], user, REASON)


Grid: Any = forms.formset_factory(
    RowForm, BaseGrid, extra=0, max_num=MOST_ROWS, absolute_max=MOST_ROWS, validate_max=True
)
