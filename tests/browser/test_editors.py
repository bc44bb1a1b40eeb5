"""An editor, who is no superuser, at work in Chromium."""

import pytest
from playwright.sync_api import expect

from leagues.models import Competition, Team
from matches.models import Match
from rankings.publishing.recompute import recompute
from tests.browser.accessibility import serious_violations
from tests.browser.conftest import PHONE, sign_in
from tests.cast import club, play

HOSTS = ["Ashford", "Brindle", "Cálder", "Dunmore", "Elmwood", "Fellgate", "Garside", "Holt", "Ingle"]
GUESTS = ["Jarrow", "Kestrel", "Lowick", "Marden", "Norley", "Oakham", "Penrose", "Quarry", "Redcar"]
DAY = "2020-03-07"


@pytest.fixture
def desk(page, editor):
    sign_in(page, editor)
    return page


def open_grid(page):
    page.goto(f"/admin/matches/match/grid/?competition={Competition.objects.get(slug='mls').pk}&date={DAY}")


def that_day():
    return {(m.home.name, m.score, m.away.name) for m in Match.objects.filter(date=DAY)}


def test_nine_results_by_keyboard_in_one_save(desk):
    pairs = list(zip(HOSTS, GUESTS, strict=True))
    for home, away in pairs:
        play("2020-02-01", away, "1-1", home)
    play("2020-02-01", "Calais", "1-1", "Duncan", "usl")
    for home, away in pairs[:2]:
        play(DAY, home, "v", away)

    desk.get_by_role("link", name="Enter a matchday").click()
    desk.get_by_label("Competition").select_option(label=Competition.objects.get(slug="mls").name)
    desk.get_by_label("Date").fill(DAY)
    desk.get_by_role("button", name="Open the grid").press("Enter")
    expect(desk.locator("[name=form-0-home_goals]")).to_be_focused()
    desk.keyboard.type("0-1\n1-1\n")
    for goals, (home, away) in enumerate(pairs[2:], 2):
        for cell in (home[:3].lower().replace("á", "a"), str(goals), "1", away[:4]):
            desk.keyboard.type(cell)
            desk.keyboard.press("Tab")
    desk.keyboard.press("Control+Enter")

    expect(desk.get_by_text("Saved 9 matches")).to_be_visible()
    assert that_day() == {(home, f"{goals}–1", away) for goals, (home, away) in enumerate(pairs)}
    recompute()
    expect(desk.locator(".moves .up")).to_have_count(9, timeout=20_000)


def test_an_error_and_a_warning_keep_what_was_typed(desk):
    play("2020-02-01", "Ashford", "1-1", "Brindle")
    open_grid(desk)
    desk.keyboard.type("ash\n12\n\nbri\n")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_text("Give a score for both clubs")).to_be_visible()
    expect(desk.locator("[name=form-0-away_goals]")).to_be_focused()
    desk.keyboard.type("0")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_label("save anyway")).to_be_focused()
    desk.keyboard.press("Space")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_text("Saved 1 match")).to_be_visible()
    assert that_day() == {("Ashford", "12–0", "Brindle")}


def test_the_leagues_clubs_come_first_but_a_full_name_means_that_club(desk):
    play("2020-02-01", "Ashford Town", "1-1", "Brindle")
    club("Ashford"), club("<b>Ashes</b>")
    open_grid(desk)
    desk.keyboard.type("ash")
    expect(desk.get_by_role("listbox").get_by_role("option")).to_have_text(
        ["Ashford Town", "Ashford", "<b>Ashes</b>"]
    )
    desk.keyboard.type("ford\n")
    expect(desk.locator("[name=form-0-home]")).to_have_value("Ashford")


