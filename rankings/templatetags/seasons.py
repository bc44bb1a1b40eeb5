"""The marks of the season pages, and the parts that seasons add to other pages."""

from typing import Any

from django import template
from django.utils import timezone

from rankings.models import PublishedSeason
from rankings.public.seasons import marks, parts
from rankings.public.seasons.content import summaries
from rankings.raters.roster import ClubRecord, LeagueRecord, Roster

register = template.Library()
register.filter(marks.chance)
register.filter(marks.verdict)
register.filter(marks.shade)
register.filter(marks.chance_cells)
register.filter(marks.place_cells)
register.filter(marks.points_axis)
register.filter(marks.record_cells)
register.filter(marks.projection_cells)
register.filter(marks.tie_sides)


def roster_of(context: Any) -> Roster:
    return context["snapshot"].ranking.roster


@register.inclusion_tag("public/seasons/of_club.html", takes_context=True)
def club_seasons(context: Any, club: ClubRecord) -> dict[str, Any]:
    links = context["links"]
    return {
        "links": links,
        "outlooks": parts.club_outlooks(roster_of(context), club, links.date or timezone.localdate()),
    }


@register.inclusion_tag("public/seasons/of_match.html", takes_context=True)
def match_season(context: Any, line: Any) -> dict[str, Any]:
    found = parts.match_in_season(roster_of(context), line.id, line.competition.id, line.date)
    return {"links": context["links"], "here": line.id, **found}


@register.inclusion_tag("public/seasons/of_league.html", takes_context=True)
def league_season(context: Any, league: LeagueRecord) -> dict[str, Any]:
    links, own = context["links"], PublishedSeason.objects.filter(competition__league=league.id)
    return {
        "links": links,
        "summaries": summaries(roster_of(context), own, links.date or timezone.localdate()),
    }


@register.inclusion_tag("public/seasons/accuracy.html", takes_context=True)
def season_accuracy(context: Any) -> dict[str, Any]:
    return {"links": context["links"], "records": parts.track_record(roster_of(context))}
