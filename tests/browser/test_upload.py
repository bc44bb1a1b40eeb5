from playwright.sync_api import expect

from leagues.models import Alias, Team
from matches.models import Match
from tests.browser.accessibility import violations
from tests.browser.conftest import PHONE, sign_in
from tests.cast import club, play

RESULTS = """Resultados de marzo
Fecha;Local;Marcador;Visitante
01/03/2020;Peñón;2–1;Brindle
08/03/2020;The Millers;1-1 (4-3 pen.);Corran
"""


def test_a_table_copied_from_a_browser_keeps_its_merged_cells(page, editor):
    club("Ashford"), club("Brindle"), club("Corran"), club("Dunmow")
    page.set_content(
        "<h2>Apertura 2020</h2><table><tr><th>Fecha<th>Local<th>Resultado<th>Visitante"
        "<tr><td rowspan=2>1 de agosto<td>Ashford<td>2 - 1<td>Brindle<tr><td>Corran<td>0 - 0<td>"
        "Dunmow</table>"
    )
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+C")
    sign_in(page, editor)
    page.goto("/admin/matches/import/add/")
    page.get_by_label("Or paste").press("ControlOrMeta+V")
    page.get_by_label("Competition").select_option(label="MLS")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Confirm the import").click()
    expect(page.get_by_text("Imported by editor")).to_be_visible()
    assert str(Match.objects.get(home_goals=0)) == "Corran 0–0 Dunmow, 2020-08-01"


def test_an_editor_uploads_resolves_names_confirms_and_undoes(page, editor):
    play("2019-10-01", "Atlético Peñón", "0-0", "Brindle")
    club("Ashford")
    sign_in(page, editor)
    page.goto("/admin/matches/import/add/")
    file = {"name": "marzo.csv", "mimeType": "text/csv", "buffer": RESULTS.encode("cp1252")}
    page.get_by_label("File").set_input_files(file)
    page.get_by_label("Competition").select_option(label="MLS")
    page.get_by_role("button", name="Preview").click()

    page.get_by_label("Day first: 1 March 2020").check()
    page.get_by_role("button", name="Update the preview").click()

    page.get_by_role("group", name="Peñón").get_by_label("Atlético Peñón").check()
    page.get_by_role("group", name="Corran").get_by_label("A new club").check()
    page.get_by_role("group", name="The Millers").locator(".select2-selection").click()
    page.locator(".select2-search__field").fill("ashf")
    page.get_by_role("option", name="Ashford").click()
    page.get_by_role("button", name="Update the preview").click()

    expect(page.locator(".counts")).to_contain_text("2 new")
    scope = {"include": ["#content"], "exclude": [".select2"]}
    assert violations(page, scope) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert Match.objects.count() == 1
    page.get_by_label("I have checked the warnings").check()
    page.get_by_role("button", name="Confirm the import").click()

    expect(page.get_by_text("Imported by editor")).to_be_visible()
    assert str(Match.objects.get(home_penalties=4)) == "Ashford 1–1 (4–3 pen.) Corran, 2020-03-08"
    assert [(alias.name, alias.team.name) for alias in Alias.objects.all()] == [
        ("Peñón", "Atlético Peñón"),
        ("The Millers", "Ashford"),
    ]

    page.get_by_role("link", name="Undo this import").click()
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_role("status")).to_contain_text("2 removed")
    assert (Match.objects.count(), Team.objects.count(), Alias.objects.count()) == (1, 3, 0)
