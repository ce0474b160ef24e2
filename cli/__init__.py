"""The ways in: the commands, the prompt and the web service. Each parses, calls the core, and shows."""

from typing import Any

# Each command's module in `commands/`. Starting up is mostly imports, so only the one that is run is loaded.
COMMANDS = {
    **dict.fromkeys(("play", "new"), "new_games"),
    **dict.fromkeys(("enter", "undo"), "entering"),
    **dict.fromkeys(("show", "box", "log", "chances", "expectancy"), "game_reports"),
    "card": "card",
    **dict.fromkeys(("audit", "verify", "dice"), "audit"),
    **dict.fromkeys(("dispute", "amend"), "amending"),
    **dict.fromkeys(
        ("games", "standings", "stats", "leaders", "player", "feats", "replay", "rebuild"), "statistics"
    ),
    "roster": "rosters",
    "rules": "rules",
    "cardset": "cardset",
    "season": "seasons",
    **dict.fromkeys(("schedule", "playoffs", "team", "void", "accept", "site"), "league"),
    "simulate": "simulating",
    **dict.fromkeys(("import", "export", "backup"), "exchange"),
    **dict.fromkeys(("serve", "links"), "serving"),
    **dict.fromkeys(("resolve", "charts"), "calculator"),
    "demo": "demo",
}
PLAIN: dict[str, Any] = {"rich_markup_mode": None, "pretty_exceptions_enable": False}
LOADED: dict[str, Any] = {}  # by name, a typer app for each command, since typer builds all that an app holds
