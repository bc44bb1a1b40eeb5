"""From a file's bytes to the matches that are fit to load, and the lines that are not."""

from matches.formats import reader
from matches.formats.limits import FileRefused
from matches.formats.reading import Hints, Reading, Unread
from matches.formats.records import MatchRecord
from matches.intake.checks import row_fault
from matches.sources.corrections import corrected, retyped
from matches.sources.failures import SourceError
from matches.sources.source import FIRST_DAY, Contents, File, Source


def read_file(source: Source, file: File, content: bytes) -> Contents:
    try:
        contents = source.read(content, file)
    except FileRefused as refusal:
        raise SourceError(str(refusal)) from refusal

    def usable(records: list[MatchRecord]) -> list[MatchRecord]:
        kept = []
        for each in records:
            if each.date >= FIRST_DAY and (record := corrected(each, source.slug)):
                if fault := row_fault(record):
                    contents.unread.append(unusable(record, fault.removesuffix(".")))
                else:
                    kept.append(
                        record if record.season or not file.season else record._replace(season=file.season)
                    )
        return kept

    contents.records = usable(contents.records)
    held = (section._replace(records=usable(section.records)) for section in contents.held)
    contents.held = [section for section in held if section.records]
    return contents


def read_as_upload(content: bytes, file: File, hints: Hints | None = None) -> Contents:
    """For a file of one competition, in a format that uploads take."""
    hints = hints or Hints(file.competition, file.country)
    return _of_competition(reader.read(retyped(content, file.competition), hints), file)


def read_answer(content: bytes, file: File) -> Contents:
    return _of_competition(reader.read_answer(content, Hints(file.competition, file.country)), file)


def _of_competition(reading: Reading, file: File) -> Contents:
    records = [
        record if record.competition == file.competition else record._replace(competition=file.competition)
        for record in reading.records
    ]
    return Contents(records, reading.unread)


def unusable(record: MatchRecord, cause: str) -> Unread:
    return Unread(record.line, f"{record.date} {record.home.name} v {record.away.name}", cause)
