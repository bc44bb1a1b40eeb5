import numpy as np
import pytest
from scipy.stats import skellam

from rankings.engine.goal_index import goal_difference_indices
from rankings.engine.poisson import expectancy_of_index
from tests.rankings.tuning.simulation import simulate

GAPS = [0, 0.4, 1, 1.7, 2.5]


@pytest.mark.parametrize(
    "world",
    [
        {},
        {"seasons": 1, "entrants": 1},
        {"clubs": 16, "seasons": 4, "entrants": 3, "by_table": False},
        {"spreads": [0.2, 0.3, 0.5, 0.7, 0.9]},
    ],
    ids=["usual", "champions only, once", "the truly best enter", "weak leagues are lopsided"],
)
def test_the_truth_is_recovered_and_the_intervals_cover_it_as_often_as_they_claim(world):
    random, misses, errors = np.random.default_rng(0), [], []
    for _ in range(100):
        results, truth = simulate(random, GAPS, **world)
        goals, error, _ = goal_difference_indices(results, len(GAPS), reference=0)
        misses.append((goals - truth)[1:])
        errors.append(error[1:])
    assert np.abs(np.mean(misses, axis=0)).max() < 0.4 * np.mean(errors)
    assert 0.91 <= np.mean(np.abs(misses) <= 1.96 * np.array(errors)) <= 0.985


def test_a_league_is_not_flattered_by_sending_its_giants():
    results, truth = simulate(np.random.default_rng(0), [0, 1.5], seasons=30, entrants=3, spreads=[0.1, 1.2])
    cup = results[results.competition == 2]
    in_the_cup = np.mean(cup.margin * np.where(cup.leagues[:, 0] == 0, 1, -1))
    assert truth[1] - in_the_cup > 0.7
    assert goal_difference_indices(results, 2, 0).goals[1] == pytest.approx(truth[1], abs=0.2)


def test_a_league_that_nothing_connects_gets_no_estimate():
    results, _ = simulate(np.random.default_rng(0), [0, 1, 2], unconnected=1)
    indices = goal_difference_indices(results, 4, reference=0)
    assert np.isnan(indices.goals).tolist() == [False, False, True, True]
    assert indices.linking_matches.tolist() == [24, 24, 0, 0]
    assert np.isnan(goal_difference_indices(results, 4, reference=2).goals).tolist() == [
        True,
        True,
        False,
        True,
    ]


def test_another_reference_shifts_every_index_alike():
    results, _ = simulate(np.random.default_rng(0), GAPS)
    first, third = (goal_difference_indices(results, len(GAPS), reference).goals for reference in (0, 2))
    assert third == pytest.approx(first - first[2])


@pytest.mark.parametrize(
    ("index", "own", "other"), [(0, 2, 2), (1, 1.5, 2.5), (4.2, 0.45, 4.65), (-1, 2.5, 1.5)]
)
def test_the_expectancy_is_a_win_plus_half_a_draw(index, own, other):
    margin = skellam(own, other)
    assert expectancy_of_index(index, 2, 0.45) == pytest.approx(margin.sf(0) + margin.pmf(0) / 2)
