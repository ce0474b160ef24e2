"""Reads the lines that amend a game, and writes them for the commands that have flags instead."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from scorebook.notation.tokens import Token, joined, tokenize
from scorebook.refusals import Unreadable
from scorebook.support.words import tidy

START = "start"
SHIFTING = "shifting"  # ends an amendment that may move later plays to another half-inning
REPLAYING = "replaying"  # ends one whose later plays are scored again from their own inputs
_ADDRESS = re.compile(f"[0-9]{{1,6}}[a-z]?|[sn][0-9]{{1,6}}|{START}")
_BESIDE = ("before", "after", "sub", "rate", "rule", "name")  # parts that leave their play as it is
_USAGE = "Write it as in: amend 12 S9 because we misread the card."


class Part(NamedTuple):
    address: Token
    line: list[Token]

    @property
    def is_at_start(self) -> bool:
        return self.address.word in (START, "0")


class Amendment(NamedTuple):
    parts: list[Part]
    reason: str
    may_move: bool = False
    replays: bool = False
    head: str = "amend"  # the words before the first part

    def __str__(self) -> str:
        parts = [" ".join(token.text for token in (part.address, *part.line)) for part in self.parts]
        return amendment_line(self.head, parts, self.reason, may_move=self.may_move, replays=self.replays)

    def with_part(self, address: str, line: str) -> "Amendment":
        """Return the amendment with this line for an address, in place of any result that it had there."""
        others = [part for part in self.parts if part.address.word != address or part.line[0].word in _BESIDE]
        return self._replace(parts=[*others, Part(Token(address, (0, 0)), tokenize(line))])


def split_reason(command: Token, tokens: list[Token]) -> tuple[list[Token], str]:
    words = [token.word for token in tokens]
    if "because" not in words[:-1]:
        span = joined([command, *tokens]).span
        raise Unreadable("A reason is required. End the line with: because REASON", (span[1], span[1] + 1))
    at = words.index("because")
    return tokens[:at], tidy(joined(tokens[at + 1 :]).text)


def read_amendment(command: Token, tokens: list[Token], reason: str) -> Amendment:
    """Read `ADDRESS LINE [and ADDRESS LINE]... [shifting] [replaying]`."""
    endings = [*takewhile(lambda word: word in (SHIFTING, REPLAYING), (own.word for own in reversed(tokens)))]
    tokens = tokens[: len(tokens) - len(endings)]
    groups: list[list[Token]] = [[]]
    for token, following in pairwise([*tokens, command]):
        if token.word == "and" and _ADDRESS.fullmatch(following.word):
            groups.append([])
        else:
            groups[-1].append(token)
    for group in groups:
        if not group or not _ADDRESS.fullmatch(group[0].word):
            message = f"Give a play's number, or an address such as s2, as the log shows them. {_USAGE}"
            raise Unreadable(message, (group or [command])[0].span)
        if not group[1:]:
            raise Unreadable(f"Say what {group[0].text} should be. {_USAGE}", group[0].span)
    return Amendment(
        [Part(group[0], group[1:]) for group in groups], reason, SHIFTING in endings, REPLAYING in endings
    )


def amendment_line(
    head: str, parts: Sequence[str], reason: str, *, may_move: bool = False, replays: bool = False
) -> str:
    endings = (SHIFTING if may_move else "", REPLAYING if replays else "")
    words = [head, " and ".join(parts), *endings, "because", reason]
    return " ".join(filter(None, words))
