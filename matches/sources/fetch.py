"""Bringing the stored copies of the files up to date. A bad download never replaces a good copy."""

import hashlib
import time
from collections.abc import Callable, Generator
from contextlib import closing
from queue import SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from matches.models.sources import SourceFile
from matches.sources.catalogue import SOURCES, File
from matches.sources.download import Download, Downloader, NotFoundError
from matches.sources.readers.lines import SourceError
from matches.sources.reading import Reading, read_file

# A source is left for the next sync once its failed downloads have taken this long.
PATIENCE_SECONDS = 30
PATIENCE_BEFORE_ANY_ANSWER = 4
# A source may take back a few rows. A file that loses more than this has been damaged.
MOST_ROWS_LOST = 5


class Request(NamedTuple):
    source: str
    file: File
    etag: str = ""
    last_modified: str = ""


Answer = Download | Exception | None  # None: unchanged.


def fetch_files(report: Callable[[float, str], None]) -> dict[tuple[str, str], Reading]:
    """Ask for each live file and each missing pinned one. Returns what was read, by address and digest."""
    columns = ("address", "etag", "last_modified")
    held = {address: rest for address, *rest in SourceFile.objects.downloaded().values_list(*columns)}
    catalogue = {source.slug: source.files_on(timezone.localdate()) for source in SOURCES}
    requests = [
        [
            Request(source, file, *held.get(file.address, ()))
            for file in files
            if not (file.sha256 and file.address in held)
        ]
        for source, files in catalogue.items()
    ]
    readings: dict[tuple[str, str], Reading] = {}
    total = sum(map(len, requests))
    with closing(_answers(requests)) as answers:
        for done, (request, answer) in enumerate(answers, 1):
            _take(request, answer, readings)
            report(done / total, f"Checked {done} of {total} files")

    # A file that has left the catalogue stands in until all of its source's present files have come.
    current = [file.address for files in catalogue.values() for file in files]
    failing = SourceFile.objects.failing().filter(address__in=current).values("source")
    SourceFile.objects.exclude(address__in=current).exclude(source__in=failing).delete()
    return readings


def _answers(requests: list[list[Request]]) -> Generator[tuple[Request, Answer], None, None]:
    """Download in a thread for each source, so that a slow one holds up no other."""
    answers: SimpleQueue[tuple[Request, Answer]] = SimpleQueue()
    stop = Event()

    def download(of_source: list[Request]) -> None:
        wasted, patience = 0.0, PATIENCE_BEFORE_ANY_ANSWER
        answer: Answer = None
        with Downloader(settings.RESULTS_MIRROR) as downloader:
            for request in of_source:
                if stop.is_set():
                    return
                if wasted < patience:  # Otherwise the last failure stands for the rest.
                    started = time.monotonic()
                    try:
                        answer = downloader.get(request.file.address, request.etag, request.last_modified)
                    except Exception as error:
                        answer = error
                    if isinstance(answer, Exception) and not isinstance(answer, NotFoundError):
                        wasted += time.monotonic() - started
                    else:
                        patience = PATIENCE_SECONDS
                answers.put((request, answer))

    for of_source in requests:
        Thread(target=download, args=[of_source], daemon=True).start()
    try:
        for _ in range(sum(map(len, requests))):
            yield answers.get()
    finally:
        stop.set()


def _take(request: Request, answer: Answer, readings: dict[tuple[str, str], Reading]) -> None:
    file = request.file
    held = SourceFile.objects.filter(address=file.address)
    copy = held.first() or SourceFile(source=request.source, competition=file.competition)
    changes: dict[str, object] = {"checked_at": timezone.now(), "error": ""}
    try:
        if isinstance(answer, Exception):
            raise answer
        if answer:
            digest = hashlib.sha256(answer.content).hexdigest()
            if digest != copy.sha256:
                readings[file.address, digest] = reading = _checked(file, copy, answer.content, digest)
                changes |= {"packed": SourceFile.pack(answer.content), "sha256": digest, "applied": ""}
                changes |= {"rows": len(reading.rows), "changed_at": timezone.now()}
            changes |= {"etag": answer.etag, "last_modified": answer.last_modified}
    except SourceError as error:
        if file.awaited and not copy.sha256 and answer is error:
            held.delete()  # Nobody has promised this season yet, so its absence is no fault.
            return
        changes["error"] = str(error)
    identity = {"source": request.source, "competition": file.competition}
    SourceFile.objects.update_or_create(address=file.address, defaults=identity | changes)


def _checked(file: File, copy: SourceFile, content: bytes, digest: str) -> Reading:
    if not content.strip():
        raise SourceError("The file is empty.")
    if content.lstrip().startswith(b"<"):
        raise SourceError("The server sent a web page in place of the file.")
    if file.sha256 and digest != file.sha256:
        raise SourceError("The file differs from the pinned one: it is cut short or has been altered.")
    reading = read_file(copy.source, file.competition, content)
    if not reading.rows and not file.sha256:
        raise SourceError("The file has no match that can be read.")
    if len(reading.rows) < copy.rows - MOST_ROWS_LOST:
        raise SourceError(f"The file has {len(reading.rows):,} matches, where the last had {copy.rows:,}.")
    last = copy.content.rstrip()
    if copy.rows and len(content) < len(last) and last.startswith(content):
        raise SourceError("The file is cut short: it is only the beginning of the last one.")
    return reading
