import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.models import Alias, Competition, Job, Team
from leagues.tracking.jobs import run_queued_jobs
from matches.admin.uploads import forms, steps
from matches.models import Match
from matches.models.imports import Import
from rankings.models import Method
from rankings.raters.dataset import dataset_at
from tests.cast import club, play
from tests.matches.upload import ADD, Upload

HEADER = "date\thome\tscore\taway\n"


@pytest.fixture
def paste(client, editor):
    client.force_login(editor)
    club("Ashford"), club("Brindle")
    return lambda *rows, competition="mls": Upload(
        client, text=HEADER + "\n".join(row.replace(",", "\t") for row in rows), competition=competition
    )


def test_the_preview_sorts_rows_and_writes_nothing(paste):
    play("2020-03-01", "Ashford", "1-0", "Brindle"), play("2020-03-08", "Ashford", "1-0", "Brindle")
    scores = {"01": "1-0", "08": "2-0", "15": "3-0", "22": "20-"}
    upload = paste(*(f"2020-03-{day},Ashford,{score},Brindle" for day, score in scores.items()))
    lines = [
        [row[0] for row in upload.preview[kind]["rows"]] for kind in ("unchanged", "changed", "new", "faults")
    ]
    assert lines == [[2], [3], [4], [5]]
    assert "score was 1–0, now 2–0" in upload.text
    upload.confirm()
    assert list(Match.objects.values_list("home_goals", flat=True)) == [1, 1]


def test_a_chosen_club_is_remembered_and_another_created(paste):
    upload = paste("2020-03-01,Ashford FC,2-1,<b>Corran</b>")
    assert "<b>Corran" not in upload.text
    upload.answer({"Ashford FC": club("Ashford").pk, "<b>Corran</b>": "create"})
    assert not Alias.objects.exists()
    upload.confirm()
    assert str(Match.objects.get()) == "Ashford 2–1 <b>Corran</b>, 2020-03-01"
    assert paste("2020-03-08,Ashford FC,0-0,<b>Corran</b>").preview["is_ready"]


def test_an_answer_outranks_creating_the_rest(paste):
    upload = paste("2020-03-01,Ashford FC,2-1,Corran")
    upload.answer({"Ashford FC": club("Ashford").pk})
    upload.send(create="on")
    upload.confirm()
    assert [team.name for team in Team.objects.all()] == ["Ashford", "Brindle", "Corran"]


def test_a_namesake_from_another_country_is_asked_about(paste):
    club("Halcones", "MX")
    upload = paste("2020-03-01,Halcones,2-1,Ashford", competition="honduras-1")
    upload.answer({"Halcones": "create"})
    upload.confirm()
    assert Match.objects.get().home.country.code == "HN"


def test_day_month_order_is_asked_for(paste):
    upload = paste("01/02/2020,Ashford,2-1,Brindle")
    assert "Month first: 2 January 2020" in upload.text
    upload.send(date_order="mdy")
    upload.confirm()
    assert str(Match.objects.get().date) == "2020-01-02"


def test_warnings_must_be_accepted(paste):
    upload = paste("2020-03-01,Ashford,12-1,Brindle")
    assert "The margin is 11 goals" in upload.confirm().text
    assert not Match.objects.exists()
    upload.confirm(despite_warnings="on")
    assert Match.objects.exists()


def test_a_result_a_day_out_fills_a_fixture_and_another_score_is_asked_about(paste):
    play("2020-03-02", "Ashford", "v", "Brindle"), play("2020-06-09", "Ashford", "2-1", "Brindle")
    upload = paste("2020-03-01,Ashford,2-1,Brindle", "2020-06-08,Ashford,3-1,Brindle")
    assert "date was 2020-03-02, now 2020-03-01" in upload.text
    upload.confirm()
    assert Match.objects.filter(status="played").count() == 1
    [question] = upload.preview["questions"]
    upload.answer({question["name"]: "same"})
    upload.confirm()
    assert sorted(Match.objects.values_list("home_goals", flat=True)) == [2, 3]


