"""The cells of a season's page as HTML. It has hundreds, which templates would be slow to draw."""

import datetime
from collections.abc import Sequence
from functools import cache

import numpy as np
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rankings.charts.drawing import Axis, dot, escaped, legend, path, plot, series_class, tag
from rankings.charts.timelines import calendar_axis
from rankings.engine.seasons.season import Line
from rankings.public.markup.links import Links
from rankings.public.markup.marks import signed
from rankings.public.seasons.bracket import Box, Side
from rankings.public.seasons.content import Row, SeasonOn
from rankings.templatetags.public import fixed, percent

SHADES = 10
LINES_IN_A_CHART = 6
LONGEST_SLOPE = 7  # days


def chance(share: float) -> SafeString:
    """Exactly 1 and 0 are proven, and rounding makes nothing else look so."""
    return proof(share == 1, get_language()) if share in (0, 1) else SafeString(escaped(percent(share)))


@cache
def proof(is_certain: bool, language: str) -> SafeString:
    sign, word = ("✓", _("Certain")) if is_certain else ("–", _("Out"))
    return format_html('<span role="img" aria-label="{0}" title="{0}">{1}</span>', word, sign)


def verdict(share: float) -> str:
    """The same in words."""
    return _("Certain") if share == 1 else percent(share) if share else _("Out")


def shade(share: float) -> str:
    """A class. The scale is steepest at the bottom, where most chances of a title lie."""
    return f"shade-{round(SHADES * share**0.7)}"


def record_cells(line: Line) -> SafeString:
    return SafeString(
        f'<td class="count">{line.played}</td>'
        f'<td class="count roomy">{line.won}-{line.drawn}-{line.lost}</td>'
        f'<td class="count spare">{signed(line.goal_difference)}</td>'
        f'<td class="count"><b>{fixed(line.points)}</b>{"*" * bool(line.deducted)}</td>'
    )


def chance_cells(row: Row) -> SafeString:
    """A phone shows only the first and the last."""
    between = range(1, len(row.chances) - 1)
    cells = (
        f'<td class="chance {shade(share)}{" between" * (n in between)}">{chance(share)}</td>'
        for n, share in enumerate(row.chances)
    )
    return SafeString("".join(cells))


def place_cells(row: Row) -> SafeString:
    cells = (
        f'<td class="{shade(min(2 * share, 1))}">{min(round(100 * share), 99) if share >= 0.005 else ""}</td>'
        for share in row.places
    )
    return SafeString("".join(cells))


def points_axis(rows: Sequence[Row]) -> Axis:
    return Axis(min((row.low for row in rows), default=0) - 1, max((row.high for row in rows), default=0) + 1)


def projection_cells(row: Row, axis: Axis) -> SafeString:
    points = row.points or 0
    return SafeString(
        f'<td class="projection"><b>{fixed(points)}</b> '
        f"<small>{fixed(row.low)}–{fixed(row.high)}</small></td>"
        '<td class="strip"><svg class="points-range series-0" aria-hidden="true">'
        f'<line class="range" x1="{axis.at(row.low)}" x2="{axis.at(row.high)}" y1="50%" y2="50%"/>'
        f'<circle cx="{axis.at(points)}" cy="50%" r="4"/></svg></td>'
    )


def tie_sides(box: Box, links: Links) -> SafeString:
    return SafeString("".join(tie_side(side, links) for side in box.sides))


def tie_side(side: Side, links: Links) -> str:
    if not side.club:
        return format_html('<p class="side"><span class="level"><i></i>{}</span></p>', _("To be decided"))
    name = f'<a href="{escaped(links.to("club", side.club.slug))}">{escaped(side.club.name)}</a>'
    if side.went_on:
        name += format_html(' <span class="through" role="img" aria-label="{}">✓</span>', _("Won the tie"))
    parts = [f"<span><i>{side.seed or ''}</i>{name}</span>"]
    if side.total is not None:
        parts.append(f"<b>{side.total}{'' if side.penalties is None else f' <i>({side.penalties})</i>'}</b>")
    if side.chance is not None:
        parts.append(f'<b class="chance {shade(side.chance)}">{escaped(percent(side.chance))}</b>')
    return f'<p class="side{" won" * side.went_on}">{" ".join(parts)}</p>'


class Movement:
    """How the chances have moved, up to the page's date."""

    def __init__(self, on: SeasonOn) -> None:
        self.on, history = on, on.history() if on.has_chances else []
        self.days: list[int] = []
        headlines: list[list[list[float]]] = []
        for date, headline in history:
            if self.days and date.toordinal() - self.days[-1] > LONGEST_SLOPE:  # level through a break
                self.days.append(date.toordinal() - 1)
                headlines.append(headlines[-1])
            self.days.append(date.toordinal())
            headlines.append(headline)
        self.chances = np.array(headlines).T[1:]  # (play-offs or title, clubs, days)

    def __bool__(self) -> bool:
        return len(self.days) > 2

    @property
    def since(self) -> datetime.date:
        return datetime.date.fromordinal(self.days[0])

    def title_chart(self) -> SafeString:
        """The clubs that are likeliest, or ever were."""
        titles = self.chances[1]
        shown = np.argsort(-titles.max(axis=1) - titles[:, -1], kind="stable")[:LINES_IN_A_CHART].tolist()
        x, y = calendar_axis(self.days[0], self.days[-1]), Axis.around([0, 100 * float(titles.max())])
        y = Axis(y.end / 100, 0, [(at / 100, f"{text}%") for at, text in y.ticks])
        keys = [(self.on.clubs[club].name, series_class(number)) for number, club in enumerate(shown)]
        marks = []
        for line, (name, css) in reversed(list(zip(titles[shown].tolist(), keys, strict=True))):
            marks.append(path(x, y, zip(self.days, line, strict=True), f"line {css}"))
            marks.append(dot(x.at(self.days[-1]), y.at(line[-1]), name, css))
        label = _("The favourites' chances over time")
        return tag("figure", legend(keys), plot(x, y, marks, label), css="chart")

    def playoff_charts(self) -> list[tuple[Row, SafeString]]:
        """A small chart for each club, from 0 to 100%."""
        if not (self.on.season.rules.rounds and self.on.season.regular):
            return []
        x, heights = Axis(self.days[0], self.days[-1]), (100.5 - 100 * self.chances[0]).astype(int).tolist()
        points = " ".join(f"{x.share(day):.1f},%d" for day in self.days)
        svg = '<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{}</svg>'.format(
            '<polygon points="0,100 {0} 100,100"/><polyline points="{0}"/>'
        )
        return [(row, SafeString(svg.format(points % tuple(heights[row.line.club])))) for row in self.on.rows]
