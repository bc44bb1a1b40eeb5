import pytest

from matches.formats import reader
from matches.formats.reading import Hints
from matches.formats.rsssf import read, read_page
from tests.matches.formats.rsssf.pages import LEAGUE, lines, page, sections

CUP = """\
==== Copa de Honduras 2026

Round 1
[Feb 3]
Norte Youth   0-2 Norte
Valle         w/o Pueblo Nuevo   [Pueblo Nuevo withdrew]

Final [Mar 3, Estadio Central]
Norte         1-1 Valle          [aet, 3-4 pen]
"""
REGIONAL = """\
=== Copa Centroamericana 2025

Qualified teams:

Honduras (2):    CD Norte (champions)
                 Puerto-Viejo (runners-up)
Panama (1):      Sporting del Istmo (champions)

Group Stage

Group A

29- 7 Norte-Puerto-Viejo                 1-0x
  [Luis Ruiz-Paz 70]
      Sporting del Istmo-Norte           2-2
 5- 8 Puerto-Viejo-Sporting del Istmo    0-3
x Played in Puerto Alto

  1. Sp. del Istmo           2  1  1  0  5  2  4 (qualified)
  2. Norte (Puerto Alto)     2  1  1  0  3  2  4 (qualified)
  3. Puerto-Viejo            2  0  0  2  0  4  0

Final

(Nov. 26 & Dec. 3)
Sporting del Istmo       Pan Norte                     Hon   0-1  2-1  2-2 aet 4-3p

=== CONCACAF Champions Cup 2026

Round 1
(Feb. 3 & 10)
San Blas FC              USA  Norte                    Hon   4-1   -    - x
"""


def test_a_cup_takes_full_names_from_the_league_but_not_for_a_youth_side():
    cup, league = sections(CUP + LEAGUE)
    assert lines(cup) == [
        "2026-02-03 Norte Youth 0-2 CD Norte",
        "2026-02-03 Atlético del Valle awarded Pueblo Nuevo",
        "2026-03-03 CD Norte 1-1 Atlético del Valle",
    ]
    assert [(each.stage, each.round) for each in cup.records[1:]] == [
        ("knockout", "Round 1"),
        ("final", "Final"),
    ]
    assert (cup.competition, cup.is_main, cup.needs_review, league.is_main) == (
        "honduras-cup",
        False,
        False,
        True,
    )


def test_the_chosen_competition_picks_its_sections():
    found = read(page(LEAGUE + CUP), Hints(competition="honduras-cup"))
    assert [each.is_main for each in found] == [False, True]


def test_a_heading_with_the_wrong_year_yields_to_the_title():
    (cup,) = sections(CUP.replace("2026", "2021"), "Honduras 2024")
    assert {each.date.year for each in cup.records} == {2024}


@pytest.mark.parametrize(
    ("title", "headings", "slugs"),
    [
        (
            "Honduras 2025/26",
            ["Liga Nacional", "Liga de Ascenso", "Liga Mayor"],
            ["honduras-1", "honduras-2", ""],
        ),
        ("Honduras 2025/26", ["Liga de Reservas", "Liga Femenil", "Liga"], ["", "", "honduras-1"]),
        ("Honduras (Women) 2025/26", ["Liga Nacional"], [""]),
        ("Haiti 2025/26", ["Série d'Ouverture", "Série de Clôture"], ["haiti-1", "haiti-1"]),
        ("Cuba 2025/26", ["Liga Apertura 2025", "Liga Clausura 2026"], ["cuba-1", "cuba-1"]),
        ("Saint Kitts and Nevis 2025/26", ["Nevis", "Saint Kitts"], ["", "st-kitts-and-nevis-1"]),
        ("Atlantis 2025/26", ["Liga Nacional"], [""]),
    ],
)
def test_which_competition_each_division_feeds(title, headings, slugs):
    body = "".join(LEAGUE.replace("Liga Nacional", heading) for heading in headings)
    assert [each.competition for each in sections(body, title)] == slugs


