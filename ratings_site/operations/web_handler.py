"""Serving requests so that a slow sender holds up nobody else.

Under WSGI a thread waits for each request's body, so a few stalled posts take every thread. Django's own
ASGI handler waits without one, but then starts a thread and a database connection for each request. This
one waits as that does, and gives only whole requests to a few threads that keep their connections.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse, HttpResponseBase

from rankings.public.cache import PageCache

THREADS = 8
LONGEST_SILENCE_SECONDS = 30
LARGEST_BODY = 256 * 2**20  # above the limit on uploads, whose form can explain itself


class WholeRequestHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS)
        self.page_cache = PageCache(HttpResponse)  # only to look in

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(within_limits(receive))
        except RequestAborted:
            return
        except TimeoutError:
            response = refusal(HTTPStatus.REQUEST_TIMEOUT)
        except RequestDataTooBig:
            response = refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except OSError:  # a large body is kept on disk
            response = refusal(HTTPStatus.INSUFFICIENT_STORAGE)
        else:
            with body:
                request, _bad_request = self.create_request(scope, body)
                if not request:
                    response = refusal(HTTPStatus.BAD_REQUEST)
                elif self.page_cache.find_at_once(request):  # in less time than a thread takes to wake
                    response = self.get_response(request)
                else:
                    response = await asyncio.wrap_future(self.threads.submit(self.respond, request))
        await self.send_response(response, send)

    def respond(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response: Any = self.get_response(request)
        try:
            return read_whole(response) if response.streaming else response
        finally:
            response.close()  # in this thread, as it tidies this thread's database connection


def within_limits(receive: Any) -> Any:
    size = 0

    async def receive_part() -> Any:
        nonlocal size
        async with asyncio.timeout(LONGEST_SILENCE_SECONDS):
            part = await receive()
        size += len(part.get("body", b""))
        if size > LARGEST_BODY:
            raise RequestDataTooBig
        return part

    return receive_part


def refusal(status: HTTPStatus) -> HttpResponseBase:
    return HttpResponse(status.phrase, "text/plain", status, headers={"Connection": "close"})


def read_whole(streamed: Any) -> HttpResponse:
    whole = HttpResponse(streamed.getvalue(), status=streamed.status_code)
    whole.headers, whole.cookies = streamed.headers, streamed.cookies
    return whole
