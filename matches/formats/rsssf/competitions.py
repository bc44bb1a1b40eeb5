"""Which of the site's competitions each division of a page is.

In competitions.csv a row's `heading` is a pattern over the division's folded name. The row without one is a
country's top division, which is the first league on its page.
"""

import csv
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from leagues.clubs.names import fold
from leagues.shipped import shipped_rows
from matches.formats.countries import country_code
from matches.formats.rsssf.clubs import without_town
from matches.formats.rsssf.headings import YEARS, division_name
from matches.formats.rsssf.outline import Division

NOT_FIRST_TEAMS = re.compile(
    r"wom[ae]n|femenil|femenin|feminin|ladies|youth|reserv|\b(?:u|sub|under) ?\d\d\b"
)
NOT_A_TOP_DIVISION = re.compile(
    r"second|segunda|third|tercera|\b(?:2|3|ii|iii)$|ascenso|^nevis|^barbuda|^tobago|regional comp|antilles"
)


def place_of(title: str, division: Division) -> str:
    """A country's code, from a heading where a page holds several. Otherwise the page's title, undated."""
    names = [without_town(YEARS.split(text)[0].strip()) for text in (*division.headings, title)]
    return next(filter(None, map(country_code, names)), names[-1])


def competitions_of(title: str, divisions: list[Division]) -> list[str]:
    """A slug for each division, or "" for one that the site does not keep."""
    slugs: list[str] = []
    has_top_division = set()
    for division in divisions:
        place, name = place_of(title, division), division_name(division.name)
        is_excluded = NOT_FIRST_TEAMS.search(fold(" ".join((title, *division.headings))))
        feeds = [] if is_excluded else rules().get(place, [])
        slug = next((slug for slug, heading in feeds if heading and re.search(heading, name)), "")
        is_lower = any(NOT_A_TOP_DIVISION.search(division_name(each)) for each in division.headings)
        if not (slug or is_excluded or is_lower or division.is_cup or place in has_top_division):
            has_top_division.add(place)
            slug = next((slug for slug, heading in feeds if not heading), "")
        slugs.append(slug)
    return slugs


def is_fed(slug: str) -> bool:
    """Whether its division would be recognised on a page. One that staff have added is not."""
    return any(slug == fed for feeds in rules().values() for fed, _heading in feeds)


@cache
def tier_of(slug: str) -> int | None:
    """None for a cup, and for a competition that is not shipped."""
    tiers = (row["tier"] for row in shipped_rows("competitions.csv") if row["slug"] == slug)
    return int(next(tiers, "") or 0) or None


@cache
def rules() -> dict[str, list[tuple[str, str]]]:
    rules = defaultdict(list)
    with (Path(__file__).parent / "competitions.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rules[row["place"]].append((row["competition"], row["heading"]))
    return rules
