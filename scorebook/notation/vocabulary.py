"""What can be typed, with its meaning: for help, completion and suggestions."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from scorebook.baseball.field import POSITIONS

RESULTS = {
    "K": "strikeout",
    "KL": "strikeout looking",
    "BB": "walk",
    "IBB": "intentional walk",
    "HBP": "hit by pitch",
    "S8": "single to center",
    "D7": "double to left",
    "T9": "triple to right",
    "HR": "home run",
    "6-3": "ground out",
    "3U": "unassisted ground out",
    "G6": "grounder to short",
    "F8": "fly out",
    "L6": "line out",
    "P4": "pop out",
    "6-4": "force out",
    "6-4-3": "double play",
    "FC6": "fielder's choice",
    "E6": "reaches on an error",
    "SF9": "sacrifice fly",
    "SH1-3": "sacrifice bunt",
    "DGR": "ground-rule double",
    "CI": "catcher's interference",
}
BETWEEN_PITCHES = {
    "SB2": "steals second",
    "CS2": "caught stealing",
    "PO1": "picked off first",
    "WP": "wild pitch",
    "PB": "passed ball",
    "BK": "balk",
}
COMMANDS = {
    "sub": "sub p NAME, sub lf NAME, sub ph NAME, sub pr 1 NAME",
    "undo": "strike the last line",
    "fix": "fix S9: change the last result, and keep its dice",
    "amend": "amend 12 S9 because REASON; sub p NAME since BATTER",
    "dispute": "dispute 12 by NAME because REASON; then uphold or deny",
    "dice": "dice 3 5 14: record the dice thrown on the cards",
    "rate": "rate NAME BR=5: give or change a rating",
    "cell": "cell NAME TABLE 3 5 S8: give or change what a card says",
    "cancel": "take back the calls in force",
    "rule": "rule 12 unearned, rule 12 no-rbi, rule win NAME: your own judgement",
    "up": "up NAME: a batter out of turn",
    "note": "note TEXT: write in the margin",
    "end": "end rain: call the game",
}
ACCEPT = ("y", "yes")  # the move that the other manager suggests
# Words that other scorers use, and the line to suggest for each.
_OTHER_WORDS = {
    **dict.fromkeys(("SAC", "SH", "BUNT"), "SH1-3"),
    **dict.fromkeys(("DP", "GDP", "GIDP"), "6-4-3"),
    **dict.fromkeys(("IF", "IFF", "POP"), "P4"),
    **dict.fromkeys(("GO", "GB", "OUT"), "6-3"),
    **dict.fromkeys(("F", "FO", "FLY"), "F8"),
    **{"SF": "SF9", "E": "E6", "ERROR": "E6", "LO": "L6", "WALK": "BB", "STEAL": "SB2", "BALK": "BK"},
    **{"SINGLE": "S8", "DOUBLE": "D7", "TRIPLE": "T9", "HOMER": "HR", "STRIKEOUT": "K"},
}


def nearest(code: str, own_results: Iterable[str], calls: Iterable[str]) -> str:
    """Suggest the valid line most like an unreadable one. `own_results` and `calls` are the dice game's."""
    if code in _OTHER_WORDS or code in POSITIONS:
        return f" Did you mean {_OTHER_WORDS.get(code) or f'sub {code.lower()} NAME'}?"
    digits = [digit for digit in code if digit in "123456789"]
    known = [*RESULTS, *BETWEEN_PITCHES, *own_results, *COMMANDS, *calls]
    if digits:  # the fielder that was typed is more likely right than the example's
        known += [f"{letters}{digits[0]}" for letters in ("S", "D", "T", "F", "L", "P", "G", "E", "FC", "SF")]
        if len(digits) > 1:
            known.append("-".join(digits[:4]))
        if digits[0] in "12456":
            known.append(f"{digits[0]}-3")

    def likeness(word: str) -> float:
        word = word.upper()
        if word.replace("-", "") == re.sub(r"\W", "", code):  # only the punctuation is off
            return 9
        same_start = 0.1 if word[0] == code[:1] else 0
        same_letters = 1 if sorted(word) == sorted(code) else 0
        return SequenceMatcher(None, code, word).ratio() + same_start + same_letters

    return f" Did you mean {max(known, key=likeness)}?"
