"""SVG shapes and text, measured in points."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from projections.render.markup import escaped
from scorebook.support.words import printable

SMALLEST = 6  # points; nothing is set smaller
INK, SOFT, FAINT, SHADE, PAPER = "#000", "#555", "#b4b4b4", "#ececec", "#fff"

# The first font in each list is built into typst; the fallbacks are about as wide.
_MONO = "DejaVu Sans Mono, Menlo, Consolas, monospace"
_SERIF = "Libertinus Serif, Times New Roman, Liberation Serif, serif"
_MONO_EM = 0.603
_SERIF_SETS = {" ijl.,:;'’|·": 0.27, "!()-/ftI": 0.33, "rs": 0.39, "acez": 0.45, "mw": 0.79, "MW…@%&—": 0.96}
_SERIF_EMS = {letter: ems for letters, ems in _SERIF_SETS.items() for letter in letters}

Point = tuple[float, float]


@lru_cache(4096)
def _ems(text: str, mono: bool) -> float:
    return sum(_letter_ems(letter, mono) for letter in unicodedata.normalize("NFD", text))


def _letter_ems(letter: str, mono: bool) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if mono:
        return _MONO_EM
    return _SERIF_EMS.get(letter, 0.72 if letter.isupper() or not letter.isascii() else 0.53)


class Style(NamedTuple):
    size: float
    mono: bool = True
    bold: bool = False
    fill: str = INK
    squeeze: float = 0  # points taken from each space

    def width(self, text: str) -> float:
        """Return the text's width in points. For serif text it is a high estimate, as viewers' fonts vary."""
        if self.mono and text.isascii():
            full = len(text) * _MONO_EM * self.size
        else:
            full = _ems(text, self.mono) * self.size * (1.07 if self.bold else 1)
        return full - self.squeeze * text.count(" ") if self.squeeze else full

    def within(self, text: str, width: float, smallest: float = SMALLEST) -> "Style":
        """Return this style, shrunk until the text fits the width, but not below `smallest`."""
        size = self.size * width / max(self.width(text), width)
        size = max(int(size * 4) / 4, min(smallest, self.size))
        return self if size == self.size else self._replace(size=size)

    def clipped(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        while text and self.width(f"{text}…") > width:
            text = text[:-1]
        return f"{text.rstrip()}…"

    def wrapped(self, text: str, width: float) -> list[str]:
        lines = [""]
        for word in text.split():
            if lines[-1] and self.width(f"{lines[-1]} {word}") > width:
                lines.append("")
            elif lines[-1]:
                lines[-1] += " "
            if self.width(word) <= width:
                lines[-1] += word
                continue
            for letter in word:  # Japanese has no spaces to break at
                if self.width(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
        return lines


def _xml(text: str) -> str:
    return escaped(printable(text)).replace('"', "&quot;").replace("'", "&#x27;")


@lru_cache(4096)
def _number(value: float) -> str:
    return f"{round(value, 2):g}"


@lru_cache(4096)
def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


class Canvas:
    """Collects one page's SVG elements. `links` are used only in web pages, on top of the rest."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.links: list[str] = []

    def text(self, x: float, y: float, text: object, style: Style, anchor: str = "start") -> None:
        if text != "":
            self.parts.append(f'<text x="{_number(x)}" y="{_number(y)}"{_text_end(str(text), style, anchor)}')

    def mirrored(self, x: float, y: float, text: str, style: Style) -> None:
        place = f'transform="translate({_number(x)},{_number(y)}) scale(-1,1)"'
        self.parts.append(f"<text {place}{_font(style, 'middle')}>{_xml(text)}</text>")

    def line(self, *points: Point, width: float = 0.4, stroke: str = INK, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="1 2.6"' if dashed else ""
        pen = f'stroke="{stroke}" stroke-width="{width}"{dashes}'
        self.parts.append(f'<polyline points="{_points(points)}" fill="none" {pen}/>')

    def polygon(self, *points: Point, fill: str = "none", stroke: str = "none", width: float = 0.4) -> None:
        paint = f'fill="{fill}" stroke="{stroke}" stroke-width="{width}"'
        self.parts.append(f'<polygon points="{_points(points)}" {paint}/>')

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self.polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height), fill=fill)

    def circle(self, x: float, y: float, radius: float, fill: str = INK, stroke: str = "none") -> None:
        paint = f'fill="{fill}" stroke="{stroke}" stroke-width="0.7"'
        self.parts.append(f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{radius}" {paint}/>')

    def link(self, x: float, y: float, width: float, height: float, play: str) -> None:
        area = f'x="{_number(x)}" y="{_number(y)}" width="{_number(width)}" height="{_number(height)}"'
        title = f"<title>Play {_xml(play)}</title>"
        self.links.append(f'<a href="#play-{_xml(play)}"><rect {area} fill="transparent"/>{title}</a>')


@lru_cache(4096)
def _text_end(text: str, style: Style, anchor: str) -> str:
    """Return a text element from its font onward. It is cached because a card repeats a few figures."""
    fitted = f' textLength="{_number(style.width(text))}" lengthAdjust="spacingAndGlyphs"'
    return f"{_font(style, anchor)}{'' if style.mono else fitted}>{_xml(text)}</text>"


def in_its_own_fonts(drawn: str) -> str:
    """Serif text is held to its width, since a viewer's font may be wider. Typst has the right one."""
    return re.sub(' textLength="[0-9.]+" lengthAdjust="spacingAndGlyphs"', "", drawn)


@lru_cache(256)
def _font(style: Style, anchor: str) -> str:
    attributes = {
        "font-size": _number(style.size),
        "font-family": not style.mono and _SERIF,
        "font-weight": style.bold and "bold",
        "fill": style.fill != INK and style.fill,
        "word-spacing": style.squeeze and _number(-style.squeeze),
        "text-anchor": anchor != "start" and anchor,
    }
    return "".join(f' {name}="{value}"' for name, value in attributes.items() if value)


def svg(pages: list[Canvas], size: Point, title: str, *, links: bool = False) -> str:
    """Return one SVG document, with the pages one below another."""
    width, height = size[0], size[1] * len(pages)
    groups = (
        f'<g transform="translate(0,{_number(size[1] * index)})">\n'
        + "\n".join(page.parts + page.links if links else page.parts)
        + "\n</g>"
        for index, page in enumerate(pages)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="{_MONO}" '
        'stroke-linejoin="round" stroke-linecap="round">\n'
        f'<title>{_xml(title)}</title>\n<rect width="{width:g}" height="{height:g}" fill="{PAPER}"/>\n'
        + "\n".join(groups)
        + "\n</svg>"
    )
