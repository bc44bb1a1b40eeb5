"""The stages and legs that no source states."""

import datetime
from collections.abc import Mapping

from matches.sources.facts import Facts
from matches.sources.reconcile import Account

MOST_DAYS_BETWEEN_LEGS = 45
# Since then two play-off meetings in a row are part of a best-of-three series.
LAST_TWO_LEGGED_TIE = {"mls": datetime.date(2018, 12, 31)}


def with_stages_and_legs(
    accounts: list[Account], competitions: Mapping[int, tuple[str, str]]
) -> list[Account]:
    """`competitions` gives each one's slug, and the stage of a match that states none.

    Two knockout matches are the legs of a tie when the clubs change grounds and meet nobody else between.
    """
    accounts = sorted(accounts, key=lambda account: account.facts.key)
    matches = [
        facts if facts.stage else facts._replace(stage=competitions[facts.competition_id][1])
        for facts, *_ in accounts
    ]
    latest: dict[tuple[int, int], int] = {}
    for position, match in enumerate(matches):
        home, away = (match.competition_id, match.home_id), (match.competition_id, match.away_id)
        before = latest.get(home)
        until = LAST_TWO_LEGGED_TIE.get(competitions[match.competition_id][0], datetime.date.max)
        met_last = before is not None and before == latest.get(away) and match.date <= until
        if before is not None and met_last and _are_legs(matches[before], match):
            matches[before], matches[position] = matches[before]._replace(leg=1), match._replace(leg=2)
        latest[home] = latest[away] = position
    return [Account(facts, *account[1:]) for facts, account in zip(matches, accounts, strict=True)]


def _are_legs(first: Facts, second: Facts) -> bool:
    return (
        first.stage == second.stage
        and first.stage not in ("regular", "group")
        and first.leg != 2
        and first.home_id == second.away_id
        and first.days_from(second) <= MOST_DAYS_BETWEEN_LEGS
    )
