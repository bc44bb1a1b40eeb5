"""The season pages of RSSSF, as HTML or as text. See docs/rsssf.md."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from matches.formats.limits import FileRefused
from matches.formats.reading import Hints, Section
from matches.formats.rsssf import markup
from matches.formats.rsssf.clubs import Clubs
from matches.formats.rsssf.competitions import competitions_of, is_fed, place_of, tier_of
from matches.formats.rsssf.markup import recognises
from matches.formats.rsssf.outline import Outline
from matches.formats.rsssf.sections import DivisionReader, PageSection

__all__ = ["Page", "PageSection", "read", "read_page", "recognises"]

MOST_LINES, MOST_PHASES = 100_000, 400
SHARED_LEAGUES = ("US", "CA")  # whose pages list the clubs of both


@dataclass
class Page:
    author: str
    sections: list[PageSection]  # Those of the first league, or else of the first cup, are the main ones.


def read_page(page: str, year: int | None = None) -> Page:
    """`year` is that in which the dates begin, for a page that names none."""
    text = markup.as_text(page)
    lines = markup.body_lines(text)
    _check_size(len(lines), MOST_LINES)
    outline = Outline(lines)
    divisions = outline.divisions
    _check_size(
        sum(bool(each.entries or each.tables) for one in divisions for each in one.phases), MOST_PHASES
    )
    places = [place_of(outline.title, division) for division in divisions]
    by_place = defaultdict(list)
    for place, division in zip(places, divisions, strict=True):
        by_place[place].append(division)
    clubs = {
        place: Clubs(found, place if len(place) == 2 and place not in SHARED_LEAGUES else "")
        for place, found in by_place.items()
    }
    readers = [
        DivisionReader(division, slug, clubs[place], outline.title, year)
        for division, slug, place in zip(
            divisions, competitions_of(outline.title, divisions), places, strict=True
        )
    ]
    # Leagues first, as their tables tell what the short names in the cups mean.
    sections = {reader: reader.sections() for reader in sorted(readers, key=lambda each: each.is_cup)}
    with_matches = [found for found in sections.values() if any(each.records for each in found)]
    main = min(with_matches, key=lambda found: _precedence(found[0].competition), default=[])
    seen: Counter[str] = Counter()
    for found in sections.values():
        for section in found:
            section.is_main = found is main
    in_order = [section for reader in readers for section in sections[reader]]
    for section in in_order:
        seen[section.title] += 1
        if seen[section.title] > 1:
            section.title += f" ({seen[section.title]})"
    return Page(markup.author_of(text), in_order)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise FileRefused(_("This is far longer than a page of RSSSF. Bring one season at a time."))


def _precedence(competition: str) -> int:
    """Top divisions and cups that the site keeps, then lower divisions, then the rest."""
    return 2 if not competition else int((tier_of(competition) or 1) > 1)


def read(text: str, hints: Hints) -> list[Section]:
    """The main sections are the chosen competition's. Another's are taken for it only if they are picked."""
    sections = read_page(text, hints.year).sections
    if hints.competition:
        is_on_page = any(section.competition == hints.competition for section in sections)
        for section in sections:
            if is_on_page or (section.competition and is_fed(hints.competition)):
                section.is_main = section.competition == hints.competition
            section.records = [each._replace(competition=hints.competition) for each in section.records]
    return list(sections)
