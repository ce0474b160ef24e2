"""Where each page of a written site goes. An id is anyone's text, so it is never used as it stands."""

import re
from functools import lru_cache
from hashlib import sha256

from scorebook.support.words import slug

_PLAIN = re.compile(r"(?!(con|prn|aux|nul|com[0-9]|lpt[0-9])$)[a-z0-9][a-z0-9-]{0,39}")  # Windows keeps those
WRITTEN = re.compile(r"((teams|players|box|card|audit|static)/)?[a-z0-9][a-z0-9_-]*\.(html|css|svg)")


@lru_cache(20_000)
def page_for(folder: str, id: str) -> str:
    """Return a path that is this id's alone, even on a disk that ignores letter case."""
    if _PLAIN.fullmatch(id):
        return f"{folder}/{id}.html"
    letters = re.sub("[^a-z0-9-]", "", slug(id)).strip("-")[:40] or "x"
    return f"{folder}/{letters}_{sha256(id.encode()).hexdigest()[:8]}.html"
