"""Invented leagues whose true strength is known."""

import datetime
from itertools import permutations

import numpy as np

from leagues.models import Competition, Team
from matches.models import Match, Stage
from rankings.engine.results import Results

FIRST_DAY = datetime.date(2015, 1, 1).toordinal()


def simulate(random, gaps, clubs=10, seasons=3, entrants=2, spreads=0.45, unconnected=0, by_table=True):
    """League n is `gaps[n]` goals behind. Each season its best few play a cup, the last competition.

    Returns the results, and how far each league's average club really is behind the first league's.
    """
    spreads = np.broadcast_to(spreads, len(gaps))[:, None]
    strength = random.normal(-np.array(gaps)[:, None], spreads, (len(gaps), clubs)).ravel()
    pairs = np.array(list(permutations(range(clubs), 2)))
    days, competitions, sides, goals = [], [], [], []

    def play(day, competition, fixtures, home_edge):
        lead = strength[fixtures[:, 0]] - strength[fixtures[:, 1]] + home_edge
        weaker = np.maximum(1.4 - np.abs(lead) / 2, 0.5)
        score = random.poisson(np.column_stack([weaker + lead.clip(0), weaker + (-lead).clip(0)]))
        days.append(day + random.permutation(len(fixtures)) * 150 // len(fixtures))
        competitions.append(np.full(len(fixtures), competition))
        sides.append(fixtures)
        goals.append(score)
        return np.sign(score[:, 0] - score[:, 1])

    for season in range(seasons):
        day, best = FIRST_DAY + 365 * season, []
        for league in range(len(gaps)):
            won = play(day, league, pairs + league * clubs, 0.4)
            table = np.bincount(pairs[:, 0], won) - np.bincount(pairs[:, 1], won)
            merit = table if by_table else strength.reshape(-1, clubs)[league]
            if league < len(gaps) - unconnected:
                best += (np.argsort(-merit)[:entrants] + league * clubs).tolist()
        ties = [(home, away) for home, away in permutations(best, 2) if home // clubs != away // clubs]
        play(day + 180, len(gaps), np.array(ties), 0.6)

    sides = np.concatenate(sides)
    blank = np.zeros(len(sides), np.int8)
    results = Results(
        id=np.arange(len(sides)),
        day=np.concatenate(days),
        competition=np.concatenate(competitions),
        clubs=sides,
        leagues=sides // clubs,
        goals=np.concatenate(goals),
        stage=blank,
        leg=blank,
        neutral=blank == 1,
        played=blank == 0,
    )
    averages = strength.reshape(-1, clubs).mean(axis=1)
    return results.in_order(), averages[0] - averages


def save(results, slugs):
    """Put simulated results in the database, under these competitions."""
    competitions = [Competition.objects.get(slug=slug) for slug in slugs]
    teams = Team.objects.bulk_create(
        Team(name=f"Club {number}", slug=f"club-{number:03}") for number in range(results.clubs.max() + 1)
    )
    Match.objects.bulk_create(
        Match(
            date=datetime.date.fromordinal(day),
            competition=competitions[competition],
            stage=Stage.unstated(competitions[competition]),
            home=teams[home],
            away=teams[away],
            home_goals=score[0],
            away_goals=score[1],
        )
        for day, competition, (home, away), score in zip(
            results.day, results.competition, results.clubs, results.goals.tolist(), strict=True
        )
    )


def save_region():
    """Three seasons of Liga MX, MLS and Panama, who meet in a cup, and of Cuba, who meet nobody."""
    results, _ = simulate(np.random.default_rng(1), [0, 0.5, 1.5, 2], clubs=8, unconnected=1)
    save(results, ["liga-mx", "mls", "panama-1", "cuba-1", "champions-cup"])
