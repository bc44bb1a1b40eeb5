"""Who is listed on a day, and in what order."""

from dataclasses import dataclass

import numpy as np

from rankings.engine import NONE, Array
from rankings.engine.calendar import years_before
from rankings.engine.history import History
from rankings.engine.membership import Memberships, first_known

UNRANKED = 0


@dataclass(frozen=True)
class ListingRules:
    """League arrays end with an extra entry for no league, which NONE indexes."""

    club_last_day: Array
    league_last_day: Array
    club_in_scope: Array  # 1 or 0 by the club's country; NONE leaves it to the league
    league_in_scope: Array
    idle_years: int


@dataclass(frozen=True)
class Standings:
    """Every club rated by a day, best first; equal ratings in the order of their slugs."""

    club: Array
    rating: Array
    rank: Array  # among the clubs that the listing rules admit, else UNRANKED
    league: Array
    matches: Array
    last_day: Array  # of the club's last rated match
    league_reach: Array  # the day of its league's latest result


def standings_on(day: int, history: History, memberships: Memberships, rules: ListingRules) -> Standings:
    start, stop = history.timeline.span(np.arange(len(rules.club_last_day)), day)
    clubs = np.flatnonzero(stop > start)
    last = history.timeline.values[stop[clubs] - 1]
    last_day = history.results.day[last // 2]
    league = first_known(memberships.last_league(clubs, day), history.results.leagues.ravel()[last])

    reach = memberships.reach.latest(np.arange(len(rules.league_last_day)), day)[0]
    # With no league, or one without results, a club is measured against the method's latest match.
    reach[reach == NONE] = last_day.max(initial=1)
    admitted = (
        (day <= rules.club_last_day[clubs])
        & (day <= rules.league_last_day[league])
        & (last_day >= years_before(reach, rules.idle_years)[league])
        & (first_known(rules.club_in_scope[clubs], rules.league_in_scope[league]) == 1)
    )

    rating = history.ratings_on(clubs, day)
    order = np.argsort(-rating, kind="stable")
    return Standings(
        club=clubs[order],
        rating=rating[order],
        rank=np.where(admitted[order], admitted[order].cumsum(), UNRANKED),
        league=league[order],
        matches=(stop - start)[clubs][order],
        last_day=last_day[order],
        league_reach=reach[league][order],
    )
