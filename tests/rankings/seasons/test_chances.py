"""The simulation against exact probabilities."""

from itertools import product

import numpy as np
import pytest

from rankings.engine import NONE
from rankings.engine.power.scores import score_grid
from rankings.engine.seasons import outlook as outlook_module
from rankings.engine.seasons import rules as r
from rankings.engine.seasons.position import Position
from rankings.engine.seasons.rules import Round, Rules
from rankings.engine.seasons.season import KNOCKOUT
from rankings.models import Format
from tests.rankings.seasons.worlds import DRAWS, EDGE, PACE, all_play_all, outlook_of, season_of

CLOSE = {"abs": 0.008}  # over three standard errors at 40,000 runs
GOALS = np.arange(21)
MARGIN = GOALS[:, None] - GOALS


def grid(lead, time=1, edge=EDGE):
    rates = time * np.exp(PACE + np.array([1, -1]) * (lead + edge))
    return score_grid(*rates, DRAWS if time == 1 else 1)


def result(lead, **match):
    scores = grid(lead, **match)
    return np.array([scores[MARGIN > 0].sum(), scores.trace(), scores[MARGIN < 0].sum()])


def knockout(day, home, away, *score):
    return (day, home, away, *score, *[NONE] * (4 - len(score)), False, KNOCKOUT)


def test_one_match_decides_a_table_of_two():
    win, draw, loss = result(0.2)
    outlook = outlook_of(season_of(2, [(10, 0, 1)]), 9, [0.2, 0])
    assert outlook.points == pytest.approx([3 * win + draw, 3 * loss + draw], abs=0.025)
    assert outlook.title(0) == pytest.approx(win + draw / 2, **CLOSE)
    assert outlook.playoffs(0) == 0


def test_doubt_in_strength_carries_from_match_to_match():
    errors, weights = np.polynomial.hermite_e.hermegauss(20)
    results = np.array([result(0.3 + 0.5 * 2**0.5 * error) for error in errors])
    win, draw, _ = results.T
    first = weights @ (win**2 + 2 * win * draw + draw**2 / 2 + win * (1 - win - draw)) / weights.sum()
    season = season_of(2, [(10, 0, 1), (17, 0, 1)], Rules(tie_breakers=()))
    assert outlook_of(season, 9, [0.3, 0], doubt=0.5).title(0) == pytest.approx(first, **CLOSE)


def test_places_in_a_table_of_three():
    games, strengths, exact = [(10, 0, 1), (11, 1, 2), (12, 2, 0)], [0.3, 0, -0.1], np.zeros((3, 3))
    for outcomes in product(range(3), repeat=3):
        points, chance = np.zeros(3), 1
        for (_, home, away), outcome in zip(games, outcomes, strict=True):
            points[[home, away]] += [(3, 0), (1, 1), (0, 3)][outcome]
            chance *= result(strengths[home] - strengths[away])[outcome]
        for club, own in enumerate(points):
            exact[club, (points > own).sum() : (points >= own).sum()] += chance / (points == own).sum()
    outlook = outlook_of(season_of(3, games, Rules(tie_breakers=())), 9, strengths)
    assert np.array(outlook.places) == pytest.approx(exact, **CLOSE)


@pytest.mark.parametrize("away_goals", [False, True])
@pytest.mark.parametrize("if_level", [r.PENALTIES, r.EXTRA_TIME, r.HIGHER_SEED])
def test_a_second_leg(away_goals, if_level):
    """The better seed lost 2-1 away."""
    rules = Rules((Round("Final", "1-2", r.TWO_LEGS, r.FIXED, away_goals, if_level),))
    games = [(1, 0, 1, 1, 0), knockout(5, 1, 0, 2, 1), knockout(12, 0, 1, 0, 9)]
    scores = grid(0.1)
    level = {r.PENALTIES: 0.5, r.HIGHER_SEED: 1, r.EXTRA_TIME: result(0.1, time=1 / 3) @ [1, 0.5, 0]}[
        if_level
    ]
    by_one = scores[2, 1] * level + scores[1, 0] if away_goals else scores[MARGIN == 1].sum() * level
    outlook = outlook_of(season_of(2, games, rules), 6, [0.1, 0])
    assert outlook.title(0) == pytest.approx(scores[MARGIN > 1].sum() + by_one, **CLOSE)
    assert outlook.ties == {"1": pytest.approx(outlook.title(0))}


