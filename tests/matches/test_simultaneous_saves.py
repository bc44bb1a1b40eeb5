from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from leagues.models import Competition
from matches.models import Match
from tests.admin_forms import signed_in, submit
from tests.cast import club, play

EDITORS = 4


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["grid", "add", "change"])
def test_of_editors_who_save_one_match_at_once_all_but_one_are_told(editor, way):
    competition, home, away = Competition.objects.get(slug="copa-mx"), club("Ashford"), club("Brindle")
    if way == "grid":
        address, prefix = f"grid/?competition={competition.pk}&date=2020-03-07", "form-0-"
        typed = {"home": home.name, "away": away.name}
    else:
        address, prefix = "add/" if way == "add" else f"{play('2020-03-07', home, 'v', away).pk}/change/", ""
        typed = {"competition": competition.pk, "date": "2020-03-07", "home": home.pk, "away": away.pk}
    clients = [signed_in(editor) for _ in range(EDITORS)]
    pages = [client.get(f"/admin/matches/match/{address}") for client in clients]
    together = Barrier(EDITORS)

    def save(goals):
        values = {
            prefix + name: value for name, value in (typed | {"home_goals": goals, "away_goals": 0}).items()
        }
        together.wait()
        try:
            return submit(clients[goals], pages[goals], values).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(EDITORS) as pool:
        statuses = list(pool.map(save, range(EDITORS)))
    assert sorted(statuses) == [200, 200, 200, 302]
    assert Match.objects.get().home_goals == statuses.index(302)
