"""What a page takes for granted: a game that is under way, or files too long to show."""

from pathlib import Path
from zipfile import ZipFile

from tests.helpers.event_files import IDLE, event_file

_BASES_LOADED = ("scorebook new --away otters --home foxes --rules brar", "scorebook enter g1 K BB BB BB")
_A_GAME = (*_BASES_LOADED, 'scorebook enter g1 "S8 both throw 773"')
_A_REPLAY = (
    "scorebook import 1982",
    'scorebook season set 1982 --division "AL East=MIL,TEX"',
    "scorebook season set brewers --replay-of 1982 --option innings=1",
    "scorebook new --next --season brewers --id g1",
    "scorebook enter g1 HR K K K K K K",
)
_BY_PAGE = {
    "README.md": ("scorebook new --away otters --home foxes --rules percentile",),
    "percentile.md": ("scorebook new --away otters --home foxes --rules percentile",),
    "statistics.md": _A_REPLAY,
    "advice.md": _BASES_LOADED[:1],
}


def commands_before(page):
    names_a_game = any("g1" in block.text for block in page.blocks if block.language in ("sh", "console"))
    return _BY_PAGE.get(page.name, _A_GAME if names_a_game else ())


def _season(year):
    """Made up, but with the ids of real games."""
    games = (
        event_file(
            "HR " + IDLE * 18,
            game=f"MIL{year}04{day}0",
            visteam="TEX",
            hometeam="MIL",
            date=f"{year}/04/{day}",
        )
        for day in (15, 16)
    )
    return "".join(games).replace("Home 6", "Robin Yount")


def write_files():
    Path("1982").mkdir()
    Path("1982/1982MIL.EVA").write_text(_season(1982))
    for year in (1982, 2023):
        with ZipFile(f"{year}eve.zip", "w") as archive:
            archive.writestr(f"{year}MIL.EVA", _season(year))
    Path("records.csv").write_text("team,W,L\nMIL,22,24\nTOR,21,26\n")
    Path("batting.csv").write_text("name,team,AB,H\nRobin Yount,MIL,160,48\n")
    Path("june.csv").write_text("date,away,home,away runs,home runs\n1982-06-01,MIL,TOR,2,1\n")
