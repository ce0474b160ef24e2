"""A small league of invented totals, with made cards and a schedule."""

import random
import shutil
from pathlib import Path

from projections import export_event_files
from scorebook import Book, File, make_cards, set_schedule, simulate

TEAMS = ("Ants", "Bees", "Cats", "Dogs")
PLACES = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH", "C", "SS", "LF")


def batting():
    rng, rows = random.Random(1), ["Name,Team,Pos,PA,H,2B,3B,HR,BB,SO,HBP,SH,SB,CS,GIDP"]
    for team in TEAMS:
        for number, place in enumerate(PLACES, 1):
            figures = [
                rng.randint(*span) for span in ((120, 180), (15, 40), (0, 9), (2, 40), (25, 80), (45, 150))
            ]
            figures += [rng.randint(0, most) for most in (8, 8, 30, 9, 18)]
            figures = [round(count * (1 if number < 10 else 0.25)) for count in (630, *figures)]
            mark = "*" if number % 3 == 0 else "#" if number == 5 else ""
            rows.append(",".join([f"{team[:-1]} Bat{number}{mark}", team, place, *map(str, figures)]))
    return "\n".join(rows) + "\n"


def pitching():
    rng, rows = random.Random(2), ["Name,Team,G,GS,CG,SV,IP,H,ER,HR,BB,SO,HBP,WP"]
    for team in TEAMS:
        for number in range(1, 11):
            games, innings = ([32, 32, 4, 0], 195) if number <= 5 else ([55, 0, 0, 5 * (number - 6)], 90)
            spans = (0.92, 1.12), (0.35, 0.55), (0.1, 0.19), (0.28, 0.44), (0.5, 0.85), (0, 0.05), (0, 0.05)
            figures = [*games, innings, *(round(innings * rng.uniform(*span)) for span in spans)]
            rows.append(
                ",".join([f"{team[:-1]} Arm{number}{'*' * (number % 3 == 0)}", team, *map(str, figures)])
            )
    return "\n".join(rows) + "\n"


def totals():
    return [File("batting.csv", batting().encode()), File("pitching.csv", pitching().encode())]


def made_season(book, days=3, season="s"):
    """Each day the Ants visit the Bees, and the Cats the Dogs."""
    made = make_cards(book, season, totals=totals())
    games = [f"2024-04-{day + 1:02},{pair}" for day in range(days) for pair in ("Ants,Bees", "Cats,Dogs")]
    set_schedule(book, season, File("schedule.csv", "\n".join(["date,away,home", *games]).encode()))
    return made


def season_zip(folder):
    """Such a league's simulated games as a zip of event files, which passes for the real season 2024."""
    with Book(folder / "made.db") as book:
        made_season(book, days=6)
        simulate(book, "s", seed=1)
        export_event_files(book, folder / "2024eve")
    return Path(shutil.make_archive(folder / "2024eve", "zip", folder / "2024eve"))
