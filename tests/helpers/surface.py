"""All that programs can rely on, as sorted lines: `python -m tests.helpers.surface > FILE` at a release."""

import csv
import dataclasses
import inspect
import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from enum import EnumType
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import typer

import projections
import scorebook
from cli.app import app
from tests.helpers.old_files import OLD_BOOK
from tests.helpers.servers import Server

BOOK_METHODS = ("new", "enter", "history", "games", "has", "close", "__enter__", "__exit__")

# Run on the format-1 book, so that each report has something in all of its lists.
SET_UP = (
    "season set again --rules brar --replay-of 2026 --limit 110",
    "new --as-played HHH202605010 --season again --id replayed --option innings=1",
    "enter replayed " + "HR " * 19 + "K " * 6,
    "new --away otters --home foxes --rules brar --id rolling",
    "enter rolling BB S8 send throw",
    "new --away Ants --home Bees --rules brar --id rating",
    "enter rating BB S8",
    "links open --new",
)
REPORTS = (
    *(f"show {game}" for game in ("open", "rolling", "rating", "disputed")),
    *(f"{report} disputed" for report in ("box", "log", "card", "audit")),
    *("audit disputed 3", "audit disputed 12", "verify", "dice", "games", "season list", "links"),
    *("links open --new", "roster show ANT --season paper", "standings --season paper"),
    *(f"stats {figures} --by {by} --unfinished" for figures in ("batting", "pitching", "fielding", "teams")
      for by in ("total", "game", "season", "stint", "team")),
    *(f"stats {figures} --unfinished" for figures in ("running", "arms", "managers")),
    *("leaders --career", "feats --career"),
    *("player ashby --season 2026 --unfinished", "player home0001 --season again"),
    *("replay --season again", "resolve --rules brar --runners 1 --set R1.BR=0 --set CF.AR=0 --auto S8"),
)  # fmt: skip
OF_A_GAME = ("", "/page", "/box", "/log", "/card", "/audit", "/audit/1")
API = (
    *(f"/api/games/{game}{report}" for game in ("disputed", "open", "rolling") for report in OF_A_GAME),
    *("/api/games", "/api/standings?season=paper", "/api/leaders?career=true", "/api/feats?career=true"),
    *(
        "/api/stats/batting?career=true",
        "/api/players/ashby?season=2026&unfinished=true",
        "/api/rules",
        "/api/links",
    ),
)
PAGES = (
    *("/", "/?season=2026&team=otters", "/new", "/join", "/standings", "/leaders", "/feats"),
    *("/stats/batting?season=2026&sort=HR", "/players/ashby?season=2026&unfinished=true", "/openapi.json"),
    *(f"/games/disputed{page}" for page in ("", "/card", "/help", "/lineup", "/box", "/box?at=3")),
    *(f"/games/disputed{page}" for page in ("/audit", "/plays/3", "/links")),
)


def surface(scratch):
    book = shutil.copyfile(OLD_BOOK, scratch / "book.db")
    root = typer.main.get_command(app)
    for words in SET_UP:
        _run(root, book, words)
    found = [*_command("scorebook", root), *_python(), *_reports(root, book), *_tables(book), *_service(book)]
    return sorted(set(found))


def _run(root, book, words):
    out = io.StringIO()
    with redirect_stdout(out), redirect_stderr(io.StringIO()):
        status = root.main(["--book", str(book), *words.split()], standalone_mode=False)
    assert not status, words
    return out.getvalue()


def _command(name, command):
    arguments = [own for own in command.params if own.param_type_name == "argument"]
    options = [own for own in command.params if own not in arguments]
    required = sorted(option.opts[0] for option in options if option.required)
    # An argument may become optional, since a call that gives it still works.
    for count in range(sum(own.required for own in arguments), len(arguments) + 1):
        yield f"command {name} needs {count} arguments and the flags {required}"
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        for flag in flags if parameter in options else [f"argument {arguments.index(parameter) + 1}"]:
            many = parameter.multiple or parameter.nargs == -1
            takes = "nothing" if getattr(parameter, "is_flag", False) else "values" if many else "a value"
            yield f"command {name} {flag} takes {takes}, by default {parameter.default}"
            annotation = parameter.type_descriptor.annotation
            choices = annotation if isinstance(annotation, EnumType) else ()
            yield from (f"command {name} {flag} takes {choice.value}" for choice in choices)
            if parameter.envvar:
                yield f"command {name} {flag} comes from {parameter.envvar}"
    for own in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from _command(f"{name} {own}", command.get_command(None, own))


