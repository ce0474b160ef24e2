"""The named options of a game: its format, and a system's house rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scorebook.baseball.sacrifice_fly import FlyRule, fly_rule_of
from scorebook.notation.tokens import whole_number
from scorebook.refusals import Refusal, did_you_mean
from scorebook.support.words import listed

Setting = bool | int | str

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Option:
    name: str
    default: Setting
    meaning: str
    choices: Sequence[str] | range = ()
    implied: bool = False  # its default is not stored, as if it had been chosen
    binding: bool = False  # once a season has set it, none of its games may differ

    def set_in(self, options: Mapping[str, Setting]) -> Setting:
        return options.get(self.name, self.default)

    def read(self, text: str) -> Setting:
        word = text.strip().lower()
        if isinstance(self.default, bool):
            value: Setting | None = _SWITCH.get(word)
            wanted = "true or false"
        elif isinstance(self.choices, range):
            number = whole_number(word)
            value = number if number in self.choices else None
            wanted = f"a number from {self.choices[0]} to {self.choices[-1]}"
        else:
            value = word if word in self.choices else None
            wanted = listed(self.choices, "or")
        if value is None:
            raise Refusal(f"The option {self.name} is {wanted}, not {text or 'empty'}.")
        return value


ADVICE = Option(
    "advice", True, "each choice is shown with its odds and its worth", implied=True, binding=True
)
MANAGER = Option(
    "manager",
    "suggest",
    "in solitaire, the other manager suggests his moves, acts on them, or is off",
    ("suggest", "act", "off"),
    implied=True,
)


def _league_rule(name: str, default: Setting, meaning: str, choices: Sequence[str] | range) -> Option:
    return Option(name, default, meaning, choices, implied=True, binding=True)


UNAVAILABLE = _league_rule("unavailable", "warn", "what using a man who is out brings", ("warn", "refuse"))
STARTER_REST = _league_rule("starter_rest", 3, "the days of rest that a start needs", range(11))
RELIEF_DAYS = _league_rule("relief_days", 2, "the most days running that a man pitches; 0 is any", range(11))
RELIEF_OUTS = _league_rule("relief_outs", 6, "the outs in relief that need no rest; 0 is any", range(28))
ROSTER_SIZE = _league_rule("roster_size", 0, "the most players who may be active; 0 is any", range(61))

GAME_OPTIONS = (
    Option("innings", 9, "the length of the game", range(1, 31)),
    Option("dh", True, "a designated hitter bats for the pitcher"),
    Option("placed_runner", False, "each extra half-inning starts with a runner on second"),
    Option(
        "card_dice", "optional", "whether each batter's card dice must be typed", ("optional", "required")
    ),
    Option("paper", False, "most charts are read from paper, so plays scored by hand are not flagged"),
    Option("dice", "table", "who rolls for the charts: the players, or the program", ("table", "auto")),
    Option(
        "sacrifice_fly",
        FlyRule.SCORES.value,
        "what a runner must do for a fly to be a sacrifice",
        tuple(rule.value for rule in FlyRule),
        implied=True,  # a real game's date may set it
    ),
    *(ADVICE, MANAGER, UNAVAILABLE, STARTER_REST, RELIEF_DAYS, RELIEF_OUTS, ROSTER_SIZE),
)

CARDS = Option("cards", "table", "who reads the cards: the players, or the book", ("table", "book"), True)
ASK = Option(
    "ask",
    "play",
    "ratings are asked for all that a play may need, or a card at a time",
    ("play", "card"),
    implied=True,
)


def options_of_the_year(year: int) -> dict[str, Setting]:
    """Return the options in which the major leagues' rules have differed, as they stood in that year."""
    return {"sacrifice_fly": fly_rule_of(year).value}


def read_options(
    texts: Iterable[str], known: Sequence[Option], usual: Mapping[str, Setting] | None = None
) -> dict[str, Setting]:
    """Return every option's setting: from `NAME=VALUE` texts, or else from `usual`, or else its default."""
    by_name = {option.name: option for option in known}
    usual = usual or {}
    settings = {
        option.name: usual.get(option.name, option.default)
        for option in known
        if option.name in usual or not option.implied
    }
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        option = by_name.get(name.lower().replace("-", "_"))
        if option is None:
            hint = did_you_mean(name, by_name)
            raise Refusal(f"These rules have no option {name}.{hint} They have {listed(by_name)}.")
        settings[option.name] = option.read(value if equals else "true")
    return settings
