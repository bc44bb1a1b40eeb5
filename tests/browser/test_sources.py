"""An editor syncs the sources and works through what the sync leaves."""

import pytest
from playwright.sync_api import expect

from leagues.tracking.jobs import run_queued_jobs
from matches.sources import catalogue
from tests.browser.accessibility import serious_violations
from tests.browser.conftest import DESKTOP, PHONE, sign_in
from tests.matches.sources.mirror import Mirror


def check_page(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_violations(page, "#content") == []


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_sync_then_review(page, editor, viewport, settings, tmp_path, monkeypatch):
    mirror = Mirror(tmp_path)
    settings.RESULTS_MIRROR = str(tmp_path)
    monkeypatch.setattr(catalogue, "SOURCES", mirror.sources)
    mirror.best(
        "2021-05-01 Ashford Rovers v Brindle 2-1",
        "2021-06-01 Calder v Ashford Rovres 0-0",
        "2021-06-08 Dunmow v Calder 3-4 pen.",
    )
    mirror.lesser("2021-05-01 Ashford Rovers v Brindle 1-1")
    page.set_viewport_size(viewport)
    sign_in(page, editor)

    page.goto("/admin/matches/sourcefile/")
    page.get_by_role("button", name="Sync now").click()
    page.wait_for_load_state()
    run_queued_jobs()
    expect(page.get_by_text("Matches added: 2")).to_be_visible(timeout=15_000)
    check_page(page)
    page.get_by_role("link", name="2021_mls.txt").click()
    expect(page.get_by_text("is not a score")).to_be_visible()
    check_page(page)

    page.goto("/admin/matches/disagreement/")
    expect(page.get_by_text("footballcsv: 1–1")).to_be_visible()
    check_page(page)

    page.goto("/admin/matches/sourcename/")
    check_page(page)
    page.get_by_role("link", name="Merge into Ashford Rovers").click()
    expect(page.locator("#content")).to_contain_text("Ashford Rovres")
