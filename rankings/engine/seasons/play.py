"""The rest of a season, played out many times. It is plain Python, which `compiled` makes fast.

It is one file because numba renews its cache only when the file of the outermost function changes, and
so not when only `compiled` does.
"""

from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from rankings.engine import NONE, Array
from rankings.engine.seasons.rules import (
    BEST_OF_THREE,
    DRAWN,
    EXTRA_TIME,
    FIXED,
    GROUPS,
    HIGHER_SEED,
    ONE_MATCH,
    TWO_LEGS,
)

Pair = tuple[int, int]  # of clubs, the better record first
Record = Any  # a row of one of the types below, with its fields as attributes

# Goals are read from a table of Poisson distributions, by log rate and one random number of BITS bits.
MOST_GOALS = 15
RATES, STEPS_A_UNIT, EVEN_RATE = 800, 128, 512  # the last is the row for one goal a match
BITS, ROUGH_BITS = 18, 8
# A club's record is one integer, with a digit of this many bits for each tie-breaker below its points.
DIGIT = 10
LOTS = 64
EXTRA_TIME_SHARE = 30 / 90
ROUT = 1000

FIXTURE = np.dtype([("home", "u4"), ("away", "u4"), ("date", "u4"), ("pace", "f4"), ("edge", "f4")])
ROUND = np.dtype([(name, "i4") for name in ("kind", "bracket", "away_goals", "if_level", "neutral")])
# Its host, goals and shoot-out are by side of the tie, where side 0 has the better record. NONE is unknown.
GAME = np.dtype([("host", "i4"), ("neutral", "i4"), ("goals", "i4", 2), ("shoot_out", "i4")])


class Model(NamedTuple):
    strength: Array  # (clubs, dates): expected. The play-offs are on the last date
    doubt: Array  # (clubs, dates, dates): times independent normal numbers, a club's error on each date
    pace: Array  # (home, away)
    edge: Array  # (home, away)
    draws: float
    wild: bool  # play-off matches are routs or draws, by lot, which shows all that can still happen
    poisson: Array  # (rates, MOST_GOALS + 1): the chance of so many goals or fewer, out of 2 ** BITS
    at_least: Array  # (rates, 2 ** ROUGH_BITS): where to start looking in that, by a number's highest bits


class League(NamedTuple):
    record: Array  # by club, so far
    worth: Array  # (side, goals for, goals against): what a match adds to a record
    points_shift: int
    fewest_points: int
    fixtures: Array
    group: Array
    groups: int
    taken: Array  # (clubs, clubs): points from each opponent so far
    head_to_head_shift: int  # NONE if that is no tie-breaker
    points_for_win: int


class Knockout(NamedTuple):
    rounds: Array
    slots: Array  # (rounds, ties, sides), filled out with NONE. A second side of NONE is the table's leader
    pool: Array  # (rounds, slots): a round reseeds or draws the slots of one pool together. NONE if unnamed
    last_round: Array  # by slot: the last round that names it, or NONE
    known: Array  # (ties on record, 4): round, both clubs, and the winner or NONE
    scores: Array  # (ties on record + 1, 3) of GAME. The last is blank


class Counts(NamedTuple):
    """Of runs."""

    points: Array  # (clubs, points above the lowest total so far)
    places: Array  # (clubs, places in the group)
    stages: Array  # (clubs, rounds + 2): by how many rounds it was in, and the title last
    ties: Array  # by tie on record: won by side 0
    results: Array  # (fixtures watched, home win or draw or away win)
    if_result: Array  # (fixtures watched, result, side, play-offs or title)


class Run(NamedTuple):
    """One playing of the season. It is all the room that the loops need, so they allocate nothing."""

    strength: Array  # (dates, clubs)
    results: Array  # by fixture: 0, 1 or 2 for a home win, draw or away win
    games: Array  # of the tie being played
    holder: Array  # by slot, its club. The rest are by club
    record: Array
    overall: Array  # its place among all groups
    seed: Array  # its place in its group times the number of clubs, plus `overall`
    stage: Array  # how many rounds it was in
    placed: Array  # the last round in which a tie on record fixed its slot
    merit: Array  # for whatever is being sorted


def goals(model: Model, rate: float, luck: int) -> np.uint64:
    # Unsigned, as such an index needs no check of its sign.
    row = np.uint64(
        min(max(int(rate * np.float32(STEPS_A_UNIT) + np.float32(EVEN_RATE + 0.5)), 0), RATES - 1)
    )
    count = np.uint64(model.at_least[row, np.uint64(luck >> BITS - ROUGH_BITS)])
    while model.poisson[row, count] <= luck:
        count += np.uint64(1)
    return count


