"""One match on one line of text: "Olimpia 2-1 Motagua", "19:30 UTC-5  Forge v Valour  1-0 @ Hamilton"."""

import re
from functools import cache, lru_cache

from matches.formats.cells import Cells
from matches.formats.countries import country_code
from matches.formats.dates import DATE, TIME
from matches.formats.scores import AWARDED, EXTRA_TIME, PENALTIES
from matches.formats.words import status_of

MOST_WORDS_IN_A_NAME = 7


@cache
def _pattern(text: str) -> re.Pattern[str]:
    """The long patterns are compiled when first used, as most commands read no line of text."""
    return re.compile(text, re.IGNORECASE)


GAPS = r"\s,;|·•"
GAP = f"[{GAPS}]"
DASH = "[-–—−]"
PAIR = rf"(?<![\w:./-])\d\d? ?(?:{DASH}|[:x]) ?\d\d?(?![\d:/-]|[a-oq-z])"
KICKS = r"\(\d\d?\)"
SCORE_WORD = rf"(?:{EXTRA_TIME}|{AWARDED}|{PAIR} ?{PENALTIES}|{PENALTIES} ?{PAIR})"
SCORE_BRACKET = rf"[(\[] ?(?:{SCORE_WORD}|{PAIR}|(?:agg|global)[a-z.:]*|[,; ])+[)\]]"
SCORE = (
    rf"(?:(?:{KICKS} ?\d\d?|\d\d? ?{KICKS}) ?{DASH} ?(?:{KICKS} ?\d\d?|\d\d? ?{KICKS})"
    rf"|(?:{PAIR} ?pen\.? +(?={PAIR}))?{PAIR}(?: ?pen\.(?! ?\d))?)(?:[, ]*(?:{SCORE_BRACKET}|{SCORE_WORD}))*"
)
UNPLAYED = r"(?:P-P|A-A|ppd|abd|postponed|cancell?ed|abandoned|aplazado|pospuesto|suspendido|cancelado)\b\.?"
FULL_TIME = r"(?-i:FT\b|(?:Final|Fin|Marcador final|Resultado final)(?=:))"
WHEN = rf"(?:(?P<date>{DATE})|{TIME})"

LEADING = rf"(?:\(\d+\)|{WHEN}|{FULL_TIME})(?:{GAP}|[-–:])+(?=\D|\d+\W+\w|\d+\w)"
TRAILING = rf"(?<![-–({GAPS}])[-–({GAPS}]++{WHEN}[)\s]*$"
ENDS_IN_A_SCORE = re.compile(r"[\s(]\d\d?-\d\d?\)?$")
GROUND = _pattern(r"^@.*?(?:\s\s|\t)|\s@.*")
REMARK = _pattern(
    rf"\s*[(\[]([^()\[\]]*)[)\]]$|(?<!\s)[\s,]+(FT|aet|final|finalizado|en vivo|{UNPLAYED}|\d+['’])$"
)
GROUND_OR_SCORERS = _pattern(r"estadio|stadium|\batt|\d['’]|^[^\d]+, [^\d]+$")
FULL_STOP = re.compile(r"(?<=[a-záéíóúñ]{3})(?<! pen)\.$")  # but not that of "F.C." or "pen."
COUNTRY = re.compile(r"(.+?) \(([A-Za-z]{3})\)")
VERSUS = r"\s(?:(?-i:v)|vs)\.?\s"
NO_NAME = _pattern(
    rf"[?\[\]=@]|\d ?(?:{DASH}|:)(?![a-z][a-z])|\d['’](?!s)|^[\W\d_]+$|\([^)]*$"
    rf"|\d+\s+\d+\s+\d+|: |{VERSUS}|\bUTC[-+]"
)
_HOME, _AWAY = (rf"(?P<{side}>\S.*?)(?<!\s)" for side in ("home", "away"))
# Beside "v", one digit: more, and it belongs to a name such as Schalke 04.
_HOME_GOALS, _AWAY_GOALS = (rf"\(?(?P<{side}_goals>\d)\)?" for side in ("home", "away"))
_THEN_SCORE = rf"[{GAPS}:]++(?P<score>{SCORE}|{UNPLAYED})"
_BREAK = rf"(?:\t|\s\s|\s?[|;]|,\s|\s{DASH}\s)"  # after which come such things as the ground
_SCORE_BETWEEN = rf"{GAP}++(?P<score>{TIME}|{SCORE}|{UNPLAYED}){GAP}+"
_REST_OF_SCORE = rf"(?:[\s,]++(?P<rest>{SCORE_BRACKET}|{SCORE_WORD}))?"
SHAPES = (
    rf"{_HOME}\s++{_HOME_GOALS}(?:{VERSUS}|\sa\s){_AWAY_GOALS}\s+{_AWAY}",
    rf"{_HOME}\s++{_HOME_GOALS}{VERSUS}{_AWAY}\s++{_AWAY_GOALS}",
    rf"{_HOME}\s*{VERSUS}\s*{_AWAY}{_THEN_SCORE}(?:{_BREAK}.*)?",
    rf"{_HOME}\s*{VERSUS}\s*{_AWAY}(?:{_BREAK}(?>(?:{TIME}|[^\d?])*))?",
    rf"{_HOME}\s++{DASH}\s+{_AWAY}{_THEN_SCORE}",
    rf"{_HOME}{_SCORE_BETWEEN}{_AWAY}{_REST_OF_SCORE}(?:{_BREAK}.*)?",
    rf"(?P<home>[^-–]+){DASH}(?P<away>[^-–]+?){_THEN_SCORE}",
    rf"{_HOME}\s++(?P<home_goals>\d\d?)(?:,| {DASH})?\s+(?P<away>[^\W\d].*?)\s+(?P<away_goals>\d\d?)",
    rf"{_HOME}\s++{DASH}\s+{_AWAY}",
)
RESEMBLES_A_MATCH = _pattern(rf"[^\W\d].*(?:{VERSUS}|\d ?{DASH} ?\d|\d{DASH}\s)")


