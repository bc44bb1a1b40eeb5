import hashlib
from pathlib import Path

FOLDERS = ("leagues", "matches", "rankings", "ratings_site", "templates", "static", "locale")
SUFFIXES = {".py", ".html", ".css", ".js", ".svg", ".mo"}


def fingerprint(root: Path) -> str:
    """A digest of the program itself, which changes with any upgrade, numbered or not."""
    digest = hashlib.sha256()
    # Installed, the root is site-packages, and the last three folders are inside ratings_site.
    for path in sorted(path for folder in FOLDERS for path in (root / folder).rglob("*.*")):
        if path.suffix in SUFFIXES:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
