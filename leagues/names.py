import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=50_000)
def fold(name: str) -> str:
    """The form in which names are compared: without case, accents or punctuation."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"[.'’`]", "", letters)))
