"""The chance of winning, play by play, drawn as SVG that takes its colors from the page."""

from itertools import groupby

from projections.game.win import Chances, Swing, percent
from projections.render.markup import escaped
from projections.render.text import clipped
from scorebook.support.words import printable

_WIDTH, _HEIGHT = 420, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 408, 22, 182
_MIDDLE = (_TOP + _BOTTOM) / 2
_COLOR = "#2f7fc8"
_ROOM_FOR_A_NUMBER = 13


def win_chart(chances: Chances) -> str:
    """Return the chart, in which the home team's gains go up. Each turning point links to `#play-N`."""
    plays = chances.plays
    if not plays:
        return ""
    step = (_RIGHT - _LEFT) / max(len(plays), 20)
    points = [
        (_LEFT, _y(plays[0].before)),
        *((_LEFT + step * at, _y(own.after)) for at, own in enumerate(plays, 1)),
    ]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    turning = [(own, *points[at]) for at, own in enumerate(plays, 1) if own.play in chances.turning_points]
    ends = f"from {percent(plays[0].before)} to {percent(plays[-1].after)}"
    label = _literal(f"The chance of winning for {chances.home}, {ends}")
    area = f"{_LEFT},{_MIDDLE} {line} {points[-1][0]:.1f},{_MIDDLE}"
    parts = [
        f'<svg class="win-chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="group" aria-label="{label}" '
        'font-size="11" fill="currentColor">',
        *_innings(plays, step),
        *_scale(chances),
        f'<polygon points="{area}" fill="{_COLOR}" opacity=".2"/>',
        f'<polyline points="{line}" fill="none" stroke="{_COLOR}" stroke-width="2" stroke-linejoin="round"/>',
        *(_turning_point(order, *own) for order, own in enumerate(turning)),
        "</svg>",
    ]
    return "".join(parts)


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _literal(text: str) -> str:
    return escaped(printable(text)).replace('"', "&quot;")


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{_literal(text)}</text>'


def _innings(plays: list[Swing], step: float) -> list[str]:
    """Shade every other inning, and number each that has room."""
    parts, x = [], float(_LEFT)
    for inning, own in groupby(plays, key=lambda swing: swing.inning):
        width = step * len(list(own))
        if inning % 2:
            parts.append(
                f'<rect x="{x:.1f}" y="{_TOP}" width="{width:.1f}" height="{_BOTTOM - _TOP}" opacity=".06"/>'
            )
        if width >= _ROOM_FOR_A_NUMBER or inning % 5 == 0:
            parts.append(_text(x + width / 2, _HEIGHT - 4, str(inning)))
        x += width
    return [*parts, _text(_LEFT - 4, _HEIGHT - 4, "Inn.", "end")]


def _scale(chances: Chances) -> list[str]:
    parts = []
    for chance, label in ((1, "100%"), (0.5, "50%"), (0, "100%")):
        y = _y(chance)
        parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="currentColor" opacity=".35"/>')
        parts.append(_text(_LEFT - 4, y + 4, label, "end"))
    for y, team in ((_TOP - 9, chances.home), (_BOTTOM + 17, chances.away)):
        parts.append(_text(_LEFT, y, clipped(team, 40), "start", ' font-weight="bold"'))
    return parts


def _turning_point(order: int, swing: Swing, x: float, y: float) -> str:
    """Mark a play with a letter, which the list under the chart repeats."""
    title = _literal(f"Play {swing.play}. {swing.text}")
    return (
        f'<a href="#play-{swing.play}" aria-label="{title}"><title>{title}</title>'
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="7.5" fill="#14508c" stroke="#fff"/>'
        + _text(x, y + 3.5, "ABCDE"[order], more=' fill="#fff" font-size="10" font-weight="bold"')
        + "</a>"
    )
