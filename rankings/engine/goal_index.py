"""The goal difference index: by how many goals an average club of one league beats one of another.

One ridge regression explains every margin, in leagues and cups together:

    margin = (league + club) at home - (league + club) away + home edge + noise

League matches show how far above its league a cup entrant stands, so the cup does not flatter the league.
The penalties are the inverse variances of a random-effects model, learnt from the same matches, and that
model also gives the standard errors. Importing this starts SciPy.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from rankings.engine import AWAY, HOME, NONE, Array
from rankings.engine.results import Results

ROUNDS = 4
# Variances in goals squared. The first two only start the rounds, and steady them when matches are few.
FIRST_NOISE, FIRST_SPREAD = 3.0, 0.3
HOME_EDGE_SPREAD = 0.04  # between competitions
UNBOUNDED = 1e4
# A group's own variance is mixed with the common one, which counts as this many members.
POOLED_MATCHES, POOLED_CLUBS = 20, 0.5


class Indices(NamedTuple):
    """By league position. Goals and error are NaN where no chain of matches reaches the reference."""

    goals: Array
    error: Array  # one standard error
    linking_matches: Array


class Pairings(NamedTuple):
    """Matches that differ only in their score, as one row: the same answer from a fraction of the memory."""

    results: Results  # one match of each
    matches: Array
    margin: Array  # their mean
    margin_var: Array

    @classmethod
    def of(cls, results: Results) -> Self:
        columns = *results.clubs.T, *results.leagues.T, results.competition, results.neutral
        order = np.lexsort(columns)
        differs = np.any([np.diff(column[order]) != 0 for column in columns], axis=0)
        first = np.flatnonzero(np.append(True, differs))
        matches, margin = np.diff(first, append=len(order)), results.margin[order].astype(float)
        mean, square = (np.add.reduceat(margin**power, first) / matches for power in (1, 2))
        return cls(results[order[first]], matches, mean, square - mean**2)


def goal_difference_indices(results: Results, league_count: int, reference: int) -> Indices:
    known = (results.leagues != NONE).all(axis=1)
    links = results.leagues[known & (results.leagues[:, HOME] != results.leagues[:, AWAY])]
    graph = sparse.coo_array((np.ones(len(links)), tuple(links.T)), shape=(league_count, league_count))
    component = connected_components(graph, directed=False)[1]
    connected = component == component[reference]

    index, error = np.full(league_count, np.nan), np.full(league_count, np.nan)
    index[reference] = error[reference] = 0
    if connected.sum() > 1:
        pairings = Pairings.of(results[known & connected[results.leagues[:, HOME]]])
        estimates, errors = regress(pairings, league_count, reference)
        index[connected], error[connected] = estimates[connected], errors[connected]
    return Indices(index, error, np.bincount(links.ravel(), minlength=league_count))


def regress(pairings: Pairings, league_count: int, reference: int) -> tuple[Array, Array]:
    results, matches, margin, margin_var = pairings
    # A club that changes league is a new member of the other, with an effect of its own.
    members, member = np.unique(
        results.clubs.astype(int) * league_count + results.leagues, return_inverse=True
    )
    league_of, count = members % league_count, len(members)
    design = design_matrix(results, member, count, league_count)

    noise, spread = np.full(len(results), FIRST_NOISE), np.full(count, FIRST_SPREAD)
    variances = np.full(design.shape[1], HOME_EDGE_SPREAD)
    variances[count : count + league_count + 1] = UNBOUNDED
    for _ in range(ROUNDS):
        variances[:count] = spread
        weighted = design.T @ sparse.diags_array(matches / noise)
        precision = (weighted @ design + sparse.diags_array(1 / variances)).tocsc()
        factors = splu(precision, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        effects = factors.solve(weighted @ margin)
        # One step of expectation-maximisation, taking each effect's doubt as if the others were known.
        doubt = 1 / precision.diagonal()
        squares = (margin - design @ effects) ** 2 + margin_var + abs(design) @ doubt
        noise = group_variances(squares, matches, results.competition, FIRST_NOISE, POOLED_MATCHES)
        # Matches say nothing of what a league's members have in common: that share of the doubt stays whole.
        own_doubt = doubt[:count] + (spread - doubt[:count]) / np.bincount(league_of)[league_of]
        squares = effects[:count] ** 2 + own_doubt
        spread = group_variances(squares, np.ones(count), league_of, FIRST_SPREAD, POOLED_CLUBS)

    # A league's average club is the mean of its members, each by the matches it played within the league.
    within = results.leagues[:, HOME] == results.leagues[:, AWAY]
    played = np.bincount(member[within].ravel(), matches[within].repeat(2), minlength=count)
    average = np.zeros((design.shape[1], league_count))
    average[np.arange(count), league_of] = played / np.maximum(np.bincount(league_of, played), 1)[league_of]
    average[count : count + league_count] = np.eye(league_count)
    gaps = average[:, [reference]] - average
    return effects @ gaps, np.sqrt((gaps * factors.solve(gaps)).sum(axis=0))


def design_matrix(results: Results, member: Array, count: int, league_count: int) -> sparse.csr_array:
    """Columns: members, leagues, the common home edge, and each competition's departure from it."""
    edge, hosted = count + league_count, ~results.neutral
    leagues, competition = results.leagues.astype(np.int32), results.competition.astype(np.int32)
    columns = [
        member.astype(np.int32),
        count + leagues,
        np.full_like(competition, edge),
        edge + 1 + competition,
    ]
    signs = np.column_stack([np.tile(np.array([1, -1, 1, -1], np.int8), (len(results), 1)), hosted, hosted])
    row_starts = np.arange(0, signs.size + 1, signs.shape[1], dtype=np.int32)
    design = sparse.csr_array((signs.ravel(), np.column_stack(columns).ravel(), row_starts))
    design.sum_duplicates()
    design.eliminate_zeros()
    return design


def group_variances(squares: Array, counts: Array, group: Array, first_guess: float, pooled: float) -> Array:
    """For each item, the mean square of its group, drawn towards that of all."""
    common = (squares @ counts + pooled * first_guess) / (counts.sum() + pooled)
    sizes = np.bincount(group, counts)[group]
    own = np.bincount(group, squares * counts)[group] / sizes
    # By ratio: a plain mean would inflate a tight league's small variance several times over.
    return own * (common / own) ** (pooled / (sizes + pooled))
