"""Where seasons begin, and where their play-offs do, for matches that do not say. No score is looked at."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from statistics import median_low

Meeting = tuple[int, int, int]  # day, home club, away club

# In days.
SHORTEST_BREAK = 7
BREAK = 21
CUP_BREAK = 60
SUMMER = 75
LONGEST_BREAK_IN_SEASON = 125
NEARLY_A_YEAR = 320
LAST_DAYS = 5  # of a knockout, in which only its semifinalists can still be playing
OPENING = 14  # by which every club has played its first match

SHORT_TABLE = 10  # matches for each club
LAST_MONTH_OF_WINTER = 4


class Tally:
    """How many matches each club has had in a season so far, and when its last was."""

    def __init__(self, meetings: Sequence[Meeting] = ()) -> None:
        self.meetings: list[Meeting] = []
        self.count: Counter[int] = Counter()
        self.last: dict[int, int] = {}
        for meeting in meetings:
            self.add(meeting)

    def add(self, meeting: Meeting) -> None:
        self.meetings.append(meeting)
        for club in meeting[1:]:
            self.count[club] += 1
            self.last[club] = meeting[0]

    def first_to_stop(self) -> list[int]:
        """A few clubs that surely missed the play-offs, if there were any."""
        return sorted(self.last, key=self.last.__getitem__)[: len(self.last) // 6 + 1]

    def length_before_knockout(self) -> int:
        """Each club's matches in the table, if a few clubs then played on as in a knockout. Else 0."""
        stopped, (end, *finalists) = self.first_to_stop(), self.meetings[-1]
        length = max(self.count[club] for club in stopped)
        idle = sum(last <= end - 3 for last in self.last.values())
        is_knockout = (
            end - self.last[stopped[-1]] >= SHORTEST_BREAK
            and idle >= len(self.last) / 2
            and sum(last > end - LAST_DAYS for last in self.last.values()) <= 4
            and min(self.count[club] for club in finalists) >= length + 2
            and length >= max(5, 0.7 * 2 * len(self.meetings) / len(self.count))
        )
        return length if is_knockout else 0


def season_starts(meetings: Sequence[Meeting], is_cup: bool, length: Callable[[int, int], int]) -> list[int]:
    """Positions of each season's first match.

    `length` gives each club's matches by the format, or 0, from a season's first day and number of clubs.
    """
    starts, so_far = [0], Tally()
    for position, meeting in enumerate(meetings):
        day = meeting[0]
        last_day, *last_clubs = meetings[max(position - 1, 0)]
        is_second_leg = day - last_day < BREAK and set(last_clubs) == set(meeting[1:])
        if day - last_day >= SHORTEST_BREAK and not is_second_leg:
            opening = meetings[position : bisect_left(meetings, (day + OPENING,))]
            coming = {club for _, *clubs in opening for club in clubs}
            if cup_is_over(so_far, day, coming) if is_cup else league_is_over(so_far, day, coming, length):
                starts.append(position)
                so_far = Tally()
        so_far.add(meeting)
    return starts


def cup_is_over(so_far: Tally, day: int, coming: set[int]) -> bool:
    is_afresh = not coming <= so_far.count.keys() or day - so_far.meetings[0][0] >= NEARLY_A_YEAR
    return day - so_far.meetings[-1][0] >= CUP_BREAK and is_afresh


def league_is_over(so_far: Tally, day: int, coming: set[int], length: Callable[[int, int], int]) -> bool:
    """A break alone proves little: some winters are longer than the same league's summer."""
    first, gap, clubs = so_far.meetings[0][0], day - so_far.meetings[-1][0], len(so_far.count)
    usual, newcomers = median_low(so_far.count.values()), coming - so_far.count.keys()
    everyone_returns = len(coming) >= 0.8 * clubs
    round_robins, over = divmod(usual, clubs - 1)
    is_complete = round_robins >= 2 and not over and len(set(so_far.count.values())) == 1
    if is_complete and newcomers and everyone_returns:
        return True
    if gap < BREAK:  # early in a season, a few rearranged matches can look like a knockout
        return everyone_returns and so_far.length_before_knockout() >= min(clubs - 1, SHORT_TABLE)
    if so_far.length_before_knockout() and (newcomers or not coming.isdisjoint(so_far.first_to_stop())):
        return True
    # Clubs that have met once by the winter come back for the return matches.
    is_half_time = round_robins == 1 and date.fromordinal(day).month <= LAST_MONTH_OF_WINTER
    return (
        gap > LONGEST_BREAK_IN_SEASON
        or (day - first >= NEARLY_A_YEAR and (gap >= 2 * BREAK or everyone_returns))
        or (bool(newcomers) and (usual >= max(5, clubs / 2) or gap >= CUP_BREAK))
        or (everyone_returns and 0 < length(first, clubs) <= usual)
        or (everyone_returns and gap >= SUMMER and not over and not is_half_time)
    )


def find_playoffs(meetings: Sequence[Meeting], length: int) -> list[bool]:
    """Which of a season's matches come after the table, in which each club has `length` matches."""
    whole, so_far = Tally(meetings), Tally()
    # A match that is missing or doubled upsets the counts, so the weakest clubs must also have finished.
    table_lasts_to = whole.last[whole.first_to_stop()[-1]]
    found, began = [], None
    for meeting in meetings:
        day, *clubs = meeting
        has_finished = day > table_lasts_to and any(so_far.count[club] >= length for club in clubs)
        if has_finished and began is None:
            began = day
        found.append(has_finished or (began is not None and day > began + 1))
        so_far.add(meeting)
    return found
