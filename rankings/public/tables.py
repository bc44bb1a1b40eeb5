"""The ranking table. django-tables2 gives the header and the order; the body is prepared here, as
rendering 500 rows cell by cell takes it half a second."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import django_tables2 as tables
from django.utils.dateformat import format as format_date
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.names import fold
from rankings.public import marks
from rankings.public.charts.inline import sparklines
from rankings.public.links import Links
from rankings.public.standings import Movement, Snapshot
from rankings.ranking import Standing

LAST = 1 << 30


class Row(NamedTuple):
    """A standing, and the value that each column sorts it by."""

    standing: Standing
    movement: Movement
    rank: int
    move: int
    club: str
    country: str
    league: str
    rating: float
    change: float


def column(name: object, css: str, *, highest_first: bool = False, orderable: bool = True) -> tables.Column:
    return tables.Column(
        name, attrs={"th": {"class": css}}, initial_sort_descending=highest_first, orderable=orderable
    )


class RankingTable(tables.Table):
    rank = column(_("Rank"), "rank")
    move = column(_("Move"), "move", highest_first=True)
    club = column(_("Club"), "club")
    country = column(_("Country"), "country")
    league = column(_("League"), "league")
    rating = column(_("Rating"), "rating", highest_first=True)
    change = column(_("Change"), "change", highest_first=True)
    form = column(_("Last five"), "form", orderable=False)
    trend = column(_("Trend"), "trend", orderable=False)

    class Meta:
        template_name = "public/parts/ranking_table.html"

    def __init__(
        self, snapshot: Snapshot, standings: Sequence[Standing], links: Links, sort: str = ""
    ) -> None:
        self.snapshot, self.links = snapshot, links
        countries = {row.country.name for row in standings if row.country}
        leagues = {row.league.name for row in standings if row.league}
        self.names = {name: gettext(name) for name in countries | leagues}
        super().__init__([self.row(standing) for standing in standings], order_by=sort or None)

    def row(self, standing: Standing) -> Row:
        movement = self.snapshot.movement(standing)
        return Row(
            standing,
            movement,
            rank=standing.rank or LAST,
            move=movement.places or 0,
            club=fold(standing.club.name),
            country=fold(self.names[standing.country.name]) if standing.country else "",
            league=fold(self.names[standing.league.name]) if standing.league else "",
            rating=standing.rating,
            change=movement.points or 0,
        )

    @property
    def standings(self) -> list[Standing]:
        return [row.standing for row in self.data]

    def body(self) -> SafeString:
        standings = self.standings
        club_url = escape(self.links.pattern("club", self.links.keep))
        countries = {row.club.country: row for row in standings}
        country_cells = {code: self.country_cell(row) for code, row in countries.items()}
        leagues = {row.league and row.league.id: row for row in standings}
        league_cells = {key: self.league_cell(row) for key, row in leagues.items()}
        letters = str.maketrans(marks.result_marks())
        provisional = f' <abbr class="mark" title="{escape(gettext("Provisional"))}">P</abbr>'

        lines = []
        forms, trends = self.snapshot.forms(standings), sparklines(self.snapshot.trends(standings))
        for row, form, trend in zip(self.data, forms, trends, strict=True):
            standing, club = row.standing, row.standing.club
            league, subtitle = league_cells[standing.league and standing.league.id]
            lines.append(
                f'<tr><td class="rank">{standing.rank or "–"}</td>'
                f'<td class="move">{marks.move(row.movement.places) if standing.rank else ""}</td>'
                f'<th class="club" scope="row">{marks.flag(club.country)}'
                f'<a href="{club_url % escape(club.slug)}">{escape(club.name)}</a>'
                f"{provisional if standing.provisional else ''}<small>{subtitle}</small></th>"
                f'<td class="country">{country_cells[club.country]}</td><td class="league">{league}</td>'
                f'<td class="rating">{standing.rating:.0f}</td>'
                f'<td class="change">{marks.change(row.movement.points)}</td>'
                f'<td class="form">{form.translate(letters)}</td><td class="trend">{trend}</td></tr>'
            )
        return SafeString("\n".join(lines))

    def country_cell(self, row: Standing) -> str:
        if not row.country:
            return ""
        return self.link("country", row.country.code.lower(), self.names[row.country.name])

    def league_cell(self, row: Standing) -> tuple[str, str]:
        """The league as a link, and as text to go under the club's name on a narrow screen."""
        if not row.league:
            return "", ""
        name, lag = self.names[row.league.name], ""
        if self.snapshot.lags(row.league_reach):
            title = gettext("Results to %(date)s") % {"date": format_date(row.league_reach, "j M Y")}
            lag = f' <abbr class="mark lag" title="{escape(title)}">{row.league_reach.year}</abbr>'
        return self.link("league", row.league.slug, name) + lag, f"<span>{escape(name)}</span>{lag}"

    def link(self, page: str, key: str, text: str) -> str:
        return f'<a href="{escape(self.links.pattern(page, self.links.keep_date) % key)}">{escape(text)}</a>'


SORT_KEYS = [name for name, each in RankingTable.base_columns.items() if each.orderable]