def test_a_best_of_three():
    rules = Rules((Round("Final", "1-2", r.BEST_OF_THREE),))
    home, away = result(0.2) @ [1, 0.5, 0], result(-0.2) @ [0, 0.5, 1]
    exact = home * away + home * (home * (1 - away) + (1 - home) * away)
    assert outlook_of(season_of(2, [(1, 0, 1, 1, 0)], rules), 2, [0.2, 0]).title(0) == pytest.approx(
        exact, **CLOSE
    )


def test_the_leader_has_a_second_chance_in_a_grand_final():
    rules = Rules((Round("Final", "1-2", neutral=True), Round("Grand final", "1-T", neutral=True)))
    assert outlook_of(season_of(2, [(1, 0, 1, 1, 0)], rules), 2).title(0) == pytest.approx(0.75, **CLOSE)


@pytest.mark.parametrize(("bracket", "opponent"), [(r.FIXED, 3), (r.RESEEDED, 5)])
def test_who_meets_the_top_seed_after_an_upset(bracket, opponent):
    rounds = Round("First", "3-6 4-5"), Round("Semifinals", "1-4 2-3", bracket=bracket), Round("Final", "1-2")
    games = [(*game, 1, 0) for game in all_play_all(6)] + [knockout(20, 2, 5, 0, 1), knockout(20, 3, 4, 1, 0)]
    strengths = [3, -3, 0, 0, 0, 0]
    finalists = [stages[2] for stages in outlook_of(season_of(6, games, Rules(rounds)), 20, strengths).stages]
    assert finalists[opponent] < 0.01
    assert finalists[8 - opponent] > 0.99


def test_groups_follow_the_draw_and_results_on_record():
    rules = Rules((Round("Groups", "1-4-5 2-3-6", r.GROUPS), Round("Final", "1-2")))
    wins = [knockout(20 + n, *pair, *score) for n, (pair, score) in enumerate(
        [((5, 0), (1, 0)), ((0, 5), (0, 1)), ((5, 2), (1, 0)), ((2, 5), (0, 1))]
    )]  # fmt: skip
    outlook = outlook_of(season_of(6, [(*game, 1, 0) for game in all_play_all(6)] + wins, rules), 30)
    assert [outlook.stages[club][1] for club in (0, 2, 5)] == [0, 0, 1]


def test_a_tie_outside_any_format_has_its_chance():
    first, second = knockout(5, 0, 1, 1, 0), knockout(12, 1, 0)
    scores = grid(0)
    exact = scores[MARGIN < 1].sum() + scores[MARGIN == 1].sum() / 2
    assert outlook_of(season_of(2, [first, second]), 6).ties == {"0": pytest.approx(exact, **CLOSE)}


def test_such_a_tie_may_follow_a_table_in_which_every_club_has_points():
    table = [(1, 0, 1, 1, 1), (2, 1, 0, 1, 1)]
    legs = [knockout(5, 1, 0, 0, 0), knockout(12, 0, 1)]
    win, draw, _ = result(0)
    (chance,) = outlook_of(season_of(2, table + legs), 6, is_now=True).ties.values()
    assert chance == pytest.approx(win + draw / 2, **CLOSE)


def test_a_bad_index_is_an_error_and_not_a_write_to_other_memory(monkeypatch):
    league_of = outlook_module.league_of
    monkeypatch.setattr(
        outlook_module, "league_of", lambda *given: league_of(*given)._replace(fewest_points=-99)
    )
    with pytest.raises(IndexError):
        outlook_of(season_of(2, [(10, 0, 1)]), 9)


def test_a_huge_lead_is_not_certain():
    rules = Rules((Round("Final", "1-2", r.TWO_LEGS),))
    outlook = outlook_of(season_of(2, [(1, 0, 1, 1, 0), knockout(5, 1, 0, 0, 14)], rules), 6, runs=100)
    assert 0.999 < outlook.title(0) < 1
    assert 0 < outlook.title(1) < 0.001


