"""Small pieces of English, and the cleaning of text that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

NAME_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")

# Control codes, lone surrogates, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒―－﹣﹘", "-"))


def printable(text: str) -> str:
    """Replace each character that could steer a terminal with a space, keeping the length."""
    return _UNPRINTABLE.sub(" ", text)


def tidy(text: str) -> str:
    """Printable text in one Unicode form, with single spaces."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=10_000)
def folded(text: str) -> str:
    """Text for comparing: no letter case, no accents, and one kind of apostrophe."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", letters))


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", folded(text).replace("'", "")))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def some_of(items: Iterable[str], most: int = 12) -> str:
    """List the first few, and count the rest."""
    items = list(items)
    return listed([*items[:most], f"{len(items) - most} more"] if items[most + 1 :] else items)


def ordinal(number: int) -> str:
    ending = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Add a full stop to text that does not already end like a sentence."""
    return text if text.endswith((".", "!", "?")) else f"{text}."
