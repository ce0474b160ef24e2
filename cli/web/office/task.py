"""A task's parameters are written once. They make both its route's body and its page's form."""

import datetime
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, Field, create_model

from cli.web.bodies import Day, Name
from cli.web.bodies import File as Text
from scorebook.actions.receipts import Receipt
from scorebook.files.file import File
from scorebook.store.stored_book import StoredBook


class Box(StrEnum):
    """The kinds of field that a form has."""

    TEXT = "text"
    WORDS = "words"  # a list, typed with commas or spaces between
    NAMES = "names"  # a list, typed with commas between
    LINES = "lines"  # a list, typed one to a line
    PAGE = "page"  # text of many lines
    NUMBER = "number"
    DAY = "day"
    CHECK = "check"
    YES_OR_NO = "yes-or-no"  # or neither, to leave a setting as it is
    CHOICE = "choice"
    SEASON = "season"
    TEAM = "team"
    PLAYER = "player"
    RULES = "rules"
    FILE = "file"
    FILES = "files"


_Names = Annotated[list[Name], Field(max_length=500)]
_IN_A_BODY: dict[Box, Any] = {
    **dict.fromkeys((Box.WORDS, Box.NAMES, Box.FILES), _Names),
    Box.LINES: Annotated[list[Annotated[str, Field(max_length=2000)]], Field(max_length=100)],
    Box.PAGE: Text,
    Box.NUMBER: Annotated[int, Field(strict=True, ge=0, le=10**9)],
    Box.DAY: Day,
    **dict.fromkeys((Box.CHECK, Box.YES_OR_NO), Annotated[bool, Field(strict=True)]),
}


@dataclass(frozen=True)
class Ask:
    """How a form asks for one parameter. One that is `seldom` needed is folded away."""

    label: str
    box: Box = Box.TEXT
    hint: str = ""
    choices: tuple[str, ...] = ()
    seldom: bool = False
    name: str = ""
    required: bool = False
    default: Any = None


@dataclass(frozen=True)
class Done:
    """What came of a task: what was done, a `report` or a `file` if it made one, and pages to go on to."""

    receipt: Receipt
    links: dict[str, str] = field(default_factory=dict)
    report: str = ""
    file: Path | None = None
    ok: bool = True


@dataclass(frozen=True)
class Task:
    path: str
    section: str
    title: str
    button: str
    run: Callable[..., Done]
    previews: bool

    @property
    def about(self) -> str:
        return " ".join(inspect.cleandoc(self.run.__doc__ or "").split())

    @cached_property
    def asks(self) -> list[Ask]:
        hints, asks = get_type_hints(self.run, include_extras=True), []
        for name, parameter in inspect.signature(self.run).parameters.items():
            if ask := next((own for own in get_args(hints[name]) if isinstance(own, Ask)), None):
                required = parameter.default is parameter.empty
                asks.append(
                    replace(
                        ask, name=name, required=required, default=None if required else parameter.default
                    )
                )
        if any(ask.box in (Box.FILE, Box.FILES) for ask in asks):
            asks.append(replace(_ENCODING, name="encoding"))
        return asks

    @cached_property
    def body(self) -> type[BaseModel]:
        fields: dict[str, Any] = {}
        for ask in self.asks:
            about = ". ".join(filter(None, (ask.label, *_notes(ask))))
            kind = _IN_A_BODY.get(ask.box, Name)
            fields[ask.name] = (
                kind if ask.required else kind | None,
                Field(... if ask.required else None, description=about),
            )
        if self.previews:
            fields["dry_run"] = bool, Field(False, strict=True, description="Report, and write nothing.")
        name = self.run.__name__.title().replace("_", "")
        return create_model(name, __config__=ConfigDict(extra="forbid"), **fields)

    def call(self, book: StoredBook, given: dict[str, Any], folder: Path) -> Done:
        """A task that makes a file takes the `folder` for it."""
        return self.run(book, **given, **({"folder": folder} if "folder" in self.run.__annotations__ else {}))


def _notes(ask: Ask) -> list[str]:
    upload = "The id of an upload" if ask.box in (Box.FILE, Box.FILES) else ""
    return [upload, ask.hint.removesuffix("."), f"One of: {', '.join(ask.choices)}" if ask.choices else ""]


TASKS: dict[str, Task] = {}


def task(
    section: str, path: str, title: str, button: str, *, previews: bool = False
) -> Callable[[Callable[..., Done]], None]:
    """Registers a task. Its docstring is shown on its page."""

    def register(run: Callable[..., Done]) -> None:
        TASKS[path] = Task(path, section, title, button, run, previews)

    return register


def page(address: str, **query: object) -> str:
    """Return an address with those parts of a query that are given."""
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{address}?{given}" if given else address


_ENCODING = Ask("Encoding", hint="Only if accents come out wrong: such as mac_roman.", seldom=True)
Season = Annotated[str, Ask("Season", Box.SEASON)]
AnySeason = Annotated[str | None, Ask("Season", Box.SEASON, "With none, the team's latest roster.")]
Team = Annotated[str, Ask("Team", Box.TEAM)]
Player = Annotated[str, Ask("Player", Box.PLAYER)]
Rules = Annotated[str | None, Ask("Dice system", Box.RULES)]
Spreadsheet = Annotated[File, Ask("Spreadsheet", Box.FILE, "CSV, TSV or Excel.")]
Sheet = Annotated[str | None, Ask("Sheet", hint="For a workbook that has several.", seldom=True)]
Since = Annotated[datetime.date | None, Ask("From", Box.DAY, "With no day, from the next game.")]
