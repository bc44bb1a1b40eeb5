"""Which competitions' seasons may have changed since a process last looked."""

from typing import NamedTuple, Self

import numpy as np
from django.utils import timezone

from leagues.models import Competition, Team
from matches.models.seasons import Deduction, Season
from rankings.models.formats import Format, Round
from rankings.raters.match_stamps import BLOCK_SIZE, EVERY_BLOCK, Stamps, read_stamps
from rankings.raters.match_table import Table, changed_blocks, match_table


class Look(NamedTuple):
    matches: Table
    stamps: Stamps | None
    the_rest: int  # a hash of all else that seasons depend on, which seldom changes

    @classmethod
    def take(cls) -> Self:
        """The caller is in a consistent view."""
        tables = [
            model.objects.order_by("pk").values_list()
            for model in (Competition, Season, Deduction, Format, Round)
        ]
        clubs = Team.objects.order_by("pk").values_list("pk", "slug", "name")
        return cls(
            match_table.read(), read_stamps(), hash((timezone.localdate(), *map(tuple, [*tables, clubs])))
        )

    def changed_since(self, earlier: "Look | None") -> list[int]:
        """The ids of competitions."""
        blocks = changed_blocks(earlier and earlier.stamps, self.stamps)
        if not earlier or earlier.the_rest != self.the_rest or EVERY_BLOCK in blocks:
            return list(Competition.objects.values_list("pk", flat=True))
        tables = earlier.matches, self.matches
        ids = [each["competition"][np.isin(each["id"] // BLOCK_SIZE, blocks)] for each in tables]
        return np.union1d(*ids).tolist()