def score(model: Model, pace: float, gap: float, draws: float, random: Generator) -> tuple[Any, Any]:
    """Poisson goals. Some scores are thrown back, which multiplies the odds of a draw by `draws`."""
    while True:
        chance, last = random.random(), (1 << BITS) - 1
        luck = int(chance * (1 << 53))  # its lowest bits decide the goals, and its highest whether they stand
        home, away = goals(model, pace + gap, luck & last), goals(model, pace - gap, luck >> BITS & last)
        if chance * max(draws, 1.0) < (draws if home == away else 1.0):
            return home, away


def draw_strengths(model: Model, run: Run, random: Generator) -> None:
    clubs, dates = model.strength.shape
    for club in range(clubs):
        for date in range(dates):
            run.strength[date, club] = model.strength[club, date]
        for source in range(dates):
            error = np.float32(random.standard_normal())
            for date in range(source, dates):
                run.strength[date, club] += model.doubt[club, date, source] * error


def play_table(model: Model, league: League, run: Run, random: Generator) -> None:
    for club in range(len(run.record)):
        run.record[club] = league.record[club]
    for n, match in enumerate(league.fixtures):
        gap = run.strength[match.date, match.home] - run.strength[match.date, match.away] + match.edge
        home, away = score(model, match.pace, gap, model.draws, random)
        run.record[match.home] += league.worth[0, home, away]
        run.record[match.away] += league.worth[1, away, home]
        run.results[n] = 1 + (home < away) - (home > away)


def add_head_to_head(league: League, run: Run) -> None:
    shift, record, so_far = league.head_to_head_shift, run.record, run.merit
    for club in range(len(record)):
        so_far[club] = (record[club] >> shift + DIGIT) * league.groups + league.group[club]
    level = 0
    for club in range(len(record)):
        for other in range(len(record)):
            if so_far[club] == so_far[other]:
                record[club] += league.taken[club, other] << shift
                level += club != other
    for n in range(len(league.fixtures) if level else 0):
        match, result = league.fixtures[n], run.results[n]
        if so_far[match.home] == so_far[match.away]:
            record[match.home] += (league.points_for_win * (result == 0) + (result == 1)) << shift
            record[match.away] += (league.points_for_win * (result == 2) + (result == 1)) << shift


def rank(league: League, run: Run, random: Generator) -> int:
    """Order the clubs by record, and return the best."""
    clubs, merit, leader = len(run.record), run.merit, NONE
    for club in range(clubs):
        # Lots part clubs that are level on everything. A finished table keeps its published order.
        merit[club] = run.record[club] * LOTS + (int(random.random() * LOTS) if len(league.fixtures) else 0)
    for club in range(clubs):
        above = in_group = 0
        for other in range(clubs):
            is_above = merit[other] + (other < club) > merit[club]
            above += is_above
            in_group += is_above & (league.group[other] == league.group[club])
        run.overall[club], run.seed[club] = above, in_group * clubs + above
        leader = leader if above else club
    return leader


def winner_of(games: Array, kind: int, away_goals: int, if_level: int) -> int:
    """The side that has won a tie, or NONE if it is unfinished or still level."""
    if kind == BEST_OF_THREE:
        first, second, third = match_winner(games[0]), match_winner(games[1]), match_winner(games[2])
        return first if first == second and games[2].goals[0] == NONE else third
    lead = away_lead = 0
    for n in range(kind):
        game = games[n]
        if game.goals[0] == NONE:
            return NONE
        lead += game.goals[0] - game.goals[1]
        away_lead += game.goals[0] if game.host else -game.goals[1]
    if not lead and games[kind - 1].shoot_out != NONE:
        return int(games[kind - 1].shoot_out)
    if not lead and away_goals and kind == TWO_LEGS:
        lead = away_lead
    return int(lead < 0) if lead or if_level == HIGHER_SEED else NONE


def match_winner(game: Record) -> int:
    return int(game.shoot_out) if game.goals[0] == game.goals[1] else int(game.goals[0] < game.goals[1])


