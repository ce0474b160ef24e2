"""Writes the scoring page as JSON. Most of it is the keypad, which is written once for each situation."""

from functools import lru_cache

from pydantic import TypeAdapter

from projections.live.scoring_page import ScoringPage
from scorebook.entry.keypad import Keypad

_PAGE, _KEYS = TypeAdapter(ScoringPage), TypeAdapter[Keypad | None](Keypad | None)


def page_json(page: ScoringPage) -> bytes:
    return b'{"keys":%b,%b' % (_keys_json(page.keys), _PAGE.dump_json(page, exclude={"keys"})[1:])


@lru_cache(500)
def _keys_json(keys: Keypad | None) -> bytes:
    return _KEYS.dump_json(keys)