@pytest.mark.parametrize("seed", range(12))
def test_certain_and_out_hold_for_every_result_to_come(seed):
    random, rules = np.random.default_rng(seed), Rules((Round("Final", "1-2"),))
    games = random.permutation(all_play_all(5)).tolist()
    played = [(1, *game[1:], *random.integers(0, 3, 2).tolist()) for game in games[:7]]
    chances = outlook_of(season_of(5, played + games[7:], rules), 5, runs=10)
    for scores in product([(9, 0), (0, 0), (0, 9)], repeat=3):
        rest = [(*game, *score) for game, score in zip(games[7:], scores, strict=True)]
        for line in season_of(5, played + rest, rules).table(10):
            assert chances.playoffs(line.club) != (0 if line.rank <= 2 else 1)


def test_a_runaway_leader_is_certain_and_the_last_club_out():
    games = [(*game, 1, 0) for game in all_play_all(5) * 2]
    outlook = outlook_of(season_of(5, [*games, (20, 1, 2)], Rules((Round("Final", "1-2"),))), 10, runs=10)
    assert [outlook.playoffs(club) for club in (0, 1, 3, 4)] == [1, 1, 0, 0]


@pytest.mark.parametrize("tie_breaker", r.CRITERIA)
def test_the_simulation_breaks_ties_as_the_table_does(tie_breaker):
    """Only a match between the two hopeless clubs is left."""
    for seed in range(8):
        random = np.random.default_rng(seed)
        games = [(*game, *random.integers(0, 3, 2).tolist()) for game in all_play_all(6)]
        rules, hopeless = Rules(tie_breakers=(tie_breaker,)), [(0, 6, 50), (0, 7, 50)]
        season = season_of(8, [*games, (20, 6, 7)], rules, deductions=hopeless)
        places, lines = np.array(outlook_of(season, 10, runs=200).places), season.lines(10)
        for line in lines[:6]:
            above = sum(other.criteria > line.criteria for other in lines)
            level = sum(other.criteria == line.criteria for other in lines)
            assert places[line.club, above : above + level].sum() == pytest.approx(1)


def test_what_a_result_would_do_averages_to_the_chance_now():
    season = season_of(4, all_play_all(4), Rules((Round("Final", "1-2"),)))
    outlook = outlook_of(season, 9, is_now=True)
    after = np.array(outlook.results["0"])[:, 0, 0]
    assert after[0] > after[1] > after[2]
    assert result(0) @ after == pytest.approx(outlook.playoffs(0), **CLOSE)


def test_chances_add_up_under_every_shipped_format(shipped):
    for each in Format.objects.prefetch_related("rounds"):
        groups = r.groups_named(each.rules.rounds)
        games = [(10, club, (club + groups) % 28) for club in range(28)]
        season = season_of(28, games, each.rules._replace(matches=0, meetings=0), groups)
        outlook = outlook_of(season, 9, np.linspace(0.3, -0.3, 28), doubt=0.1, runs=50)
        rounds = season.bracket.ties
        in_each = [
            {slot for ties in rounds[n:] for tie in ties for slot in tie} - {NONE} for n in range(len(rounds))
        ]
        assert np.sum(outlook.stages, axis=0) == pytest.approx([*map(len, in_each), 1], abs=0.001), each
        assert np.sum(outlook.places, axis=0) == pytest.approx(groups)
        assert np.sum(outlook.places, axis=1) == pytest.approx(1)


@pytest.mark.parametrize(("clubs", "meetings"), [(6, 1), (7, 2), (10, 3)])
def test_inferred_fixtures_complete_a_round_robin(clubs, meetings):
    some = np.random.default_rng(clubs).permutation(all_play_all(clubs))[: clubs + 2].tolist()
    season = season_of(clubs, [(*game, 0, 0) for game in some], lengths=[meetings * (clubs - 1)])
    hosted = np.zeros((clubs, clubs), int)
    for game in season.games + Position(season, 10).fixtures:
        hosted[game.home, game.away] += 1
    assert (hosted + hosted.T == meetings * (1 - np.eye(clubs))).all()
    assert abs(hosted - hosted.T).max() == meetings % 2
