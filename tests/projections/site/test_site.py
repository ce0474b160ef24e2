import re
from html.parser import HTMLParser
from urllib.parse import urldefrag

import pytest

from tests.helpers.leagues import IDLE
from tests.helpers.mail import HOME_WIN, ROAD_WIN


class Page(HTMLParser):
    """`loose` is the text of its main part that is in no link."""

    def __init__(self, path):
        super().__init__()
        self.addresses, self.ids, self.tags, self.loose, self._open = [], set(), set(), "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        self.tags.add(tag)
        self.ids.add(own.get("id"))
        self.addresses += filter(None, (own.get("href"), own.get("src")))
        self._open += [tag] if tag in ("a", "title", "h1", "svg") else []

    def handle_endtag(self, tag):
        if self._open[-1:] == [tag]:
            self._open.pop()

    def handle_data(self, data):
        self.loose += " " if self._open else data


def followed(folder):
    """Every page that can be reached from the first, by its path. A link that leads nowhere fails."""
    pages, waiting = {}, [(folder / "index.html", "")]
    while waiting:
        path, anchor = waiting.pop()
        name = path.resolve().relative_to(folder).as_posix()
        if name not in pages:
            pages[name] = Page(path)
            waiting += [
                (path.parent / own.url, own.fragment) for own in map(urldefrag, pages[name].addresses)
            ]
        assert not anchor or anchor in pages[name].ids
    return pages


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*.*")}


def contents(folder):
    return {name: path.read_bytes() for name, path in files_in(folder).items()}


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def test_every_page_is_reached_and_every_name_is_a_link(office, manager, site):
    (ants := manager("ants")).play(f"sub ph +Babe Ruth  {ROAD_WIN}")
    office.play(f"BB  dispute 1 by Bo because it was a strike  {HOME_WIN}")
    ants.send(office, "g1")
    office.do("roster trade ANT Peña --to CAT --season s")
    office.do("roster out DOG cole --games 3 --season s")
    office.do("season score s --away CAT --home DOG --runs 3-1 --date 1990-04-05")
    office.do("season playoffs s --series 1")
    office.play()
    office.do("site --out", site)
    pages = followed(site)
    assert pages.keys() == files_in(site).keys()
    for name, page in pages.items():
        assert "script" not in page.tags
        assert (
            re.findall(r"\b(?:Ants|Bees|Cats|Dogs|ANT|BEE|CAT|DOG|Cole|Diaz|Lamb|Peña|g\d)\b", page.loose)
            == []
        ), name
    assert office.json("box g1")["digest"] in pages["audit/g1.html"].loose
    assert "is out (injury) for 3 games" in next(
        own.loose for name, own in pages.items() if name.startswith("teams/dog")
    )


def test_a_second_run_writes_only_what_changed_and_ends_as_a_fresh_one_would(office, site, tmp_path):
    office.play(HOME_WIN, "--next", "--team", "CAT")
    office.play(HOME_WIN, "--away", "ANT", "--home", "BEE", "--date", "1990-04-06")
    office.do("site --out", site)
    times = lambda: {name: path.stat().st_mtime_ns for name, path in files_in(site).items()}  # noqa: E731
    before = times()
    assert "Wrote 0 of" in office.run("site --out", site).err
    steps = ("new --next", "enter g3 HR K K K K K K", "roster trade ANT cole --to DOG", "void g2 --reason x")
    for number, step in enumerate(steps):
        office.do(step)
        office.do("site --out", site)
        office.do("site --out", fresh := tmp_path / f"fresh{number}")
        assert contents(site) == contents(fresh), step
    kept = {name for name, time in times().items() if before.get(name) == time}
    assert {"box/g1.html", "card/g2.html", "players/cat-cole.html", "static/site.css"} <= kept
    assert kept.isdisjoint({"index.html", "box/g2.html", "players/ant-cole.html"})


def test_it_deletes_only_its_own_files_and_replaces_nobody_elses(office, site):
    office.do("site --out", site)
    for name in ("CNAME.txt", "players/mine.html", "players/ant-diaz.html"):
        (site / name).write_text("mine")
    (outside := site.with_name("outside.html")).write_text("")
    listed = site / ".scorebook-site.json"
    listed.write_text(
        listed.read_text().replace("{", '{"../outside.html": ["", "e3b0c44298fc1c149afbf4c8", 0], ', 1)
    )
    for man in ("cole", "diaz"):
        office.do(f"roster release ANT {man}")
    assert "players/ant-diaz.html no longer" in office.run("site --out", site).err
    there = [
        (site / name).exists()
        for name in ("CNAME.txt", "players/mine.html", "players/ant-diaz.html", "players/ant-cole.html")
    ]
    assert (there, outside.exists()) == ([True, True, True, False], True)
    (other := site.with_name("other")).mkdir()
    (other / "index.html").write_text("mine")
    assert (office.run("site --out", other).status, contents(other)) == (1, {"index.html": b"mine"})


def test_names_stay_text_in_pages_and_in_file_names(desk, site):
    league = desk("book")
    script = f"sub ph +<img src=x> Ng  note <script>x</script>  HR  {IDLE}{IDLE}"
    league.game(script, '../<b>"x at CON', id="G1")
    league.game(script, "con at 日本", id="g1")
    league.do("site --out", site)
    pages = followed(site)
    assert all(re.fullmatch(r"(\w+/)?[a-z0-9_-]+\.\w+", name) for name in files_in(site))
    assert len([name for name in pages if name.startswith("box/")]) == 2
    assert not any(own.tags & {"img", "script"} for own in pages.values())
    assert {path.name for path in site.parent.iterdir() if "book.db" not in path.name} == {"site"}
