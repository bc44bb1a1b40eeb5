"""Fetching one file, from its public address or from a mirror, within limits of time and size."""

import time
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, Self

import requests
import urllib3
from requests.adapters import HTTPAdapter

from matches.sources.readers.lines import SourceError

MAX_BYTES = 20_000_000  # Ten times the largest file of any source.
CONNECT_SECONDS = 3
SILENCE_SECONDS = 5
FILE_SECONDS = 120
RETRY = urllib3.Retry(
    total=2,
    connect=1,
    read=1,
    backoff_factor=0.25,
    status_forcelist=(429, 500, 502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)


class NotFoundError(SourceError):
    pass


class Download(NamedTuple):
    content: bytes
    etag: str = ""
    last_modified: str = ""


class Downloader:
    """Reads `host/path` addresses. `mirror` is a folder or base URL that stands in for them all."""

    def __init__(self, mirror: str) -> None:
        self.base = f"{mirror.rstrip('/')}/" if mirror else "https://"
        self.session = requests.Session()
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=RETRY))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.session.close()

    def get(self, address: str, etag: str = "", last_modified: str = "") -> Download | None:
        """The file, or None if the server says that it is unchanged."""
        if not self.base.startswith(("http://", "https://")):
            return _from_folder(Path(self.base, address))
        conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
        try:
            with self.session.get(
                self.base + address,
                headers={name: value for name, value in conditions.items() if value},
                timeout=(CONNECT_SECONDS, SILENCE_SECONDS),
                stream=True,
            ) as response:
                return _from_response(response)
        except requests.RequestException as error:
            raise SourceError(f"The server gave no answer ({type(error).__name__}).") from error
        except urllib3.exceptions.HTTPError as error:
            raise SourceError("The download broke off before its end.") from error


def _from_folder(path: Path) -> Download:
    try:
        _check_size(path.stat().st_size)
        return Download(path.read_bytes())
    except FileNotFoundError as error:
        raise NotFoundError("The mirror has no such file.") from error
    except OSError as error:
        raise SourceError(f"The mirror's file cannot be read: {error.strerror}.") from error


def _from_response(response: requests.Response) -> Download | None:
    if response.status_code == HTTPStatus.NOT_MODIFIED:
        return None
    if response.status_code != HTTPStatus.OK:
        kind = NotFoundError if response.status_code == HTTPStatus.NOT_FOUND else SourceError
        raise kind(f"The server answered with status {response.status_code}.")
    deadline = time.monotonic() + FILE_SECONDS
    content = bytearray()
    # read1 returns whatever has arrived, so a server that drips bytes meets the deadline too.
    while chunk := response.raw.read1(1 << 16, decode_content=True):
        content += chunk
        _check_size(len(content))
        if time.monotonic() > deadline:
            raise SourceError(f"The download took more than {FILE_SECONDS} seconds.")
    headers = response.headers
    return Download(bytes(content), headers.get("ETag", ""), headers.get("Last-Modified", ""))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SourceError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