def test_both_layouts_of_the_regional_cups():
    groups, final, champions = sections(REGIONAL, "Central American Club Competitions 2025/26")
    assert lines(groups) == [
        "2025-07-29 Norte 1-0 Puerto-Viejo",
        "2025-07-29 Sp. del Istmo 2-2 Norte",
        "2025-08-05 Puerto-Viejo 0-3 Sp. del Istmo",
    ]
    assert [each.home.country for each in groups.records] == ["HN", "PA", "HN"]
    assert (groups.competition, groups.needs_review) == ("central-american-cup", False)
    assert lines(final) == ["2025-11-26 Sp. del Istmo 0-1 Norte", "2025-12-03 Norte 1-2 Sp. del Istmo"]
    assert [(each.leg, each.home_penalties, each.away_penalties) for each in final.records] == [
        (1, None, None),
        (2, 3, 4),
    ]
    assert lines(champions) == ["2026-02-03 San Blas FC 4-1 Norte", "2026-02-10 Norte scheduled San Blas FC"]


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("Norte\t\t  1-0 Valle\t[aet; 5-4]", (1, 0, 5, 4)),
        ("Norte  3-3 Valle  [5-3 aet]", (5, 3, None, None)),
        ("Norte  0-0 Valle  [1-1 aet; 4-3 pen]", (1, 1, 4, 3)),
        ("Norte  awd Valle  [0-3 awarded; originally 2-0]", (0, 3, None, None)),
        ("Norte  awd Valle  [originally 2-0, awarded 0-3]", (0, 3, None, None)),
        ("Norte  1-2 Valle  [agg 2-2; away goals]", (1, 2, None, None)),
    ],
)
def test_other_authors_notes(line, figures):
    (cup,) = sections(f"==== Copa\nFinal [May 2]\n{line}\n")
    (record,) = cup.records
    assert (record.home_goals, record.away_goals, record.home_penalties, record.away_penalties) == figures


def test_a_namesake_from_another_town_keeps_its_town():
    _, cup = sections(
        f"{LEAGUE}==== Copa\nFinal [May 2]\nCD Norte (Puerto Alto)  1-0 CD Norte (Villa Baja)\n"
    )
    assert lines(cup) == ["2026-05-02 CD Norte 1-0 CD Norte (Villa Baja)"]


def test_a_super_cup_between_two_tournaments_is_no_part_of_the_league():
    first, second = (
        LEAGUE.replace("==== Liga Nacional", f"===== {name}") for name in ("Apertura", "Clausura")
    )
    found = sections(f"==== Liga\n{first}Campeón de Campeones\n[Jan 20]\nNorte  1-0 Valle\n{second}")
    assert [(each.competition, len(each.records)) for each in found] == [("honduras-1", 3)] * 2 + [("", 1)]


def test_text_copied_from_a_browser_finds_its_headings_in_the_menus():
    table_and_results = LEAGUE.removeprefix("==== Liga Nacional")
    text = (
        "Honduras 2025/26\n\nLiga Nacional\nPlato de Oro\n\n"
        "Liga Nacional 2025/26\n\nRegular Stage | Top Three\n"
        f"Regular Stage{table_and_results}Top Three{table_and_results}"
        "Plato de Oro\n[May 2]\nNorte  1-0 Otro\n"
    )
    found = [(each.competition, each.stage, len(each.records)) for each in read_page(text).sections]
    assert found[:2] == [("honduras-1", "regular", 3), ("honduras-1", "group", 3)]
    assert [competition for competition, _, _ in found[2:]] == [""]


def test_a_long_aside_does_not_hide_a_label():
    body = (
        "League Cup\n\nSemifinals [Mar 1]\nNorte  1-0 Sur\n\n"
        "Final (played in Puerto Alto)\n[Mar 8]\nNorte  2-0 Valle\n\n"
        "Top Four Cup 2026 (between the best of the league)\n\nFinal [Apr 1]\nSur  1-0 Valle\n"
    )
    assert [[each.stage for each in cup.records] for cup in sections(body)] == [
        ["semifinal", "final"],
        ["final"],
    ]


def test_a_league_is_not_taken_for_a_cup_that_the_page_lacks_unless_it_is_picked():
    data = page(LEAGUE).encode()
    with pytest.raises(reader.SectionsNeeded) as refusal:
        reader.read(data, Hints(competition="honduras-cup"))
    picked = Hints(competition="honduras-cup", sections=(refusal.value.sections[0].title,))
    for hints in picked, Hints(competition="our-own-league"):
        assert [record.competition for record in reader.read(data, hints).records] == [hints.competition] * 3
