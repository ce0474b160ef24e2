"""Makes a sample from totals, where there is no play-by-play."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from scorebook.baseball.field import CATCHER, OUTFIELD, POSITIONS
from scorebook.baseball.team import new_player_id
from scorebook.files.real_totals import FIELDING, PEOPLE, RealTotals, TotalsLine
from scorebook.league.events import Member
from scorebook.league.roster import name_words, updated
from scorebook.making.sample import BATTING, EITHER, PITCHING, Counts, Man, Sample
from scorebook.refusals import Refusal
from scorebook.support.words import counted, some_of

# These fill in what totals leave out.
_CAUGHT_FOR_EACH_STEAL = 0.55
_MEN_ON, _FORCE_ON = 0.44, 0.19  # as shares of plate appearances, and of outs in play
_PASSED_BALLS = 1.15  # the wild pitches and balks, with these
_OUTS_IN_A_GAME = 24  # for a fielder, who does not always play all of it
_BATTERS_IN_RELIEF, _LONGEST_START, _LONGEST_RELIEF = 7, 1.25, 1.8  # the last two against his average
_UNEVEN = 0.05


def sample_of_totals(totals: RealTotals) -> Sample:
    """A man who played for several teams has one set of cards, and is with the team that used him most."""
    people = {line.player.id: line for line in totals.lines if line.table == PEOPLE}
    sample, teamless = Sample({}, {}, notices=list(totals.notices)), []
    league = {
        table: _summed(line for line in totals.lines if line.table == table) for table in (BATTING, PITCHING)
    }
    for lines in _by_man(line for line in totals.lines if line.table != PEOPLE):
        use = Counter[str]()
        for line in (line for line in lines if line.team):
            use[line.team] += line.figures.get("PA", 0) + line.figures.get("BF", 0)
        member = _member(lines := _without_repeats(lines), people, sample.men)
        if not use:
            teamless.append(member.name)
        elif any(line.table != FIELDING for line in lines):
            man = sample.men[member.id] = Man(member, use.most_common(1)[0][0])
            sample.teams.setdefault(man.team, man.team)
            _count(man, lines, league)
    if teamless:
        sample.notices.append(
            f"These have only a total for several teams, and were left out: {some_of(teamless)}."
        )
    if any(man.member.name == key for key, man in sample.men.items()):
        sample.notices.append(
            "Some players go by their ids. Lahman's table of people has their names and hands."
        )
    sample.notices += _gaps(sample)
    batted, pitched = (sum(man.total(role) for man in sample.men.values()) for role in (BATTING, PITCHING))
    if not (batted and pitched):
        raise Refusal(f"In those totals nobody has {'faced a batter' if batted else 'batted'}.")
    if abs(batted / pitched - 1) > _UNEVEN:
        sample.notices.append(
            f"The batters have {counted(batted, 'plate appearance')} and the pitchers {pitched}, so the "
            "totals are not of the same games. The pitchers' cards may be off."
        )
    return sample


def _gaps(sample: Sample) -> Iterator[str]:
    """Tell of batters with no position, and of a team that is in only one table, as by a slip in its name."""
    if unplaced := [man.member.name for man in sample.men.values() if not man.member.positions]:
        yield f"With no Pos column, these may be put at any position: {some_of(unplaced, 5)}."
    for role in (BATTING, PITCHING):
        if lacking := sorted(
            sample.teams.keys() - {man.team for man in sample.men.values() if man.total(role)}
        ):
            yield f"No {role} was given for {some_of(lacking)}. Is a team spelled in two ways?"


def _by_man(lines: Iterable[TotalsLine]) -> list[list[TotalsLine]]:
    """Group the lines by id. With none, namesakes on two teams are two men, unless a line totals them."""
    lines = list(lines)
    ids, moved = dict[object, str](), set[tuple[str, ...]]()
    for line in (line for line in lines if line.player.name):
        name = tuple(name_words(line.player.name))
        ids |= {(name, line.team): line.player.id} if line.player.id else {}
        moved |= set() if line.team else {name}
    men: dict[object, list[TotalsLine]] = defaultdict(list)
    for line in lines:
        name = tuple(name_words(line.player.name))
        men[
            line.player.id or ids.get((name, line.team)) or (name if name in moved else (name, line.team))
        ].append(line)
    return list(men.values())


def _without_repeats(lines: list[TotalsLine]) -> list[TotalsLine]:
    """Leave out a man's total for several teams if he has a line for each. Refuse a line given twice."""
    kept = [
        line for line in lines if line.team or not any(own.team and own.table == line.table for own in lines)
    ]
    for at, line in enumerate(kept):
        for earlier in kept[:at]:
            if (
                replace(earlier, place=line.place) == line
                and line.figures.get("PA", 0) + line.figures.get("BF", 0) > 9
            ):
                raise Refusal(f"{line.place} is the same as {earlier.place}. Take one out.")
    return kept


def _summed(lines: Iterable[TotalsLine]) -> Counter[str]:
    total = Counter[str]()
    for line in lines:
        total.update(line.figures)
    return total