def _python():
    for package in (scorebook, projections):
        for name in package.__all__:
            public = getattr(package, name)
            yield f"python {package.__name__}.{name}"
            if inspect.isfunction(public) or name == "NewGame":
                yield from _signature(f"{package.__name__}.{name}", public)
            elif inspect.isclass(public) and issubclass(public, scorebook.Refusal):
                yield f"python {package.__name__}.{name} is a Refusal"
    for name in ("__init__", *BOOK_METHODS):
        yield from _signature(f"Book.{name}", getattr(scorebook.Book, name))
    yield from (f"python Side.{side.name} is {side.value}" for side in scorebook.Side)
    yield from (f"python History.{name}" for name in ("id", "version") if hasattr(scorebook.History, name))
    fields = {field.name for field in dataclasses.fields(scorebook.Proposal)}
    yield from (f"python Proposal.{name}" for name in ("history", "notices") if name in fields)


def _signature(name, function):
    """`past` and `played` were arguments of `Book.new` that the manual never offered."""
    parameters = [
        p for p in inspect.signature(function).parameters.values() if p.name not in ("past", "played")
    ]
    yield f"python {name} needs {[p.name for p in parameters if p.default is p.empty]}"
    for place, parameter in enumerate(parameters):
        how = "by keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"in place {place}"
        yield f"python {name} takes {parameter.name} {how}"


def _keys(value, path=""):
    """The path to each key, with the type of what it holds."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path} is a list"
        for inner in value:
            yield from _keys(inner, f"{path}[]")
    else:
        yield path if value is None else f"{path} is {type(value).__name__}"


def _reports(root, book):
    for words in REPORTS:
        data = json.loads(_run(root, book, f"{words} --format json"))
        yield from (f"json {words}: {key}" for key in _keys(data))
        if not words.startswith(("show", "card", "audit", "verify", "dice")):
            headings = next(csv.reader(_run(root, book, f"{words} --format csv").splitlines()))
            yield from (f"csv {words}: column {at} is {name}" for at, name in enumerate(headings, 1))


def _tables(book):
    with scorebook.Book(book) as opened, closing(sqlite3.connect(projections.season_tables(opened))) as db:
        columns = "SELECT own.name, info.name FROM sqlite_master AS own, pragma_table_info(own.name) AS info"
        yield from (f"table {table}.{name}" for table, name in db.execute(columns) if table != "bookmark")


def _service(book):
    with Server(book) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        for page in PAGES:
            yield f"page {page} answers {client.get(page).status_code}"
        for route in API:
            yield from (f"json GET {route}: {key}" for key in _keys(client.get(route).json()))
        for route, body in (
            ("/api/games", {"away": "otters", "home": "foxes", "id": "posted"}),
            ("/api/games/posted/entries", {"line": "K", "version": 1}),
            ("/api/games/posted/entries", {"line": "K", "version": 1}),
            ("/api/games/posted/entries", {"line": "SB2", "version": 3}),
            ("/api/games/posted/links", None),
        ):
            answer = client.post(route, json=body)
            yield from (f"json POST {route} {answer.status_code}: {key}" for key in _keys(answer.json()))
        yield from _routes(client.get("/openapi.json").json())


def _routes(description):
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            name, parameters = f"route {method.upper()} {path}", route.get("parameters", [])
            yield f"{name} is {route['operationId']}"
            yield f"{name} needs {sorted(own['name'] for own in parameters if own['required'])}"
            yield from (f"{name} takes {own['name']} in its {own['in']}" for own in parameters)
            yield from (f"{name} may answer {status}" for status in route["responses"])
            if "application/json" in route.get("requestBody", {}).get("content", {}):
                model = route["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
                body = description["components"]["schemas"][model]
                yield f"{name} needs in its body {sorted(body.get('required', []))}"
                yield from (f"{name} takes {key} in its body" for key in body["properties"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print("\n".join(surface(Path(folder))))
