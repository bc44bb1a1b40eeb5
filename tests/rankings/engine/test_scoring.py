import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.engine.link import Link
from rankings.engine.scoring import Gain, Scores, ranked_probability, reliability


def drawn_from(link, count, seed=0):
    random = np.random.default_rng(seed)
    edge, neutral = random.normal(0.5, 1, count), random.random(count) < 0.3
    column = (random.random((count, 1)) > link.chances(edge, neutral).cumsum(axis=1)).sum(axis=1)
    return edge, neutral, 1 - column


def test_the_ranked_probability_score_of_each_outcome():
    chances = np.tile([0.5, 0.3, 0.2], (3, 1))
    assert ranked_probability(chances, np.array([2, 0, -1])) == pytest.approx([0.145, 0.145, 0.445])


def test_log_loss_is_the_surprise_at_what_happened():
    assert Scores.of(np.array([[0.5, 0.25, 0.25]]), np.array([0])).log_loss == pytest.approx(np.log(4))


def test_a_fit_finds_the_link_that_made_the_results():
    truth = Link(slope=1.6, lean=-0.3, draw_width=0.7)
    assert Link.fit(*drawn_from(truth, 50_000)) == pytest.approx(truth, abs=0.04)


def test_true_chances_lie_on_the_diagonal_and_beat_bolder_ones():
    edge, neutral, margin = drawn_from(Link(), 50_000)
    true, bold = Link().chances(edge, neutral), Link(slope=2).chances(edge, neutral)
    assert max(abs(band.forecast - band.observed) for band in reliability(true, margin)) < 0.02
    assert max(abs(band.forecast - band.observed) for band in reliability(bold, margin)) > 0.1
    gain = Gain.of(bold, true, margin)
    assert gain.mean > gain.margin_of_error > 0


def test_with_no_matches_the_link_is_the_default():
    assert Link.fit(np.empty(0), np.empty(0, bool), np.empty(0, int)) == pytest.approx(Link())


@given(
    st.lists(st.tuples(st.floats(-60, 60), st.booleans(), st.integers(-1, 1)), min_size=1),
    st.integers(1, 300),
)
def test_any_matches_give_a_link_whose_chances_add_up(matches, repeats):
    edge, neutral, margin = (np.repeat(column, repeats) for column in zip(*matches, strict=True))
    chances = Link.fit(edge, neutral, margin).chances(edge, neutral)
    assert (chances >= 0).all()
    assert chances.sum(axis=1) == pytest.approx(1)
