import pytest
from playwright.sync_api import expect

from leagues.tracking.jobs import run_queued_jobs
from rankings.publishing.recompute import recompute
from tests.browser.accessibility import serious_violations
from tests.browser.conftest import DESKTOP, PHONE, sign_in
from tests.rankings.tuning.conftest import method
from tests.rankings.tuning.simulation import save_region


@pytest.fixture
def staff_page(transactional_db, page, ratings_staff):
    save_region()
    sign_in(page, ratings_staff)
    return page


def public_table(page):
    recompute()
    return page.request.get("/rankings/top-500/?format=csv").text()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_preview_save_and_rollback(staff_page):
    page = staff_page
    original = public_table(page)
    page.goto(f"/admin/rankings/weight/?method__id__exact={method().pk}&q=cuba")
    page.fill("[name=form-0-starting_rating]", "2500")
    page.get_by_label("Reason for the change").fill("Cuba looks underrated")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Preview of")).to_be_in_viewport()
    leader = page.get_by_role("group", name="The table before and after").locator("tbody tr").first
    expect(leader).to_contain_text("25 → 1")
    leading_club = " ".join(leader.inner_text().split()[:2])
    assert public_table(page) == original

    press(page, "Save")
    assert public_table(page).splitlines()[1].startswith(f"1,{leading_club},")

    page.goto("/admin/rankings/method/")
    page.get_by_role("row", name="CONCACAF Top 500").get_by_role("link", name="Versions").click()
    expect(page.get_by_role("row", name="Cuba looks underrated")).to_contain_text("from 800 to 2500")
    page.get_by_role("link", name="Undo this change").click()
    press(page, "Undo")
    assert public_table(page) == original


def test_ticking_a_flag_shows_k_and_one_form_adds_the_league(staff_page):
    page = staff_page
    page.goto("/admin/rankings/weight/new-league/")
    page.fill("#id_name", "Island League")
    page.fill("#id_starting_rating", "1100")
    page.fill("#id_division", "1")
    page.get_by_label("NSXI Canada 2017").check()
    final = page.get_by_role("table", name="K in NSXI Canada 2017").locator("tr").last.locator("td")
    expect(final).to_have_text(["45", "40", "50"])
    page.get_by_label("Continental place in final").check()
    expect(final).to_have_text(["70", "65", "75"])
    press(page, "Save")
    expect(page.locator("[name=form-0-game_weight]")).to_have_value("15.0")


def test_a_new_method_warms_the_server_up_and_shows_its_preview(staff_page):
    page = staff_page
    with page.expect_response("**/warm-up/") as warm_up:
        page.goto("/admin/rankings/method/add/")
        page.get_by_label("Slug").focus()
        page.get_by_label("Name:").fill("Fifth")
    assert warm_up.value.status == 204
    page.get_by_label("Slug").fill("fifth")
    page.get_by_text("Add another Weight").click()
    page.locator("#weights-0 .select2-selection").click()
    page.keyboard.type("Liga MX")
    page.locator(".select2-results").get_by_role("option", name="Liga MX", exact=True).click()
    page.fill("[name=weights-0-starting_rating]", "1500")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Preview of Fifth")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= DESKTOP["width"]


def test_a_fit_shows_progress_and_then_its_suggestion(staff_page):
    page = staff_page
    page.goto(f"/admin/rankings/method/{method().pk}/fit/")
    press(page, "Start the fit")
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_queued_jobs()
    expect(page.get_by_role("heading", name="Suggested values")).to_be_visible()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_calibration_with_its_preview_fits_the_screen_and_is_accessible(staff_page, viewport):
    page = staff_page
    page.set_viewport_size(viewport)
    page.goto(f"/admin/rankings/method/{method().pk}/calibrate/")
    page.get_by_role("checkbox", name="Take").nth(1).check()
    press(page, "Preview")
    expect(page.get_by_role("heading", name="Biggest movers")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert serious_violations(page, "#content") == []