def test_typing_in_the_last_row_adds_another(desk):
    play("2020-02-01", "Ashford", "1-1", "Brindle")
    open_grid(desk)
    for number in (9, 10):
        desk.locator(f"[name=form-{number}-home]").fill("Ashford")
    desk.locator("[name=form-9-home]").clear()
    desk.locator("[name=form-10-home_goals]").press_sequentially("2")
    desk.locator("[name=form-10-away_goals]").fill("0")
    desk.locator("[name=form-10-away]").fill("bri")
    desk.get_by_role("option", name="Brindle").click()
    desk.get_by_role("button", name="Save all").click()
    expect(desk.get_by_text("Saved 1 match")).to_be_visible()


def test_merging_two_clubs(desk):
    play("2020-02-01", "Ashford Town", "1-0", "Brindle")
    play("2020-02-08", "Ashford Town", "2-2", "Calder")
    play("2020-02-01", "Ashford Town FC", "3-0", "Brindle")
    desk.get_by_role("link", name="Likely duplicates").click()
    desk.get_by_role("link", name="Preview merge").click()
    desk.get_by_label("Keep Ashford Town FC 3–0").check()
    desk.get_by_role("button", name="Merge the clubs").click()
    expect(desk.get_by_text("Merged Ashford Town FC into Ashford Town")).to_be_visible()
    expect(desk.locator("[name=aliases-0-name]")).to_have_value("Ashford Town FC")
    assert sorted(match.score for match in Team.objects.get(name="Ashford Town").home_matches.all()) == [
        "2–2",
        "3–0",
    ]
    assert not Team.objects.filter(name="Ashford Town FC").exists()


def test_the_weights_refuse_an_editor(desk):
    expect(
        desk.locator("a[href^='/admin/rankings/']:not([href*=season], [href$='rankings/'])")
    ).to_have_count(0)
    for address in ("weight/", "weight/add/", "method/"):
        assert desk.goto(f"/admin/rankings/{address}").status == 403


def test_the_daily_pages_fit_a_phone_and_are_accessible(desk):
    match = play(DAY, "Ashford Town", "v", "Brindle")
    other = club("Ashford Town FC")
    desk.set_viewport_size(PHONE)
    for address in (
        "",
        f"matches/match/grid/?competition={match.competition_id}&date={DAY}",
        f"matches/match/{match.pk}/change/",
        f"matches/match/{match.pk}/history/",
        f"rating-moves/?match={match.pk}&waits=99",
        "leagues/mergedclub/duplicates/",
        f"leagues/mergedclub/merge/?keep={match.home_id}&drop={other.pk}",
    ):
        desk.goto(f"/admin/{address}")
        assert desk.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        assert serious_violations(desk) == [], address


def test_a_club_added_in_another_tab_is_the_one_typed(desk):
    play("2020-02-01", "Ashford City", "1-1", "Brindle")
    open_grid(desk)
    club("Ashford")
    desk.locator("[name=form-1-home]").click()
    desk.keyboard.type("Ashford\n")
    expect(desk.locator("[name=form-1-home]")).to_have_value("Ashford")


def test_the_living_club_is_taken_before_a_dissolved_ones_alias(desk):
    club("Elm FC", dissolved_on="2013-05-31").aliases.create(name="Elm")
    club("Atlético Elm")
    open_grid(desk)
    desk.keyboard.type("elm\n")
    expect(desk.locator("[name=form-0-home]")).to_have_value("Atlético Elm")


def test_the_cursor_skips_a_postponed_match_and_a_doubt_is_answered_by_keyboard(desk):
    play(DAY, "Ashford", "v", "Brindle", status="postponed")
    play(DAY, "Dunmore", "v", "Elmwood")
    play("2020-03-03", "Holt", "2-0", "Ingle")
    open_grid(desk)
    desk.keyboard.type("3-1\nhol\n2-0\ning\n")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_label("The same match")).to_be_focused()
    desk.keyboard.press("Space")
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_text("taken to be the match already held")).to_be_visible()
    assert that_day() == {("Ashford", "v", "Brindle"), ("Dunmore", "3–1", "Elmwood")}
