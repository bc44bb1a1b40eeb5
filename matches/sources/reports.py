"""From the rows of every file to reports that name clubs and competitions by id."""

import datetime
from collections import defaultdict

from matches.models.sources import SourceFile
from matches.sources.catalogue import BY_SLUG, SOURCES
from matches.sources.clubs import team_ids
from matches.sources.facts import Facts
from matches.sources.reading import Reading, unusable
from matches.sources.reconcile import Report
from matches.sources.spellings import Club, club_of


def reports_of(files: dict[SourceFile, Reading], competition_ids: dict[str, int]) -> list[Report]:
    """Creates the clubs that are new. A row that cannot be placed joins its file's unread lines."""
    named = []
    playing_days: defaultdict[Club, set[datetime.date]] = defaultdict(set)
    for file, (rows, unread) in files.items():
        if file.competition not in competition_ids:
            unread += [unusable(row, f"no competition has the slug {file.competition}") for row in rows]
            continue
        rank = SOURCES.index(BY_SLUG[file.source])
        opens = min((row.date for row in rows), default=datetime.date.min)
        for row in rows:
            home, away = club_of(row.home, row), club_of(row.away, row)
            playing_days[home].add(row.date)
            playing_days[away].add(row.date)
            named.append((row, home, away, rank, opens, unread))

    ids = team_ids(playing_days)
    reports = []
    for row, home, away, rank, opens, unread in named:
        home_id, away_id = ids[home], ids[away]
        if home_id is None or away_id is None:
            unread.append(unusable(row, "an editor has deleted one of its clubs"))
        elif home_id == away_id:
            unread.append(unusable(row, "both names are of one club"))
        else:
            scores = row.home_goals, row.away_goals, row.home_penalties, row.away_penalties
            key = row.date, competition_ids[row.competition], home_id, away_id
            reports.append(
                Report(Facts(*key, *scores, row.status, row.stage, row.leg, bool(row.neutral)), rank, opens)
            )
    return reports