def _member(lines: list[TotalsLine], people: Mapping[str, TotalsLine], taken: Collection[str]) -> Member:
    key = next(filter(None, (line.player.id for line in lines)), "")
    person = [people[key]] if key and key in people else []
    member = Member("", key)
    for line in (*lines, *person):
        member = updated(member, replace(line.player, name=line.player.name or member.name))
    games = Counter[str]()
    for line in lines:
        for code in line.player.positions[:1] if line.table == FIELDING else ():
            games[code] += line.figures.get("G", 1)
    batting, pitching = (
        _summed(line for line in lines if line.table == table) for table in (BATTING, PITCHING)
    )
    listed = (code for line in lines if line.table == BATTING for code in line.player.positions)
    positions = [code for code, count in games.most_common() if 20 * count >= games.total()] or [*listed]
    if pitching["outs"] > batting["PA"] or (pitching and not batting["PA"]):
        positions.insert(0, "P")
    key = next((line.retrosheet_id for line in person), "") or key or new_player_id(member.name, taken)
    return replace(member, id=key, positions=tuple(dict.fromkeys(positions)), real=_real(batting, pitching))


def _real(batting: Counter[str], pitching: Counter[str]) -> dict[str, int]:
    """Return the figures that limits and the program's manager go by."""
    real = {key: pitching[key] for key in ("outs", "BF", "G", "GS", "CG", "SV") if key in pitching}
    if pitching["outs"] and "ER" in pitching:
        real["ERA"] = min(round(2700 * pitching["ER"] / pitching["outs"]), 99_999)
    if at_bats := batting["PA"] - sum(batting[key] for key in ("BB", "HBP", "SH", "SF")):
        bases = batting["H"] + batting["2B"] + 2 * batting["3B"] + 3 * batting["HR"]
        reached = (batting["H"] + batting["BB"] + batting["HBP"]) / batting["PA"]
        real |= {"PA": batting["PA"], "OPS": max(round(1000 * (reached + bases / at_bats)), 0)}
        real |= {"SH": batting["SH"]} if "SH" in batting else {}
        real |= {"SBA": batting["SB"] + _caught(batting)} if "SB" in batting else {}
    return real


def _caught(figures: Counter[str]) -> int:
    return figures["CS"] if "CS" in figures else round(_CAUGHT_FOR_EACH_STEAL * figures["SB"])


def _count(man: Man, lines: list[TotalsLine], league: Mapping[str, Counter[str]]) -> None:
    counts = man.counts
    batting, pitching = (
        _summed(line for line in lines if line.table == table) for table in (BATTING, PITCHING)
    )
    hitters, pitchers = league[BATTING], league[PITCHING]
    faced = batting["PA"] - batting["SH"]
    if "SO" not in batting:
        batting["SO"] = round(faced * pitchers["SO"] / max(pitchers["BF"], 1))
    _count_results(counts, BATTING, faced, batting)
    for kind in (kind for kind in ("2B", "3B", "HR") if kind not in pitching):
        pitching[kind] = int(pitching["H"] * hitters[kind] / max(hitters["H"], 1) + 0.4)
    sacrifices = int(pitching["BF"] * hitters["SH"] / max(hitters["PA"], 1))
    _count_results(counts, PITCHING, pitching["BF"] - sacrifices, pitching)
    counts.update(
        {"sacrifices": batting["SH"], "steals": batting["SB"], "tries": batting["SB"] + _caught(batting)}
    )
    if "GIDP" in batting:
        forces = max(round(_FORCE_ON * man.total(BATTING, "out")), batting["GIDP"])
        counts.update({"double plays": batting["GIDP"], "outs with a force": forces})
    if "WP" in pitching:
        wild = round(_PASSED_BALLS * (pitching["WP"] + pitching["BK"]))
        counts.update({"wild": wild, "pitches with men on": round(_MEN_ON * pitching["BF"]) + wild})
    _count_outings(man, pitching)
    for line in (line for line in lines if line.table == FIELDING and line.player.positions):
        _count_fielding(counts, line.player.positions[0], Counter(line.figures))


def _count_results(counts: Counts, role: str, faced: int, figures: Counter[str]) -> None:
    results = {key: figures[key] for key in ("BB", "HBP", "HR", "3B", "2B")} | {"K": figures["SO"]}
    results["1B"] = max(figures["H"] - figures["HR"] - figures["3B"] - figures["2B"], 0)
    results["out"] = max(faced - sum(results.values()), 0)
    counts.update({(role, EITHER, key): count for key, count in results.items()})


def _count_outings(man: Man, pitching: Counter[str]) -> None:
    """Only a man's average outing is known, so he is given one long outing of each kind that he had."""
    starts, faced = pitching["GS"], pitching["BF"]
    reliefs = max(pitching["G"] - starts, 0)
    in_relief = min(_BATTERS_IN_RELIEF * reliefs, faced // 2) if starts else faced
    if starts:
        man.starts.append(round(_LONGEST_START * (faced - in_relief) / starts))
    if reliefs:
        man.reliefs.append(round(_LONGEST_RELIEF * in_relief / reliefs))


def _count_fielding(counts: Counts, code: str, figures: Counter[str]) -> None:
    outs = figures["outs"] or _OUTS_IN_A_GAME * figures["G"]
    for position in OUTFIELD if code == "OF" else [POSITIONS[code]] if code in POSITIONS else ():
        counts.update({("fielded", position): outs, ("errors", position): figures["E"]})
        if position == CATCHER and figures["CS"]:
            counts.update({"steals against": figures["SB"], "tries against": figures["SB"] + figures["CS"]})
