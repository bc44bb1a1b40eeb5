"""The sources: what each covers, whom to credit, and which to believe."""

import datetime
from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext_noop

from matches.models.sources import SwitchedOff
from matches.sources.reading import read_answer, read_as_upload
from matches.sources.services import (
    american_soccer_analysis,
    api_football,
    cpl_analytics,
    openfootball,
    rsssf,
    schochastics,
    wikipedia,
)
from matches.sources.services.own import own_sources
from matches.sources.source import GITHUB, File, Source, shipped_table


def _pinned(owner: str) -> Callable[[datetime.date], list[File]]:
    return lambda today: [
        File(f"{GITHUB}/{row['path']}", row["competition"], season=row["season"], sha256=row["sha256"])
        for row in shipped_table("pinned.csv")
        if row["path"].startswith(f"{owner}/")
    ]


# Best informed first: where two sources hold one match, the earlier one here is believed.
SOURCES = (
    Source(
        "openfootball",
        "openfootball",
        author=gettext_noop("The openfootball project"),
        url="https://github.com/openfootball/world",
        terms=gettext_noop("Public domain (CC0)"),
        covers=gettext_noop("MLS, Liga MX, Liga de Expansión, Costa Rica and the Champions Cup"),
        files=openfootball.files,
        read=read_as_upload,
    ),
    Source(
        "footballcsv",
        "footballcsv",
        author=gettext_noop("The football.csv project"),
        url="https://github.com/footballcsv/cache.wfb",
        terms=gettext_noop("Public domain (CC0)"),
        covers=gettext_noop("USL, US Open Cup and Canadian Premier League 2024; Copa MX 2019-20"),
        files=_pinned("footballcsv"),
        read=read_as_upload,
    ),
    Source(
        "american-soccer-analysis",
        "American Soccer Analysis",
        author="American Soccer Analysis",
        url="https://www.americansocceranalysis.com/",
        terms=gettext_noop("A free public API"),
        covers=gettext_noop("MLS, USL Championship, USL League One and MLS Next Pro, with expected goals"),
        files=american_soccer_analysis.files,
        read=read_answer,
        download=american_soccer_analysis.download,
    ),
    Source(
        "cpl-analytics",
        "CPL Analytics",
        author="GoCeylan",
        url="https://github.com/GoCeylan/canpl-analytics",
        terms=gettext_noop("Free to use with credit (CC BY 4.0)"),
        covers=gettext_noop("Canadian Premier League, with expected goals"),
        files=cpl_analytics.files,
        read=cpl_analytics.read,
    ),
    Source(
        "api-football",
        "API-Football",
        author="API-Sports",
        url="https://www.api-football.com/",
        terms=gettext_noop("Under this site's own subscription"),
        covers=gettext_noop("Results and fixtures of the region's leagues and cups, from 2019"),
        files=api_football.files,
        read=read_answer,
        download=api_football.download,
        key_setting="API_FOOTBALL_KEY",
    ),
    Source(
        "rsssf",
        "RSSSF",
        author="Rec.Sport.Soccer Statistics Foundation",
        url="https://rsssf.org/",
        terms=gettext_noop("Free to copy, with credit to each page's author"),
        covers=gettext_noop("Nearly every league of the region, national cups and the regional cups"),
        files=rsssf.files,
        read=rsssf.read,
    ),
    Source(
        "wikipedia",
        "Wikipedia",
        author=wikipedia.AUTHOR,
        url="https://www.wikipedia.org/",
        terms=gettext_noop("Free to share alike, with credit (CC BY-SA 4.0)"),
        covers=gettext_noop("Liga MX, Liga de Expansión, Leagues Cup, US Open Cup and Caribbean Cup"),
        files=wikipedia.files,
        read=wikipedia.read,
    ),
    Source(
        "soccerstats",
        "SoccerStatsUS",
        author="SoccerStatsUS",
        url="https://github.com/SoccerStatsUS",
        terms="",
        covers=gettext_noop("NASL, USL, PDL, US Open Cup and Canadian Championship, 2011 to 2019"),
        files=_pinned("SoccerStatsUS"),
        read=read_as_upload,
    ),
    Source(
        "schochastics",
        "schochastics/football-data",
        author="David Schoch",
        url="https://github.com/schochastics/football-data",
        terms=gettext_noop("Free to use with credit (ODC-By 1.0)"),
        covers=gettext_noop("34 top divisions and three regional cups, to mid-2019"),
        files=_pinned("schochastics"),
        read=schochastics.read,
    ),
)


def all_sources() -> list[Source]:
    """Staff's own come first, as they were chosen for this site."""
    return [*own_sources(), *SOURCES]


def switched_on(sources: list[Source]) -> set[str]:
    off = set(SwitchedOff.objects.values_list("source", flat=True))
    return {source.slug for source in sources if not lacks_key(source)} - off


def lacks_key(source: Source) -> bool:
    return bool(source.key_setting and not getattr(settings, source.key_setting))
