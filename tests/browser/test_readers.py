import pytest
from playwright.sync_api import expect

from leagues.models import Team
from tests.browser.accessibility import serious_violations
from tests.browser.conftest import DESKTOP, PHONE
from tests.season import pages, play_season, publish

WIDTHS = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["375", "1280"])


@pytest.fixture(autouse=True)
def season(live_server, shipped):
    play_season()


def faults(page):
    serious = serious_violations(page, preload=True)
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    return serious + [("sideways scroll", overflow)] * (overflow > 0)


@pytest.mark.parametrize(
    ("viewport", "scheme", "language"), [(PHONE, "dark", "es"), (DESKTOP, "light", "en")], ids=["375", "1280"]
)
def test_every_page_fits_and_is_accessible(page, live_server, viewport, scheme, language):
    Team.objects.filter(slug="ashford").update(
        name="Asociación Deportiva Ashfordshire Metropolitans Reserves"
    )
    publish()
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=scheme)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    unlike_their_twins = ("/clubs/", "/matches/")
    addresses = [each for each in pages() if "method=" not in each or each.startswith(unlike_their_twins)]
    found = {}
    for address in [*addresses, "/head-to-head/?club=o&", "/?sort=no&", "/nowhere/?"]:
        page.goto(f"{address}lang={language}")
        found[address] = faults(page)
    assert {address: each for address, each in found.items() if each} == {}
    assert all(url.startswith(live_server.url) for url in requested)


@WIDTHS
def test_from_the_table_to_a_match_and_a_head_to_head_without_javascript(chromium, live_server, viewport):
    with chromium.new_context(
        base_url=live_server.url, viewport=viewport, java_script_enabled=False
    ) as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("searchbox").fill("leon")
        page.get_by_role("searchbox").press("Enter")
        expect(page.locator("tbody tr")).to_have_count(1)
        page.get_by_role("link", name="León Dorado").last.click()
        expect(page.get_by_role("img", name="Rating of León Dorado over time")).to_be_visible()
        page.locator("td.outcome a").last.click()
        expect(page.get_by_role("heading", name="Why the ratings moved")).to_be_visible()
        page.get_by_role("main").get_by_role("link", name="Head to head").click()
        page.get_by_label("Opponent").fill("ashford")
        page.get_by_label("The first club plays").select_option("neutral")
        page.get_by_role("button", name="Compare").click()
        expect(page.locator(".team a")).to_have_text(["León Dorado", "Ashford"])
        page.get_by_role("link", name="Español").click()
        page.get_by_role("link", name="Ligas", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Ligas")


@WIDTHS
def test_filter_date_sort_and_switch_method(page, viewport):
    page.set_viewport_size(viewport)
    page.goto("/")
    if not page.get_by_label("Date").is_visible():
        page.get_by_text("Filters and date").click()
    page.get_by_label("League").select_option("mls")
    page.get_by_label("Date").fill("2020-03-01")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**/rankings/top-500/2020-03-01/?*")
    page.get_by_role("link", name="Club", exact=True).click()
    expect(page.locator("tbody .club > a")).to_have_text(["Ashford", "Brindle", "Corwick", "Dunmore"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert download.value.suggested_filename == "top-500-sort-club-league-mls-2020-03-01.csv"
    page.get_by_role("link", name="Power ranking").click()
    page.wait_for_url("**/rankings/power/2020-03-01/?league=mls*")
    expect(page.locator("tbody .club > a")).to_have_count(4)
    expect(page.locator("td.attack").first).to_be_visible()


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_phone_shows_every_section_in_two_rows(page, language):
    page.set_viewport_size(PHONE)
    page.goto(f"/?lang={language}")
    boxes = [link.bounding_box() for link in page.locator(".sections a").all()]
    assert len({box["y"] for box in boxes}) == 2
    assert max(box["x"] + box["width"] for box in boxes) < PHONE["width"]


def test_the_api_page_calls_the_api_with_no_other_host(page, live_server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs")
    expect(page.get_by_text("The published methods")).to_be_visible()
    assert faults(page) == []
    page.get_by_text("The published methods").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("CONCACAF Top 500")
    assert all(url.startswith((live_server.url, "data:")) for url in requested)
