"""What an address may ask for. Anything else gets a page that says what is wrong."""

import datetime
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models import Region
from leagues.names import fold
from rankings.public.standings import Span
from rankings.public.tables import SORT_KEYS
from rankings.ranking import Ranking

LONGEST_NAME = 150


class Choice(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("“%(value)s” is not one of the choices.")}

    def __init__(self, label: Any, choices: Any = ()) -> None:
        super().__init__(label=label, choices=choices, required=False)


class Query(forms.Form):
    format = Choice(_("Format"), [("csv", "CSV")])

    def __init__(self, data: QueryDict, ranking: Ranking) -> None:
        super().__init__(data, label_suffix="")
        self.ranking = ranking


class PagedQuery(Query):
    page = forms.IntegerField(label=_("Page"), required=False, min_value=1)


class SpanQuery(Query):
    span = Choice(_("Movement"), Span.choices)

    def clean_span(self) -> Span:
        return Span(self.cleaned_data["span"] or Span.MONTH)


class DatedQuery(SpanQuery):
    on = forms.DateField(
        label=_("Date"),
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Write a real date as year-month-day, such as 2014-12-31.")},
    )

    def clean_on(self) -> datetime.date | None:
        date = self.cleaned_data["on"]
        # A day's grace, for readers whose calendar is ahead of the server's.
        if date and date > timezone.localdate() + datetime.timedelta(days=1):
            raise forms.ValidationError(_("That date has not come yet."))
        return date


class SortedQuery(DatedQuery):
    sort = Choice(_("Sort"), [(sign + key, key) for key in SORT_KEYS for sign in ("", "-")])


class TableQuery(SortedQuery):
    q = forms.CharField(label=_("Search"), required=False, max_length=LONGEST_NAME)
    region = Choice(_("Region"), [("", _("All regions")), *Region.choices])
    country = Choice(_("Country"))
    league = Choice(_("League"))

    def __init__(self, data: QueryDict, ranking: Ranking) -> None:
        if "country" in data:
            data = data.copy()
            data["country"] = data["country"].lower()  # type: ignore[union-attr]
        super().__init__(data, ranking)
        roster = ranking.roster
        fields: dict[str, Any] = self.fields
        fields["country"].choices = by_name((c.code.lower(), c.name) for c in roster.countries.values())
        fields["league"].choices = by_name((league.slug, league.name) for league in roster.leagues)

    @property
    def filters(self) -> dict[str, str]:
        names = ("q", "region", "country", "league")
        return {name: self.cleaned_data[name] for name in names if self.cleaned_data[name]}


def by_name(choices: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(((key, gettext(name)) for key, name in choices), key=lambda choice: fold(choice[1]))
