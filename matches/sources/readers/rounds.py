"""From a source's name for a round, in English or German, to a stage."""

import re

_STAGES = (
    (r"matchday|spieltag|regular season", "regular"),
    (r"\bgroup|\bgruppe", "group"),
    (r"prelim|qual(?:if|\.)|play-in|wild ?card|reclassification", "preliminary"),
    (r"quarter|viertel|achtel|conference semi", "knockout"),
    (r"semi|halbfinal|conference final", "semifinal"),
    (r"\bfinal|soccer bowl", "final"),
    (r"play-?offs?|round of", "knockout"),
)


def stage_of(round_name: str) -> str:
    """The stage, or "" for a name such as "Round 3", which means one thing in a cup only."""
    found = (stage for words, stage in _STAGES if re.search(words, round_name, re.IGNORECASE))
    return next(found, "")