def test_an_edit_after_the_preview_is_shown_before_it_is_overwritten(paste, editor):
    match = play("2020-03-01", "Ashford", "1-0", "Brindle")
    upload = paste("2020-03-01,Ashford,2-0,Brindle")
    Match.objects.update(home_goals=7)
    assert "score was 7–0" in upload.confirm().text
    assert Match.objects.get().home_goals == 7
    upload.confirm()
    latest = match.history.first()
    assert (latest.history_user, latest.prev_record.home_goals, latest.home_goals) == (editor, 7, 2)


def test_a_changed_choice_is_previewed_and_a_second_click_does_nothing(paste):
    upload = paste("2020-03-01,Ashford,2-1,Brindle")
    upload.confirm(competition="usl")
    assert not Match.objects.exists()
    upload.confirm(), upload.confirm()
    assert (Match.objects.get().competition.slug, Import.objects.get().added) == ("usl", 1)


def test_a_large_file_is_previewed_written_and_undone_by_a_worker(paste, client, monkeypatch):
    monkeypatch.setattr(steps, "MOST_BYTES_AT_ONCE", 0)
    monkeypatch.setattr(steps, "MOST_UNDONE_AT_ONCE", 0)
    upload = paste("2020-03-01,Ashford,2-1,Brindle")
    for click, matches_after in [
        (lambda: None, 0),
        (upload.confirm, 1),
        (lambda: client.post(undo_url()), 0),
    ]:
        click()
        assert "<progress" in upload.text
        run_queued_jobs()
        assert Match.objects.count() == matches_after
    assert [job.state for job in Job.objects.all()] == ["done"] * 3


def undo_url():
    return reverse("admin:matches_import_undo", args=[Import.objects.get().pk])


def test_unusable_uploads_say_why(paste, client, monkeypatch):
    assert "one or the other" in client.post(ADD, {}).text
    assert "no matches in this" in Upload(client, file=SimpleUploadedFile("a.csv", b"a,b\n1,2")).text
    monkeypatch.setattr(forms, "MOST_UPLOAD_BYTES", 3)
    assert "The file is over" in client.post(ADD, {"file": SimpleUploadedFile("a.csv", b"a,b\n1,2")}).text


def test_columns_are_asked_about_and_remembered(paste, client):
    def upload(day):
        return Upload(
            client, text=f"When;Guests;FT;Hosts;Estado\n{day};Brindle;2-1;Ashford;ok", competition="mls"
        )

    first = upload("2020-03-01")
    assert "No column is headed date, home, away" in first.text
    first.send(**{"column-0": "date", "column-1": "away", "column-3": "home"})
    assert "is not a status" in first.text
    first.send(**{"column-4": ""})
    first.confirm()
    upload("2020-04-01").confirm()
    assert [match.home.name for match in Match.objects.all()] == ["Ashford"] * 2


def test_the_year_the_competition_and_a_correction_are_asked_for_in_turn(paste, client):
    upload = Upload(client, text="26 de julio\nAshford 2-1 Brindle\n2 de agosto\nBrindle 1- Ashford")
    assert "has no year" in upload.text
    assert "Which competition" in upload.send(year=2020).text
    assert "cannot be read" in upload.send(competition="mls").text
    upload.send(text=Import.objects.get().text.replace("1- ", "1-1 "))
    upload.confirm()
    assert [str(match.date) for match in Match.objects.order_by("date")] == ["2020-07-26", "2020-08-02"]
    listed = client.get(reverse("admin:matches_import_changelist")).text
    assert ">MLS<" in listed
    assert "2020-07-26 – 2020-08-02" in listed


