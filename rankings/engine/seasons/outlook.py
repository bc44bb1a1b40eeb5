"""The chances of how a season ends."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from rankings.engine import NONE, Array
from rankings.engine.power.field import Field
from rankings.engine.seasons import play
from rankings.engine.seasons.certainty import stages_possible
from rankings.engine.seasons.position import Position, knockout_of, league_of, model_of
from rankings.engine.seasons.rules import Bracket
from rankings.engine.seasons.season import Game
from rankings.engine.seasons.ties import Tie, scores_of

RUNS = 10_000
SEED = 500
HAIR = 1e-6  # keeps a chance off 0 and 1, which stand for out and certain
FEWEST_RUNS_WITH_A_RESULT = 100
RANGE = 0.1, 0.9


class Outlook(NamedTuple):
    """Plain values, by club. A chance is exactly 0 or 1 only when no results could make it otherwise."""

    points: list[float]  # the mean
    low: list[float]
    high: list[float]
    places: list[list[float]]  # of each place in its group
    stages: list[list[float]]  # of being in each round, or past it, and last of the title
    ties: dict[str, float]  # by the id of an open tie's first match: that the better record goes on
    # By a fixture's id: after a home win, draw and away win, each side's play-offs and title. None if rare.
    results: dict[str, list[list[list[float]] | None]]
    inferred: int  # fixtures

    def playoffs(self, club: int) -> float:
        return self.stages[club][0] if len(self.stages[club]) > 1 else 0.0

    def title(self, club: int) -> float:
        return self.stages[club][-1]


@dataclass(frozen=True)
class Simulation:
    position: Position
    field: Field  # of the season's clubs, on the position's dates

    @cached_property
    def inputs(self) -> tuple[play.Model, play.League, play.Knockout]:
        season, model = self.position.season, model_of(self.field)
        ties = self.position.ties if season.rules.rounds else []
        knockout = knockout_of(season.rules.rounds, season.bracket, max(season.sizes), ties)
        return model, league_of(self.position, model), knockout

    def digest(self, salt: str) -> str:
        """The same for two simulations only if they give the same outlook."""
        position, (model, league, knockout) = self.position, self.inputs
        is_over = not position.fixtures and all(tie.winner != NONE for tie in position.ties)
        is_over &= len(position.ties) >= sum(map(len, position.season.bracket.ties))
        parts: list[Any] = [*league, *knockout, *(() if is_over else model[:-2])]
        ids = [game.id for game in position.fixtures], [tie.games for tie in position.ties]
        digest = hashlib.sha256(repr((salt, position.is_now, position.season.lengths, ids)).encode())
        for part in parts:
            digest.update(np.asarray(part).tobytes())
        return digest.hexdigest()

    def outlook(self, runs: int = RUNS) -> Outlook:
        position, (model, league, knockout) = self.position, self.inputs
        watched = [game.id for game in position.fixtures if game.id != NONE and position.is_now]
        counts = count(model, league, knockout, runs, len(watched))
        if position.fixtures:
            can, must = stages_possible(position)
        else:
            wild = reached(count(model._replace(wild=True), league, knockout, RUNS))
            can, must = wild > 0, wild == RUNS
        stages = settled(reached(counts) / runs, can, must)

        lowest = league.fewest_points
        low, high = ((lowest + percentiles(counts.points, share)).round(2).tolist() for share in RANGE)
        mean = lowest + counts.points @ np.arange(counts.points.shape[1]) / runs
        if position.season.rules.rounds:
            ties = dict(zip(map(id, position.ties), (counts.ties / runs).tolist(), strict=True))
        else:
            ties = {id(tie): self.lone_tie(tie, runs) for tie in position.ties if tie.is_open}
        results = {}
        for game, seen, then in zip(position.fixtures, counts.results, counts.if_result, strict=False):
            sides = np.ix_([game.home, game.away], [0, -1])
            results[str(game.id)] = [
                settled(then[n] / seen[n], can[sides], must[sides])
                if seen[n] >= FEWEST_RUNS_WITH_A_RESULT
                else None
                for n in range(3)
            ]
        return Outlook(
            points=mean.round(2).tolist(),
            low=low,
            high=high,
            places=(counts.places / runs).round(4).tolist(),
            stages=stages,
            ties={
                str(t.games[0].id): min(max(ties[id(t)], HAIR), 1 - HAIR) for t in position.ties if t.is_open
            },
            results=results,
            inferred=position.inferred,
        )

    def lone_tie(self, tie: Tie, runs: int) -> float:
        """Outside any format, a tie is played out as a cup of two clubs."""
        (model, league, _), clubs = self.inputs, list(tie.clubs)
        pair, rounds = np.ix_(clubs, clubs), (tie.round._replace(pairings="1-2"),)
        two = model._replace(
            strength=model.strength[clubs],
            doubt=model.doubt[clubs],
            pace=model.pace[pair],
            edge=model.edge[pair],
        )
        level = np.zeros(2, np.int64)
        no_table = league._replace(
            record=level,
            fewest_points=0,
            fixtures=league.fixtures[:0],
            group=level,
            groups=1,
            head_to_head_shift=NONE,
        )
        own = replace(tie, clubs=(0, 1), number=0, games=[renumbered(game, clubs) for game in tie.games])
        return float(
            count(two, no_table, knockout_of(rounds, Bracket.of(rounds, [2]), 2, [own]), runs).ties[0] / runs
        )


def renumbered(game: Game, clubs: list[int]) -> Game:
    return game._replace(home=clubs.index(game.home), away=clubs.index(game.away))


def count(
    model: play.Model, league: play.League, knockout: play.Knockout, runs: int, watched: int = 0
) -> play.Counts:
    from rankings.engine.seasons.compiled import (
        play_seasons,
    )  # only processes that simulate pay for starting numba

    clubs, points = len(league.record), league.record >> league.points_shift
    most_left = np.bincount([0, *league.fixtures["home"], *league.fixtures["away"]]).max()
    zeros = partial(np.zeros, dtype=np.int64)
    counts = play.Counts(
        points=zeros((clubs, np.ptp(points) + most_left * league.points_for_win + 1)),
        places=zeros((clubs, np.bincount(league.group).max())),
        stages=zeros((clubs, len(knockout.rounds) + 2)),
        ties=zeros(len(knockout.known)),
        results=zeros((watched, 3)),
        if_result=zeros((watched, 3, 2, 2)),
    )
    run = play.Run(
        np.empty(model.strength.shape[::-1], "f4"),
        np.empty(len(league.fixtures), "i1"),
        scores_of(),
        np.full(len(knockout.last_round), NONE),
        *np.empty((6, clubs), np.int64),
    )
    play_seasons(model, league, knockout, counts, run, runs, np.random.Generator(np.random.SFC64(SEED)))
    return counts


def percentiles(counts: Array, share: float) -> Array:
    """Of each row's whole numbers, interpolated. Rounded outwards, 80% ranges would hold about 85%."""
    at_most, rows = counts.cumsum(axis=1), np.arange(len(counts))
    wanted, seen = share * at_most[:, -1], counts > 0
    whole = (at_most < wanted[:, None]).sum(axis=1)
    exact = whole + 0.5 - (at_most[rows, whole] - wanted) / counts[rows, whole]
    return exact.clip(seen.argmax(axis=1), counts.shape[1] - 1 - seen[:, ::-1].argmax(axis=1))


def reached(counts: play.Counts) -> Array:
    """(clubs, rounds + 1): the runs in which a club was in each round or a later one, and champion."""
    rounds = counts.stages[:, 1:-1]
    return np.column_stack([rounds[:, ::-1].cumsum(axis=1)[:, ::-1], counts.stages[:, -1]])


def settled(chances: Array, can: Array, must: Array) -> list[list[float]]:
    return np.select([must, ~can], [1.0, 0.0], chances.clip(HAIR, 1 - HAIR).round(6)).tolist()