def read_match_line(text: str) -> Cells | None:
    """`date` is empty unless the line has its own."""
    date, rest = "", text.strip()
    while found := _pattern(LEADING).match(rest):
        date, rest = found["date"] or date, rest[found.end() :]
    # A club may be named after a date, as 9 de Octubre is.
    return _read_clubs(rest, date) or (_read_clubs(text.strip(), "") if date[:1].isdigit() else None)


def _without_remarks(text: str) -> tuple[str, Cells]:
    """The line without what follows the match, and what that says."""
    said = Cells()
    while not ENDS_IN_A_SCORE.search(text[-8:]):
        if found := _pattern(TRAILING).search(text):
            said = said._replace(date=found["date"] or said.date)
        elif not (found := REMARK.search(text)):
            break
        elif re.fullmatch(EXTRA_TIME, remark := found[1] or found[2] or "", re.IGNORECASE):
            said = said._replace(extra_time="yes")
        elif status_of(remark):
            said = said._replace(status=remark)
        elif not GROUND_OR_SCORERS.search(remark):
            break
        text = text[: found.start()]
    return text, said


def _read_clubs(text: str, date: str) -> Cells | None:
    text = (GROUND.sub("", text) if "@" in text else text).strip(" |")
    text, said = _without_remarks(FULL_STOP.sub("", text))
    for shape in SHAPES:
        if (found := _pattern(shape).fullmatch(text)) and _are_names(found["home"], found["away"]):
            parts = {name: (part or "").strip(" ,;|\t") for name, part in found.groupdict().items()}
            score = f"{parts.pop('score', '')} {parts.pop('rest', '')}".strip()
            for side in ("home", "away"):
                parts[side], parts[f"{side}_country"] = _name_and_country(parts[side])
            return Cells(
                date or said.date, score=score, status=said.status, extra_time=said.extra_time, **parts
            )
    return None


def _are_names(home: str, away: str) -> bool:
    is_sentence = home[:1].isupper() and away[:1].islower() and (len(away.split()) > 2 or away[:2] == "a ")
    return not is_sentence and _is_name(home) and _is_name(away)


@lru_cache(maxsize=4096)
def _is_name(text: str) -> bool:
    return 0 < len(text.split()) <= MOST_WORDS_IN_A_NAME and not NO_NAME.search(text)


@lru_cache(maxsize=4096)
def _name_and_country(text: str) -> tuple[str, str]:
    """From a name such as "Olimpia (HON)"."""
    found = COUNTRY.fullmatch(text)
    return (found[1], code) if found and (code := country_code(found[2])) else (text, "")
