"""Amendments: changes to what already stands, each with a reason, and each made by appending."""

from typing import NamedTuple

from scorebook.entry.amendment_parts import Amending
from scorebook.entry.amendment_places import index_of_turn, place_of, record_of
from scorebook.entry.changes import substitute
from scorebook.entry.draft import Draft
from scorebook.entry.fitting import Misfit, first_misfit, warnings_after
from scorebook.entry.replaying import Unplayable, can_be_played_again, play_again
from scorebook.entry.wanting import REPLAY, Wanting
from scorebook.game.events import CANCEL, CallMade, GameCalled
from scorebook.notation.amendment import REPLAYING, SHIFTING, Amendment, Part, read_amendment, split_reason
from scorebook.notation.spellings import usual_change
from scorebook.notation.tokens import Token, joined
from scorebook.notation.write_play import write_play
from scorebook.refusals import Impossible, Unreadable, pointing_at
from scorebook.support.words import capitalized, listed

_LATE_CHANGE = "The change was entered late."


def amend(draft: Draft, command: Token, tokens: list[Token]) -> None:
    make_amendment(draft, read_amendment(command, *split_reason(command, tokens)))


def make_amendment(draft: Draft, amendment: Amendment) -> None:
    try:
        _make_parts(draft, amendment)
    except Wanting as wanting:
        wanting.amendment = amendment
        if isinstance(wanting, Unplayable):
            _advise(wanting, _ways_without(amendment, wanting.address))
        elif amendment.replays and wanting.game and not wanting.ways:
            wanting.message += f" Add `and {wanting.address} {wanting.so_far} ANSWER`."
        raise
    changed = {part.address.word for part in amendment.parts if part.line[0].word != "rule"}
    for number in sorted(changed & {moment.number for moment in draft.history.plays}):
        if record_of(draft.history, number) == record_of(draft.after(), number):
            draft.notices.append(f"Play {number} stands just as it did.")


def _make_parts(draft: Draft, amendment: Amendment) -> None:
    """Make the parts in the order of play, so that each is scored in the game that the earlier ones leave."""
    parts, moments = [_respelled(draft, part) for part in amendment.parts], draft.history.moments
    placed = [(place_of(draft.history, part), part) for part in parts]
    for done, (place, part) in enumerate(sorted(placed, key=lambda pair: pair[0])):
        if done and amendment.replays:
            play_again(draft, amendment, moments[: place.at])
        if done and part.line[0].word not in ("strike", "resume"):
            _check_earlier_lines(draft, place.at, amendment)
        with pointing_at(part.address.span):
            Amending(draft, amendment.reason).make(part)
    if amendment.replays:
        play_again(draft, amendment, moments)
    _check_later_lines(draft, amendment)


def _respelled(draft: Draft, part: Part) -> Part:
    at = 1 if part.line[0].word in ("before", "after") else 0
    return part._replace(line=[*part.line[:at], *usual_change(part.line[at:], draft.names)])


def substitute_now_or_since(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Make a substitution. With `since BATTER` it is an amendment, for a change that was typed late."""
    words = [token.word for token in tokens]
    if "since" not in words:
        substitute(draft, command, tokens)
        return
    before_reason = words[: words.index("because")] if "because" in words else words
    at = max((at for at, word in enumerate(before_reason) if word == "since"), default=words.index("since"))
    who, reason = tokens[at + 1 :], _LATE_CHANGE
    if "because" in words:
        who, reason = split_reason(command, who)
    if not who:
        raise Unreadable("Name the first batter after the change, or the play's number.", tokens[at].span)
    with pointing_at(joined(who).span):
        index = index_of_turn(draft.history, joined(who))
    Amending(draft, reason).insert(index, [command, *tokens[:at]])
    line = [command, *tokens[:at]]
    as_amendment = Amendment([Part(Token(draft.history.number_at(index), command.span), line)], reason)
    _check_later_lines(draft, as_amendment)


def _check_later_lines(draft: Draft, amendment: Amendment) -> None:
    before, after = draft.history, draft.after()
    if misfit := first_misfit(before, after, may_move=amendment.may_move):
        raise _refusal(draft, misfit, amendment)
    draft.notices += warnings_after(before, after)
    if before.game.state.final and not after.game.state.final:
        draft.notices.append("The game is no longer over.")


def _check_earlier_lines(draft: Draft, index: int, amendment: Amendment) -> None:
    """Refuse if the parts so far have made a line before `index` impossible."""
    before = draft.history
    misfit = first_misfit(before, draft.after(), may_move=amendment.may_move)
    if misfit and not any(moment is misfit.was for moment in before.moments[index:]):
        raise _refusal(draft, misfit, amendment)


class _Way(NamedTuple):
    """Something to add to an amendment: its words, what they do, and the amendment with them."""

    words: str
    does: str
    amendment: Amendment


def _refusal(draft: Draft, misfit: Misfit, amendment: Amendment) -> Impossible:
    history, entry, number, play = draft.history, misfit.was.entry, misfit.was.number, misfit.was.play
    if entry.version > history.version:
        return Impossible(
            f"The parts of this amendment do not fit together. {misfit.why} Make them one at a time."
        )
    line = write_play(play, misfit.was.before.state.occupied) if play else entry.stamp.line
    why = f"(`{line}`) would no longer fit, so nothing was written. {misfit.why}"
    change, played = history.addresses.get(entry.version), any(m.number == number for m in history.plays)
    if misfit.half_read:
        advice = "Undo it, amend, and enter it again; or finish it as it was called, and then amend."
        return Impossible(f"The unfinished play {why} {advice}")
    if change:
        struck = amendment.with_part(change, "strike")
        ways = [_Way(f"and {change} strike", "strike it", struck)]
        if played:
            words = f"and {change} strike and {number} resume"
            ways.append(_Way(words, "play on from there", struck.with_part(number, "resume")))
        return _advise(Wanting(f"The change {change} {why}"), ways)
    if not played:
        what = "The end of the game" if isinstance(entry.event, GameCalled) else "The unfinished play"
        return Impossible(f"{what} {why} Undo it first.")
    wanting, ways = Wanting(f"Play {number} {why}"), _ways_without(amendment, number)
    now = next(moment for moment in draft.after().moments if moment.entry is entry)
    if misfit.moved:
        ways.append(_Way(SHIFTING, "let the later plays move", amendment._replace(may_move=True)))
    elif play and not (misfit.too_late or amendment.replays) and can_be_played_again(now):
        ways.insert(0, _Way(REPLAYING, REPLAY.lower(), amendment._replace(replays=True)))
    if not misfit.too_late:
        is_a_call = isinstance(entry.event, CallMade) and not entry.event.starts
        wanting.address, wanting.so_far = number, CANCEL if is_a_call else ""
        wanting.game = None if misfit.moved else now.before
    return _advise(wanting, ways)


def _ways_without(amendment: Amendment, number: str) -> list[_Way]:
    return [
        _Way(f"and {number} {word}", does, amendment.with_part(number, word))
        for word, does in (("strike", "strike it"), ("resume", "play on from there"))
    ]


def _advise(wanting: Wanting, ways: list[_Way]) -> Wanting:
    advice = [f"`{way.words}` to {way.does}" for way in ways]
    if wanting.address:
        line = " ".join(filter(None, (wanting.address, wanting.so_far, "LINE")))
        advice.insert(ways[0].words == REPLAYING, f"`and {line}` to amend it too")
    wanting.problem, wanting.ways = (
        wanting.message,
        {capitalized(own.does): str(own.amendment) for own in ways},
    )
    wanting.message += f" After the amendment, add {listed(advice, 'or')}."
    return wanting
