"""A browser keeps all its tokens in one cookie of bounded size, since proxies refuse a long row of them."""

import re
from collections.abc import Mapping
from hashlib import sha256

from fastapi import Request, Response

from scorebook.store.links import Link

_NAME = "scorebook-seats"
_ONE_FOR_EACH_GAME = re.compile("scorebook-(owner|[0-9a-f]{16})")  # as an earlier release set them
_MOST_TOKENS = 60  # about 2 KB
_MOST_READ = 400
_A_YEAR = 365 * 24 * 3600


def older_cookie_for(game: str) -> str:
    return f"scorebook-{sha256(game.encode(errors='replace')).hexdigest()[:16]}"


def tokens_in(request: Request) -> list[str]:
    """Return a browser's tokens, the latest first."""
    older = (token for name, token in request.cookies.items() if _ONE_FOR_EACH_GAME.fullmatch(name))
    return list(filter(None, (*request.cookies.get(_NAME, "").split("."), *older)))[:_MOST_READ]


def keep_tokens(request: Request, response: Response, links: Mapping[str, Link]) -> None:
    """Keep these, the latest first.

    If they are too many, the oldest of those for single games are dropped.
    """
    kept = set(sorted(links, key=lambda token: links[token].game is not None)[:_MOST_TOKENS])
    secure = request.headers.get("origin", "").startswith("https:")
    value = ".".join(token for token in links if token in kept)
    response.set_cookie(_NAME, value, _A_YEAR, secure=secure, httponly=True, samesite="lax")
    # A proxy also limits an answer's headers, so these go a few at a time.
    for name in list(filter(_ONE_FOR_EACH_GAME.fullmatch, request.cookies))[:10]:
        response.delete_cookie(name)