def play_match(model: Model, run: Run, clubs: Pair, game: Record, time: float, random: Generator) -> None:
    """Add the goals of a match, or of a share of its time."""
    home, away = clubs[game.host], clubs[1 - game.host]
    gap = run.strength[-1, home] - run.strength[-1, away] + (0 if game.neutral else model.edge[home, away])
    pace, draws = model.pace[home, away] + log(time), model.draws if time == 1 else 1.0
    scored, conceded = score(model, pace, gap, draws, random)
    if model.wild:
        result = int(3 * random.random())
        scored, conceded = ROUT * (result == 0), ROUT * (result == 2)
    game.goals[game.host] = max(game.goals[game.host], 0) + scored
    game.goals[1 - game.host] = max(game.goals[1 - game.host], 0) + conceded


def play_matches(model: Model, run: Run, clubs: Pair, rule: Record, random: Generator) -> None:
    """Those not yet played. The better record hosts the last, and the clubs take turns before it."""
    count, games = TWO_LEGS if rule.kind == GROUPS else rule.kind, run.games
    for n in range(count):
        game = games[n]
        if n == 2 and game.goals[0] == NONE and match_winner(games[0]) == match_winner(games[1]):
            return
        if game.host == NONE:
            game.host = 1 - games[n - 1].host if n else count == TWO_LEGS
            game.neutral = rule.neutral
        if game.goals[0] == NONE:
            play_match(model, run, clubs, game, 1.0, random)
        if rule.kind == BEST_OF_THREE and match_winner(game) == NONE:
            game.shoot_out = random.random() < 0.5


def load_tie(knockout: Knockout, run: Run, number: int, clubs: Pair) -> int:
    """Take up a tie from its matches so far, and return its place among those on record, or NONE."""
    found, known = NONE, knockout.known
    for n in range(len(known)):
        if known[n, 0] == number and known[n, 1] == clubs[0] and known[n, 2] == clubs[1]:
            found = n
    for n in range(BEST_OF_THREE):
        run.games[n] = knockout.scores[found, n]
    return found


def play_tie(model: Model, run: Run, clubs: Pair, rule: Record, random: Generator) -> int:
    """The side that goes on. A shoot-out is an even chance."""
    last = run.games[(ONE_MATCH if rule.kind == BEST_OF_THREE else rule.kind) - 1]
    was_open = last.goals[0] == NONE
    play_matches(model, run, clubs, rule, random)
    side = winner_of(run.games, rule.kind, rule.away_goals, rule.if_level)
    if side == NONE and was_open and rule.if_level == EXTRA_TIME:
        play_match(model, run, clubs, last, EXTRA_TIME_SHARE, random)
        side = winner_of(run.games, rule.kind, np.int32(0), rule.if_level)  # type: ignore[arg-type]
    return int(random.random() < 0.5) if side == NONE else side


def play_group(model: Model, knockout: Knockout, run: Run, number: int, tie: int, random: Generator) -> None:
    """Its clubs meet twice, and take its slots in order of points, then of their record in the table."""
    slots, holder, merit, size = knockout.slots[number, tie], run.holder, run.merit, 0
    while size < len(slots) and slots[size] != NONE:
        merit[holder[slots[size]]] = -run.overall[holder[slots[size]]]
        size += 1
    for first in range(size):
        for second in range(first):
            one, other = seeded(run, holder[slots[first]], holder[slots[second]])
            load_tie(knockout, run, number, (one, other))
            play_matches(model, run, (one, other), knockout.rounds[number], random)
            for n in range(TWO_LEGS):
                lead = run.games[n].goals[0] - run.games[n].goals[1]
                merit[one] += len(merit) * (3 * (lead > 0) + (lead == 0))
                merit[other] += len(merit) * (3 * (lead < 0) + (lead == 0))
    for first in range(size):
        for second in range(first + 1, size):
            if merit[holder[slots[second]]] > merit[holder[slots[first]]]:
                swap(holder, slots[first], slots[second])


def seeded(run: Run, one: int, other: int) -> Pair:
    return (one, other) if run.overall[one] < run.overall[other] else (other, one)


def swap(holder: Array, slot: int, other: int) -> None:
    holder[slot], holder[other] = holder[other], holder[slot]


def rearrange(knockout: Knockout, run: Run, number: int, random: Generator) -> None:
    """Reseed a round's clubs, or draw them."""
    pool, holder, is_drawn = knockout.pool[number], run.holder, knockout.rounds[number].bracket == DRAWN
    for slot in range(len(pool)):
        seen = 1
        for other in range(slot + 1, len(pool) if pool[slot] != NONE else 0):
            if pool[other] == pool[slot]:
                seen += 1
                if (
                    random.random() * seen < 1
                    if is_drawn
                    else run.seed[holder[other]] < run.seed[holder[slot]]
                ):
                    swap(holder, slot, other)