def test_a_paste_keeps_its_html_and_a_section_can_be_picked(paste, client):
    table = "<h2>{}</h2><table><tr><th>Date<th>Home<th>Score<th>Away"
    table += "<tr><td>{}<td>Ashford<td>1-0<td>Brindle</table>"
    html = table.format("Spring", "1 March 2020") + table.format("Autumn", "1 October 2020")
    upload = Upload(client, text="as text", html=html, competition="mls")
    assert upload.preview["new"]["count"] == 2
    upload.send(sections=["Autumn"])
    upload.confirm()
    assert str(Match.objects.get().date) == "2020-10-01"


def test_faulty_rows_can_be_left_out(paste):
    upload = paste(
        "2020-03-01,Ashford,2-1,Brindle", "2020-04-01,Ashford,20-,Brindle", "2090-03-01,Ashford,1-0,Brindle"
    )
    upload.send(skip_faulty="on")
    assert upload.confirm().text.count("left out:") == 2
    assert Match.objects.count() == 1


def test_a_known_name_can_be_made_a_new_club(paste):
    upload = paste("2020-03-01,Ashford,2-1,Brindle")
    upload.send(new_clubs=["Ashford"])
    upload.confirm()
    assert Team.objects.filter(name="Ashford").count() == 2
    assert Match.objects.get().home == Team.objects.latest("pk")


def test_a_name_like_a_known_leagues_is_asked_about(paste, client):
    text = "Liga,Fecha,Local,Marcador,Visitante\nLiga Nacional de Honduras,2024-05-05T01:30Z,Elm,2:2,Fell"
    upload = Upload(client, text=text)
    upload.send(create="on")
    honduras = Competition.objects.get(slug="honduras-1")
    upload.answer({"Liga Nacional de Honduras": honduras.pk})
    upload.confirm()
    assert str(honduras.matches.get()) == "Elm 2–2 Fell, 2024-05-04"


def test_the_preview_names_the_clubs_that_would_enter_and_leave_the_list(paste):
    Method.objects.filter(slug="top-500").update(list_size=2)
    play("2020-03-01", "Ashford", "0-0", "Brindle")
    upload = paste("2020-04-01,Corran,3-0,Brindle")
    upload.answer({"Corran": "create"})
    [changes] = upload.preview["lists"]
    assert (changes["entering"], changes["leaving"]) == ([[1, "Corran"]], [[1, "Brindle"]])
    assert "Would leave the list" in upload.text
    assert Match.objects.count() == 1


def test_only_a_draft_can_be_discarded(paste, client):
    paste("2020-03-01,Ashford,2-1,Brindle").confirm()
    paste("2020-03-08,Ashford,2-1,Brindle")
    for record in Import.objects.all():
        client.post(reverse("admin:matches_import_delete", args=[record.pk]), {"post": "yes"})
    assert Import.objects.get().state == "done"


def test_every_step_checks_its_permissions(paste, client, django_user_model):
    upload = paste("2020-03-01,Ashford,2-1,Corran")
    upload.answer({"Corran": "create"})
    client.force_login(clerk := django_user_model.objects.create_user("clerk", is_staff=True))
    for url in (ADD, upload.url, undo_url(), reverse("admin:matches_import_changelist")):
        assert (client.get(url).status_code, client.post(url).status_code) == (403, 403)
    for codename in ("view_import", "add_import", "add_match"):
        clerk.user_permissions.add(Permission.objects.get(codename=codename))
        assert upload.confirm().status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="add_team"))
    upload.confirm()
    assert client.post(undo_url()).status_code == 403
    assert Match.objects.count() == 1


def test_the_upload_form_has_the_ratings_loaded_ahead_of_the_preview(paste, client, caplog):
    play("2020-03-01", "Ashford", "1-0", "Brindle")
    address = reverse("admin:matches_import_warm_up")
    assert address in client.get(ADD).text
    dataset_at.cache_clear()
    assert client.get(address).status_code == 204
    assert (dataset_at.cache_info().currsize, caplog.records, Import.objects.count()) == (1, [], 0)
    client.logout()
    assert client.get(address).status_code == 302
