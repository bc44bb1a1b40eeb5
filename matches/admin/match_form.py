from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.admin.forms import VersionedForm
from matches.admin.typed import new_warnings, place_typed
from matches.intake import DayApart, Question, Remark
from matches.intake.values import COLUMNS, MatchValues
from matches.models import Match, Origin


class MatchForm(VersionedForm):
    """Adding a match that turns out to be a held fixture fills that fixture in."""

    question: Question | None = None
    notes: tuple[Remark, ...] = ()

    def full_clean(self) -> None:
        if self.is_bound and (competition := self.data.get("competition", "")).isdecimal():
            Match.take_turn_in(int(competition[:18]))
        super().full_clean()

    def clean(self) -> dict[str, Any]:
        super().clean()
        given = self.cleaned_data
        if self.stored and "status" in given:
            given["status"] = self.stored.status_after(
                given["status"], given.get("home_goals"), given.get("date")
            )
        elif not self.instance.pk and not self.errors:
            self.place()
        return given

    def place(self) -> None:
        given = self.cleaned_data
        ids = {f"{name}_id": given[name].pk for name in ("competition", "home", "away")}
        # A box left unticked is no wish to clear it.
        values = {name: given[name] for name in COLUMNS if name in given and given[name] is not False}
        typed = MatchValues(**ids, **values, origin=Origin.EDITOR.value)
        placing = place_typed({1: typed}, given["competition"], [self.data.get("answer", "")])
        self.question = next(iter(placing.questions), None)
        if self.question and self.question.answer is None:
            raise ValidationError(self.question.problem)
        held, match = placing.changed.get(1, (None, None))
        if held and match and (held.is_awaited or self.question):
            self.instance, self.stored = held.as_match(), held.as_match()
            self.notes = tuple(placing.notes)
            sides = {name: placing.clubs_by_id[getattr(match, f"{name}_id")] for name in ("home", "away")}
            given |= match.pick(given.keys() & COLUMNS) | sides
        elif not placing.new and placing.day_apart_rows:  # on the very day, the model says so itself
            raise ValidationError(_("This match is already recorded."))

    @property
    def edit(self) -> tuple[MatchValues | None, MatchValues]:
        """The stored match, if there is one, and the match as typed."""
        return self.stored and MatchValues.of(self.stored), MatchValues.of(self.instance)

    def warnings(self) -> list[str]:
        separate = [0] if self.question and self.question.answer == DayApart.SEPARATE else []
        return new_warnings([self.edit], separate)[0]
