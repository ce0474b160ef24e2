"""The page on which each remedy is applied. One that is a field of the same form has none."""

from scorebook.refusals import Notice, Refusal, Remedy

_PAGES = {
    Remedy.LIST_GAMES: ("The games", "/"),
    Remedy.START_GAME: ("Start a game", "/new"),
    Remedy.SET_SEASON: ("Set a season up", "/office/seasons/settings"),
    Remedy.SET_ROLE: ("Say whose book this is", "/office/seasons/settings"),
    Remedy.SET_SCHEDULE: ("Make a schedule", "/office/seasons/schedule"),
    Remedy.IMPORT_ROSTER: ("Upload rosters", "/office/rosters/upload"),
    Remedy.IMPORT_GAMES: ("Upload games", "/office/import"),
    Remedy.MAKE_CARDS: ("Make cards", "/office/cards/make"),
    Remedy.RULE: ("The held games", "/held"),
    Remedy.SET_PLAYOFFS: ("Set the playoffs", "/office/seasons/playoffs"),
}


def pages_for(*said: object) -> dict[str, str]:
    """Return the addresses, by their labels, for any of these that are notices or refusals."""
    remedies = (own.remedy for own in said if isinstance(own, Notice | Refusal))
    return dict(_PAGES[remedy] for remedy in remedies if remedy in _PAGES)