def follow_the_record(knockout: Knockout, run: Run, number: int) -> None:
    """Move as few clubs as it takes for the ties on record to be played, whatever the format made."""
    slots, known = knockout.slots[number], knockout.known
    for n in range(len(known)):
        if known[n, 0] != number:
            continue
        one, other, best, best_fit = known[n, 1], known[n, 2], NONE, NONE
        for tie in range(len(slots)):
            fit = room = 0
            for side in range(slots.shape[1]):
                if slots[tie, side] != NONE:
                    club = run.holder[slots[tie, side]]
                    is_placed = run.placed[club] == number
                    fit += (2 * (club == one) + (club == other)) * (4 if is_placed else 1)
                    room += (club == one) | (club == other) | (not is_placed)
            if room >= 2 and fit > best_fit:
                best, best_fit = tie, fit
        if best != NONE:
            move_into(slots[best], run, number, one, other)
            move_into(slots[best], run, number, other, one)


def move_into(tie: Array, run: Run, number: int, club: int, opponent: int) -> None:
    """Unless a club is in a tie, swap it with the last of that tie's clubs that is free to go."""
    if run.placed[club] == number:
        return
    free, run.placed[club] = NONE, number
    for slot in tie:
        if slot != NONE and run.holder[slot] == club:
            return
        if slot != NONE and run.placed[run.holder[slot]] != number and run.holder[slot] != opponent:
            free = slot
    for slot in range(len(run.holder)):
        if run.holder[slot] == club:
            swap(run.holder, slot, free)
            return


def play_round(
    model: Model, knockout: Knockout, counts: Counts, run: Run, number: int, leader: int, random: Generator
) -> None:
    rule, holder = knockout.rounds[number], run.holder
    for tie in range(knockout.slots.shape[1]):
        first, second = knockout.slots[number, tie, 0], knockout.slots[number, tie, 1]
        if first != NONE and rule.kind == GROUPS:
            play_group(model, knockout, run, number, tie, random)
        elif first != NONE and (second != NONE or holder[first] != leader):
            clubs = seeded(run, holder[first], leader if second == NONE else holder[second])
            found = load_tie(knockout, run, number, clubs)
            side = NONE if found == NONE else knockout.known[found, 3]
            if side == NONE:
                side = play_tie(model, run, clubs, rule, random)
            if found != NONE:
                counts.ties[found] += side == 0
            holder[first] = clubs[side]
            if second != NONE:
                holder[second] = clubs[1 - side]


def tally(league: League, counts: Counts, run: Run, champion: int) -> None:
    clubs = len(run.record)
    counts.stages[champion, -1] += 1
    for club in range(clubs):
        counts.points[club, (run.record[club] >> league.points_shift) - league.fewest_points] += 1
        counts.places[club, run.seed[club] // clubs] += 1
        counts.stages[club, run.stage[club]] += 1
    for n in range(len(counts.results)):
        match, result = league.fixtures[n], run.results[n]
        counts.results[n, result] += 1
        for side in range(2):
            club = match.away if side else match.home
            counts.if_result[n, result, side, 0] += run.stage[club] > 0
            counts.if_result[n, result, side, 1] += club == champion


def play_seasons(
    model: Model, league: League, knockout: Knockout, counts: Counts, run: Run, runs: int, random: Generator
) -> None:
    clubs = len(run.record)
    for _ in range(runs):
        draw_strengths(model, run, random)
        play_table(model, league, run, random)
        if league.head_to_head_shift != NONE:
            add_head_to_head(league, run)
        champion = leader = rank(league, run, random)
        for club in range(clubs):
            run.holder[run.seed[club] // clubs * league.groups + league.group[club]] = club
            run.stage[club], run.placed[club] = 0, NONE
        for number in range(len(knockout.rounds)):
            if knockout.rounds[number].bracket != FIXED:
                rearrange(knockout, run, number, random)
            follow_the_record(knockout, run, number)
            for slot in range(len(run.holder)):
                if knockout.last_round[slot] >= number:
                    run.stage[run.holder[slot]] = number + 1
            play_round(model, knockout, counts, run, number, leader, random)
            champion = run.holder[knockout.slots[number, 0, 0]]
        tally(league, counts, run, champion)
