"""From a file's bytes to its matches. The reader is chosen by what the file holds, never by its name."""

from itertools import chain, islice

from django.utils.translation import gettext as _

from matches.formats import football_txt, json_files, pages, rsssf, soccerstats
from matches.formats.collector import Collector
from matches.formats.delimited import delimited_rows, lines_of, top_rows
from matches.formats.limits import MOST_DOCUMENT_BYTES, FileRefused, check_rows, check_size
from matches.formats.lines import read_lines
from matches.formats.reading import Hints, Reading, Section
from matches.formats.tables import (
    NoDates,
    check_has_scores,
    header_position,
    is_matrix,
    looks_like_a_table,
    read_table,
)
from matches.formats.text import OLD_EXCEL, ZIP, decode, unpacked


class NoMatches(FileRefused):
    def __init__(self) -> None:
        super().__init__(
            _("There are no matches in this. Each needs a date, two clubs and, once it is played, a score.")
        )


class SectionsNeeded(FileRefused):
    def __init__(self, sections: list[Section]) -> None:
        self.sections = [each for each in sections if each.title]
        titles = ", ".join(each.title for each in self.sections[:50])
        super().__init__(_("The file has several parts, and which to take is not clear: %s.") % titles)


def read(data: bytes, hints: Hints) -> Reading:
    """Raises FileRefused for the file as a whole; a bad line is left unread."""
    data, collector = unpacked(data), Collector(hints)
    if not data or data.isspace():
        raise FileRefused(_("The file is empty."))
    if data.startswith(OLD_EXCEL):
        raise FileRefused(
            _("This is an old or password-protected Excel file. Save it as plain xlsx or as CSV.")
        )
    if data.startswith(ZIP):
        from matches.formats.workbooks import read_workbook  # openpyxl is slow to import

        read_workbook(data, collector)
    else:
        check_rows(max(data.count(b"\n"), data.count(b"\r")) - 1)
        _read_text(decode(data), collector)
    return _finish(collector)


def read_answer(data: bytes, hints: Hints) -> Reading:
    """What a service sends, which is known to be JSON and so to be UTF-8."""
    collector = Collector(hints)
    json_files.read_json(data.decode(), collector)
    return _finish(collector)


def _finish(collector: Collector) -> Reading:
    reading = collector.finish()
    check_has_scores(collector)
    _check_sections(reading, collector.may_be_empty)
    return reading


def _check_sections(reading: Reading, may_be_empty: bool) -> None:
    titles = {each.title for each in reading.sections} - {""}
    has_matches = any(each.records or each.unread for each in reading.taken)
    has_others = len(reading.taken) < len(reading.sections)
    if (titles and not titles.issuperset(filter(None, reading.chosen))) or (has_others and not has_matches):
        raise SectionsNeeded(reading.sections)
    if not has_matches and not may_be_empty:
        raise NoMatches


def _read_text(text: str, collector: Collector) -> None:
    if text.count("\0", 0, 200) > 3:
        raise FileRefused(
            _("This is not text, a web page or an xlsx workbook. Save it as xlsx or UTF-8 CSV.")
        )
    tops = {} if json_files.recognises(text) or pages.recognises(text) else top_rows(text)
    for delimiter, top in tops.items():
        if (position := header_position(top, collector.hints.columns)) is not None:
            rows = delimited_rows(islice(lines_of(text), position, None), delimiter, position)
            read_table(chain(top[:position], rows), collector)
            return
    if soccerstats.recognises(text):
        soccerstats.read_soccerstats(text, collector)
    elif delimiter := next((each for each, top in tops.items() if looks_like_a_table(top)), ""):
        read_table(delimited_rows(lines_of(text), delimiter), collector)
    elif any(map(is_matrix, tops.values())):
        raise NoDates
    else:
        check_size(len(text), MOST_DOCUMENT_BYTES)
        _read_document(text, collector)


def _read_document(text: str, collector: Collector) -> None:
    if json_files.recognises(text):
        json_files.read_json(text, collector)
    elif rsssf.recognises(text):
        collector.sections = {each.title: each for each in rsssf.read(text, collector.hints)}
    elif pages.recognises(text):
        pages.read_page(text, collector)
    elif football_txt.recognises(text):
        football_txt.read_football_txt(text, collector)
    else:
        read_lines(enumerate(text.splitlines(), 1), collector)
