"""Lays out the audit of a play, and of a game."""

from itertools import groupby

from projections.audit.finding import KINDS, quoted
from projections.audit.game import GameAudit
from projections.audit.league import LEAGUE_KINDS, LeagueFinding
from projections.audit.play import Input, PlayAudit
from projections.audit.readings import CardReading
from projections.live.chances import Chance, Odds
from projections.render.document import Document, Heading, Item, Items, Paragraph, Table
from scorebook.systems.procedure import Basis, Step

_AS_CALLED = "The odds, as it was called"
_ON_THE_CARDS = "The odds of each result, by the tables in the game's file"


def game_audit_document(audit: GameAudit) -> Document:
    document: Document = [Heading(f"Audit of game {audit.game}: {audit.title}")]
    for kind, findings in groupby(audit.findings, key=lambda finding: finding.kind):
        document += [Heading(KINDS[kind], 2), Items([Item(found.text, found.play) for found in findings])]
    nothing = [] if audit.findings else ["Nothing deserves a second look."]
    return [*document, Paragraph([*nothing, f"Digest: {audit.digest}"])]


def league_audit_document(season: str | None, findings: list[LeagueFinding]) -> Document:
    document: Document = [
        Heading(f"Audit of season {season}" if season else "Audit of the games in no season")
    ]
    for kind, own in groupby(findings, key=lambda finding: finding.kind):
        texts: dict[tuple[str, str], list[str]] = {}
        for finding in own:
            texts.setdefault((finding.game, finding.title), []).append(finding.text)
        items = [Item(f"{game}: {title}", under=under) for (game, title), under in texts.items()]
        document += [Heading(LEAGUE_KINDS[kind], 2), Items(items)]
    return (
        document
        if findings
        else [*document, Paragraph(["No game is held, void, played twice or unlike the season."])]
    )


def play_audit_document(audit: PlayAudit) -> Document:
    document: Document = [Heading(f"Game {audit.game}, play {audit.play} ({audit.rules})")]
    document.append(Paragraph(audit.situation))
    document += _section("What was entered", _inputs(audit.inputs))
    document += _section("The cards", [item for reading in audit.cards for item in _reading(reading)])
    document += _section("The charts", [item for trip in audit.trips for item in _steps(trip.steps)])
    readings = [Item(reading) for trip in audit.trips for reading in trip.readings]
    document += _section("The rule book can be read two ways", readings)
    outcome = [Item(text) for text in (audit.outcome, audit.moved, *audit.scoring, audit.replay) if text]
    document += [Heading(f"The outcome: {audit.notation}".rstrip(": "), 2), Items(outcome)]
    for reading in (reading for reading in audit.cards if reading.odds):
        rows = [_chance(chance) for chance in reading.odds]
        document += [Heading(_ON_THE_CARDS, 2), Table(["Result", "Chance", ""], rows)]
    for trip in audit.trips:
        if len(trip.odds) > 1 or len(trip.odds[0].outcomes) > 1:
            document += [block for odds in trip.odds for block in _odds(odds)]
    history = [*(finding.text for finding in audit.findings), *(f"Struck: {text}" for text in audit.earlier)]
    return document + _section("Its history", [Item(text) for text in history])


def _section(title: str, items: list[Item]) -> Document:
    return [Heading(title, 2), Items(items)] if items else []


def _inputs(inputs: list[Input]) -> list[Item]:
    return [
        Item(f"{quoted(line)}, by {seat}, {at}", under=[given.text for given in own])
        for (line, seat, at), own in groupby(inputs, key=lambda given: (given.line, given.by, given.at))
    ]


def _reading(reading: CardReading) -> list[Item]:
    dice = [f"{' '.join(map(str, roll.faces))} for {roll.purpose}" for roll in reading.rolls]
    steps = [
        step.text if step.basis is Basis.PRINTED else f"{step.text} [{step.basis}]" for step in reading.steps
    ]
    thrown = [f"The dice: {'; '.join(dice)}."] if dice else []
    return [Item(text) for text in (*thrown, *steps, reading.ending)]


def _steps(steps: tuple[Step, ...]) -> list[Item]:
    items = []
    for step in steps:
        under = [step.other_reading] if step.other_reading else []
        items.append(Item(f"{step.text} [{step.rule}, {step.basis}]", under=under))
    return items


def _chance(chance: Chance) -> list[object]:
    play = f"{chance.notation} ←" if chance.happened else chance.notation
    return [play, chance.probability, f"{float(chance.probability):.1%}"]


def _odds(odds: Odds) -> Document:
    title = f"Had the answer been {odds.choice} ({odds.question})" if odds.choice else _AS_CALLED
    rows = []
    for chance in odds.outcomes:
        counts = ("" if count is None else count for count in (chance.runs, chance.outs))
        rows.append([*_chance(chance), *counts])
    return [Heading(title, 2), Table(["Play", "Chance", "", "Runs", "Outs"], rows)]
