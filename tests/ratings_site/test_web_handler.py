import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from ratings_site.operations import web_handler
from tests.cast import play
from tests.season import publish


def answer(parts, path="/admin/login/", method="POST", host=b"localhost"):
    """The status and content that a request gets when its body comes in these parts and then stalls."""
    sent = []

    async def receive():
        return parts.pop(0) if parts else await asyncio.Event().wait()

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path, "headers": [(b"host", host)]}
    with ThreadPoolExecutor(1) as apart:  # from any event loop that a browser test keeps in this thread
        apart.submit(asyncio.run, web_handler.WholeRequestHandler()(scope, receive, send)).result()
    return sent and (sent[0]["status"], b"".join(message.get("body", b"") for message in sent))


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def test_a_stalled_body_is_given_up(monkeypatch):
    monkeypatch.setattr(web_handler, "LONGEST_SILENCE_SECONDS", 0.01)
    assert answer([part(b"user")])[0] == 408


def test_an_endless_body_is_refused_as_soon_as_it_is_too_large(monkeypatch):
    monkeypatch.setattr(web_handler, "LARGEST_BODY", 10)
    assert answer([part(b"12345678"), part(b"12345678")])[0] == 413


def test_half_a_form_never_reaches_a_view():
    assert answer([part(b"user"), {"type": "http.disconnect"}]) == []


@pytest.mark.django_db(transaction=True)
def test_a_file_is_sent_whole(settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if name.startswith("whitenoise")]
    icon = (settings.ASSETS_DIR / "static/icon.svg").read_bytes()
    assert answer([part(b"", more=False)], "/static/icon.svg", "GET") == (200, icon)


@pytest.mark.django_db(transaction=True)
def test_a_cached_page_needs_no_thread_until_it_may_be_out_of_date(settings, monkeypatch):
    def front_page(**options):
        return answer([part(b"", more=False)], "/", "GET", **options)

    settings.PUBLICATION_CHECK_SECONDS = 3600
    play("2020-03-01", "Ashford", "2-1", "Brindle")
    publish()
    first = front_page()
    assert (first[0], front_page(host=b"elsewhere.example")[0]) == (200, 400)
    with monkeypatch.context() as patched:
        patched.delattr(web_handler.WholeRequestHandler, "respond")
        assert front_page() == first

    play("2020-03-08", "Ashford", "2-1", "Corvale")
    publish()
    settings.PUBLICATION_CHECK_SECONDS = 0
    assert b"Corvale" in front_page()[1]
