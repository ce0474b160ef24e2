"""Generated games of every system and format, some of them called or left unfinished."""

import random
from datetime import date, timedelta
from itertools import islice

from scorebook.systems import find_system
from tests.helpers.generator import SYSTEM_LINES, Typist
from tests.helpers.scorer import Scorer

AWKWARD_LINEUP = '''name,pos
José Ñúñez,CF
鈴木 一朗,RF
大谷 翔平,DH
"Griffey, Ken Jr.",LF
"George ""Babe"" Ruth",1B
"""Catfish"", O'Neil",C
Ørjan Šimek,2B
Zé,3B
José Ñúñez-Peña,SS
大谷 翔平,P
'''

_TEAMS = (
    {"away": "A", "home": "H"},
    {"away": "otters", "home": "foxes"},
    {"away": "foxes", "home": "Águilas, S.A."},
    {"away": "阪神", "home": 'The "Nine"', "home_lineup": AWKWARD_LINEUP},
    {"away": "読売", "home": "阪神"},
)


def generated(seed):
    """Each seed has a day of its own, by which its game is found again."""
    rng = random.Random(seed)
    rules = list(SYSTEM_LINES)[seed % len(SYSTEM_LINES)]
    options = [f"innings={rng.choice((9, 9, 7, 3, 1))}"]
    for option in find_system(rules).options:
        if option.name not in ("innings", "sacrifice_fly", "manager") and not option.binding:
            options.append(f"{option.name}={rng.choice(option.choices or (True, False))}")
    day = date(2026, 1, 1) + timedelta(seed)
    scorer = Scorer(rules, *options, seed=seed, date=day, **_TEAMS[seed % len(_TEAMS)])
    ending = rng.choice(("called", "unfinished", *["played out"] * 4))
    list(islice(Typist(rng, scorer).lines(), None if ending == "played out" else rng.randint(30, 150)))
    if ending == "called" and not scorer.show["final"] and not scorer.show["asks"]:
        scorer.enter("end rain, and more rain")
    return scorer.history


def games(seeds):
    histories = map(generated, seeds)
    return [history for history in histories if history.plays]
