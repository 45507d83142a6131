"""Who wins and with what: `sim --by`, `--seats-csv`, and `report` on saved games."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from ecs import let_bots_play
from ecs.formats.saves import encode_save, save_of
from ecs.matches.seats import Seat
from game.hall.hall import Hall
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.testing import start
from tests.game.ladder import install

PLANTED = """
windfall,=Windfall <b>,2,wood,"2 wood, 2 clay",,9
folly,Folly,4,iron,"2 wood, 2 clay, 2 wool, 2 iron",,0
moon,Moon,1,iron,99 iron,,0
"""


@pytest.fixture
def mills(home):
    folder = new_mod(Catalog(), "mills", "market").path
    plain = "".join(
        f'{good}-{other},Hall,1,{good},"2 {good}, 2 {other}",,3\n'
        for good in ("wood", "clay", "wool", "iron")
        for other in ("wood", "clay", "wool", "iron")
        if other != good
    )
    (folder / "cards.csv").write_text(f"id,name,copies,trade,cost,makes,points{PLANTED}{plain}")
    return folder


@pytest.fixture
def nim(home):
    code = (Path(__file__).parents[2] / "ecs" / "duels.py").read_text(encoding="utf-8")
    return install(home, "nim", code=f"{code}\nregister = nim().register\n", needs=())


def rows_of(file):
    return list(csv.DictReader(Path(file).read_text(encoding="utf-8").splitlines()))


def test_a_planted_strong_card_and_a_weak_one_are_found(cli, mills):
    line = "sim mills --workers 1 --games 100 --set goal=12 --set rounds=12 --by Cards --json"
    report = json.loads(cli(f"{line} --seats-csv s.csv --report r.html").out)
    strong, *plain, weak, unsold = report["by"]["card"]
    assert (strong["value"], strong["verdict"]) == ("windfall", "strong")
    assert (weak["value"], weak["verdict"]) == ("folly", "weak")
    assert weak["victories"]["high"] < 0.5 < strong["victories"]["low"]
    assert "strong" not in {row["verdict"] for row in plain}
    assert (unsold["value"], unsold["seats"], unsold["verdict"]) == ("moon", 0, "never taken")
    assert unsold["taken"]["value"] == 0 < strong["taken"]["value"]

    seats = rows_of("s.csv")
    owners = [row for row in seats if "windfall" in row["card"].split()]
    assert (len(seats), len(owners)) == (200, strong["seats"])
    assert sum(int(row["won"]) for row in owners) / len(owners) == strong["victories"]["value"]
    gaps = [abs(int(a["score"]) - int(b["score"])) for a, b in zip(*[iter(seats)] * 2, strict=True)]
    assert report["margin"]["mean"] == sum(gaps) / 100
    page = Path("r.html").read_text(encoding="utf-8")
    assert "Strong: =Windfall &lt;b&gt;." in page and "Weak: Folly" in page
    assert "Hall (wood-clay)" in page and "association" in page and "Win rate" not in page


def test_a_variant_is_compared_by_seat_and_by_team(cli, home):
    new_mod(Catalog(), "lamps", "roles")
    line = "sim lamps --workers 1 --by role,team --vs nights=1"
    report = json.loads(cli(f"{line} --games 20 --json").out)
    before = {row["value"]: row["victories"]["value"] for row in report["by"]["team"]}
    keepers, wreckers = report["difference"]["by"]["team"]
    assert (keepers["value"], keepers["verdict"]) == ("keepers", "higher")
    assert keepers["victories"]["value"] == pytest.approx(1 - before["keepers"])
    assert wreckers["victories"]["value"] == -before["wreckers"]
    pairs = zip(report["seats"], report["variant"]["seats"], strict=True)
    changes = [(after["won"] - before["won"]) / 20 for before, after in pairs]
    assert [seat["value"] for seat in report["difference"]["seats"]] == changes
    printed = cli(f"{line} --games 2 --report r.html").out
    assert "Change in victories" in printed and "Too few games to judge any role" in printed


def test_rivals_are_headed_by_their_victories_and_allies_by_the_win_rate(cli, nim):
    for options in ("--bots perfect,random", "--max-rounds 1"):
        printed = cli(f"sim nim --workers 1 --games 4 {options}").out
        assert printed.split("\n\n")[1].startswith("Victories by seat")
        assert "Win rate" not in printed
    allies = cli("sim ladder --workers 1 --games 4").out
    assert "Win rate" in allies and "Victories" not in allies


def test_each_seat_has_a_row_with_its_figures(cli):
    options = "--bots steady,bold --players 2 --set gust=0 --max-rounds 2 --vs stride=3"
    cli(f"sim ladder --workers 1 --games 1 {options} --seats-csv s.csv")
    assert [(r["variant"], r["bot"], r["Rungs: step"]) for r in rows_of("s.csv")] == [
        ("", "steady", "4"),
        ("", "bold", "0"),
        ("stride=3", "steady", "12"),
        ("stride=3", "bold", "0"),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("sim ladder --by card", "has no cards or roles"),
        ("sim babel --by card", "choose from scheme"),
        ("sim ladder --csv a --seats-csv a", "--csv and --seats-csv name the same file"),
        ("report nothing.json", "cannot read nothing.json"),
        ("report a.json --csv a.json", "--csv would overwrite a.json"),
        ("report .", "there is no saved game"),
    ],
)
def test_a_bad_request_is_refused(cli, line, complaint):
    assert complaint in cli(line).complaint


def save(name, match, rounds=None, **notes):
    let_bots_play(match, rounds)
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(encode_save(save_of(match, notes)))


def test_saves_give_the_report_that_the_simulator_gives_of_the_same_games(cli, mills):
    for seed in (1, 2, 3):
        save(f"games/{seed}.json", start(mills, seed=seed, bots=["builder", "random"]))
    played = json.loads(cli("report games --by card --json --mod mills").out)
    line = "sim mills --workers 1 --games 3 --bots builder,random --by card --json"
    simulated = json.loads(cli(line).out)
    assert [Path(row.pop("file")).name for row in played["results"]] == [
        "1.json",
        "2.json",
        "3.json",
    ]
    assert simulated.pop("seconds") and {key: played[key] for key in simulated} == simulated


def test_saves_are_told_apart_by_their_sheets(cli, mills):
    save("a.json", start(mills, bots=["builder"] * 2), rounds=1)
    sheet = mills / "cards.csv"
    sheet.write_text(sheet.read_text().replace("moon,", "sun,").replace(",,9", ",,4"))
    save("b.json", start(mills, bots=["builder"] * 2), rounds=1)
    report = json.loads(cli("report a.json b.json --json --mod mills").out)
    assert sorted(one["changes"] for one in (report, *report["others"])) == [
        [],
        ["with cards.moon", "without cards.sun", "cards.windfall.points=9"],
    ]


def test_a_folder_of_all_sorts(cli, nim, ladder):
    def duel(seed):
        return start(nim, seed=seed, bots=["perfect", "random"])

    save("all/one.JSON", duel(1))
    save("all/early/one.json", duel(1), rounds=1)
    shutil.copy("all/one.JSON", "all/twin.json")
    save("all/two.json", duel(2))
    save("all/half.json", duel(3), rounds=1)
    save("all/ladder.json", start(ladder, bots=["bold"] * 2))
    save("all/gusty.json", start(ladder, bots=["bold"] * 2, settings=["gust=99"]))
    Path("all/cut.json").write_bytes(Path("all/two.json").read_bytes()[:200])
    Path("all/settings.json").write_text('{"format": 1}')
    line = "report all --mod nim,ladder"
    ran = cli(f"{line} --json --csv g.csv --report r.html")
    report = json.loads(ran.out)
    assert "1 file was left out: cut.json" in ran.complaint
    assert [Path(file).name for file in report["repeats"]] == ["one.json", "twin.json"]
    assert (report["ruleset"], report["games"], report["outcomes"]["unfinished"]) == ("nim", 3, 1)
    assert [(seat["games"], seat["won"]) for seat in report["seats"]] == [(2, 2), (2, 0)]
    assert sorted(other["changes"] for other in report["others"]) == [[], ["gust=99"]]
    assert [row["ruleset"] for row in rows_of("g.csv")] == ["nim"] * 3 + ["ladder"] * 2
    assert "2 sets of rule values" in cli(f"{line} --pool").out


def test_an_autosave_of_moves_that_were_taken_back_is_the_same_game(cli, nim):
    for name, opening, rounds in ("undone", 1, 1), ("ours", 2, None), ("theirs", 3, None):
        match = start(nim, bots=["perfect", "perfect"])
        assert match.play(f"take {opening}").ok
        save(f"all/{name}.json", match, rounds, match_id="friday")
    report = json.loads(cli("report all --mod nim --json").out)
    assert (report["games"], [Path(file).stem for file in report["repeats"]]) == (2, ["undone"])


def test_a_save_whose_log_diverges_keeps_its_result(cli, ladder):
    save("a.json", match := start(ladder, bots=["bold"] * 2))
    fields = json.loads(Path("a.json").read_text())
    Path("a.json").write_text(json.dumps(fields | {"log": ["fly", *fields["log"][1:]]}))
    report = json.loads(cli("report a.json --mod ladder --json").out)
    assert (report["results"][0]["outcome"], report["figures"]) == (match.world.progress.result, {})
    assert "cannot be replayed" in cli("report a.json --mod ladder").out


def test_a_table_stores_how_long_its_people_thought(cli, nim, monkeypatch):
    now = [1e9]
    monkeypatch.setattr("game.hall.hall.time", type("Time", (), {"time": lambda: now[0]}))
    hall = Hall(Catalog(), serving=True)
    table = hall.start(start(nim, seats=[Seat("=Ada"), Seat("Bo")]), table_id="friday")
    for seat, seconds in (0, 4), (1, 30), (0, 8), (1, 3600):
        hall.update(0)
        now[0] += seconds
        assert table.send("take 1", [seat]).ok
    table.resign([1])
    table.resign([0])
    hall.close_all()
    report = json.loads(cli("report friday --mod nim --json --seats-csv s.csv").out)
    assert report["thinking"] == {
        "human:=Ada": {"games": 1, "moves": 2, "seconds": 12},
        "human:Bo": {"games": 1, "moves": 1, "seconds": 30},
    }
    assert [(row["name"], row["result"], row["seconds"]) for row in rows_of("s.csv")] == [
        ("'=Ada", "lost", "12"),
        ("Bo", "lost", "30"),
    ]
    assert "=Ada (person) 2 6.00 0.20" in " ".join(cli("report friday --mod nim").out.split())
