import pytest
from playwright.sync_api import expect

from matches.models import Match
from tests.browser.accessibility import serious_violations
from tests.browser.conftest import PHONE
from tests.rankings.editions.conftest import freeze
from tests.season import play_season


@pytest.fixture
def phone(transactional_db, shipped, page):
    play_season()
    page.set_viewport_size(PHONE)
    return page


def test_a_copied_snippet_shows_whole_on_another_page(phone, tmp_path):
    article = tmp_path / "article.html"
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    fixture = Match.objects.get(status="scheduled")
    for address in ("/?lang=es", "/clubs/ashford/", f"/matches/{fixture.pk}/", freeze("2020-06-01")):
        phone.goto(address)
        phone.locator("main a[href^='/share/']").click()
        phone.locator("[data-copied]").click()
        expect(phone.locator("[data-copied]")).to_have_text("Copiado")
        snippet = phone.evaluate("navigator.clipboard.readText()")

        article.write_text(snippet, encoding="utf-8")
        phone.goto(article.as_uri())
        content = phone.frame_locator("iframe").locator("body.embed main")
        expect(content).to_contain_text("Ashford" if "clubs" not in address else "Puntos")
        hidden = content.evaluate(
            "main => [main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth]"
        )
        assert hidden == [0, 0], address


def test_the_pages_fit_a_phone_and_are_accessible(phone):
    for address in (freeze("2020-06-01"), "/editions/", "/share/table/", "/embed/table/"):
        phone.goto(address)
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        assert serious_violations(phone, iframes=False) == [], address
