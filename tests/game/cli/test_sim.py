"""`tilewright sim`, from its options to each kind of output."""

import csv
import json
import os
import re
import signal
import sys
import time
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.game.ladder import install, install_meddler


@pytest.fixture
def sim(cli):
    def run(options=""):
        ran = cli(f"sim ladder --json --workers 1 --games 12 {options}")
        assert (ran.status, ran.err) == (0, "")
        return timeless(ran.out)

    return run


def timeless(printed):
    return json.loads(re.sub(r'"seconds": [^,]+', '"seconds": 0', printed))


def test_each_game_is_the_one_that_run_plays_with_its_seed_and_roster(cli, sim):
    report = sim("--seed 5 --players 3")
    assert [row["seed"] for row in report["results"]] == list(range(5, 17))
    assert report["results"][0]["bots"] == ["random", "steady", "bold"]
    assert report["outcomes"]["won"] and report["outcomes"]["lost"]
    commands = 0
    for row in report["results"]:
        bots = ",".join(row["bots"])
        [end] = cli(f"run ladder --json --seed {row['seed']} --bots {bots} --save a").replies
        state = end["state"]
        assert (state["result"], state["round"]) == (row["outcome"], row["rounds"])
        commands += len(json.loads(Path("a").read_text())["log"])
    assert (report["games"], report["commands"]) == (12, commands)
    assert report["win_rate"]["value"] == report["outcomes"]["won"] / 12


def test_figures_are_means_for_a_game_and_for_a_bots_seat(sim):
    report = sim("--bots steady,steady,bold --set gust=0 --max-rounds 2")
    assert {(row["outcome"], row["rounds"]) for row in report["results"]} == {("unfinished", 2)}
    assert report["actions"] == {"step": 8 / 14, "leap": 6 / 14}
    assert report["figures"]["Rungs"]["step"] == 8
    assert report["figures"]["Sweat"] == {"litres": 1.4}
    assert report["bots"]["steady"]["figures"]["Rungs"]["step"] == 4
    assert list(report["bots"]["bold"]["figures"]["Rungs"]) == ["leap"]


def test_a_short_list_of_bots_fills_the_table(sim):
    assert sim("--players 3 --bots bold")["results"][0]["bots"] == ["bold"] * 3


def test_a_variant_is_played_on_the_same_seeds(sim):
    report, alone = sim("--set top=12 --vs gust=100"), sim("--set top=12 --set gust=100")
    assert report["variant"]["results"] == alone["results"]
    assert report["results"] == sim("--set top=12")["results"]
    change = report["difference"]["win_rate"]
    assert change["value"] == -report["win_rate"]["value"]
    assert change["low"] < change["value"] < change["high"] < 0
    assert sim("--vs Preset=tall")["variant"]["results"] == sim("--preset tall")["results"]


def test_a_loaded_position_is_played_out_under_each_seed(cli, sim):
    cli("run ladder --seed 77 --set stride=9 --save a.json", stdin="step\nstep")
    rows = sim("--load a.json --bots bold")["results"]
    assert min(row["score"] for row in rows) >= 18
    assert len({row["commands"] for row in rows}) > 1


def test_results_do_not_depend_on_the_number_of_workers(spawn, sim):
    options = "--games 40 --vs stride=2"
    out, err = spawn(f"sim ladder --json --workers 3 {options}").communicate()
    assert err == b""
    assert json.dumps(timeless(out.decode())) == json.dumps(sim(options))


def test_a_dask_cluster_gives_the_same_results(cli, sim):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        ran = cli(f"sim ladder --json --games 60 --scheduler {cluster.scheduler_address}")
    assert timeless(ran.out) == sim("--games 60")


def test_a_scheduler_without_dask_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'cluster' extra" in cli("sim ladder --scheduler nowhere://").complaint


def test_a_crashed_game_is_saved_and_the_rest_go_on(cli, home, sim):
    install_meddler(home, "gremlin", "leap", "1 / (world.seed != 3 or world.progress.active != 2)")
    ran = cli("sim ladder --json --workers 1 --games 12 --mod gremlin")
    assert "1 game crashed" in ran.complaint
    report, sound = json.loads(ran.out), sim()["results"]
    crashed = report["results"].pop(2)
    assert crashed["outcome"] == "unfinished"
    assert crashed["error"].startswith("gremlin failed while applying 'leap'")
    assert report["results"] == sound[:2] + sound[3:]
    [save] = report["crash_saves"]
    assert Path(save).is_relative_to(home)
    assert crashed["error"] in cli("run ladder --mod gremlin --load", save).complaint


def test_ctrl_c_reports_the_games_that_finished(cli, home, sim):
    install_meddler(
        home, "ctrl-c", "leap", "world.seed == 6 and signal.raise_signal(signal.SIGINT)"
    )
    ran = cli("sim ladder --json --workers 1 --games 12 --mod ctrl-c --vs gust=50 --report a.html")
    report = json.loads(ran.out)
    assert (ran.status, report["complete"], report["variant"]["games"]) == (130, False, 5)
    assert "5 of 12 games" in ran.complaint
    assert report["results"] == sim()["results"][:5]
    assert "stopped early" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_workers_in_mid_game(spawn, home):
    body = "while world.seed == 200: open('stuck', 'w').close(); __import__('time').sleep(1)"
    install_meddler(home, "tar", "leap", body)
    process = spawn("sim ladder --json --workers 2 --games 999 --mod tar", start_new_session=True)
    while not Path("stuck").exists() and process.poll() is None:
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, len(err.splitlines())) == (130, 1)
    assert 100 < json.loads(out)["games"] < 999


def test_a_worker_that_dies_ends_the_run_with_a_report(spawn, home):
    install_meddler(home, "bomb", "leap", "world.seed == 40 and os._exit(9)")
    process = spawn("sim ladder --json --workers 2 --games 40 --mod bomb")
    out, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert err.startswith(b"tilewright: a worker died while playing seed 40")
    assert json.loads(out)["games"] > 30


def test_a_mods_words_stay_text_in_every_output(cli, home):
    words = "<script>[bold]\x1b[2J"
    body = f"world.emit(Said({words!r})); 1 / (world.seed != 2)"
    install_meddler(home, "loud", "leap", body)
    line = "sim ladder --workers 1 --games 4 --mod loud --csv a.csv --report a.html"
    ran = cli(line, "--vs", "top=20 # <i>")
    assert "<script>[bold]?[2J" in ran.out
    assert "no clear change" in ran.out

    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.feed(Path("a.html").read_text(encoding="utf-8"))
    assert "svg" in tags
    assert not {"script", "i", "link", "src", "href"} & set(tags)


def test_the_csv_has_a_row_for_each_game_and_no_formula(cli):
    cli("sim ladder --workers 1 --games 2 --seed -1 --csv a.csv --vs=-top=9")
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert [row["seed"] for row in rows] == ["-1", "0", "-1", "0"]
    assert [row["variant"] for row in rows] == ["", "", "'-top=9", "'-top=9"]


@pytest.fixture
def duels(home):
    code = (Path(__file__).parents[2] / "ecs" / "duels.py").read_text(encoding="utf-8")
    for game in ("nim", "signs"):
        install(home, game, code=f"{code}\nregister = {game}().register\n", needs=())


@pytest.mark.usefixtures("duels")
def test_a_bot_that_wins_every_game_has_every_victory(cli):
    line = "sim nim --workers 1 --games 20 --bots perfect,random"
    report = json.loads(cli(f"{line} --json --csv a.csv").out)
    assert [row["winners"] for row in report["results"]] == [[0]] * 20
    victories = {name: bot["victories"] for name, bot in report["bots"].items()}
    assert report["turn_order"] == [victories["perfect"], victories["random"]]
    assert (victories["perfect"]["won"], victories["random"]["won"]) == (20, 0)
    assert 0.8 < victories["perfect"]["rate"]["low"] < victories["perfect"]["rate"]["value"] == 1
    assert Path("a.csv").read_text().splitlines()[:1] == [
        "seed,outcome,rounds,score,commands,bots,error,variant,winners"
    ]
    assert Path("a.csv").read_text().splitlines()[1].endswith("perfect random,,,0")
    tables = " ".join(cli(f"{line} --report a.html").out.split())
    assert "perfect 20 100.0% 83.9% to 100.0% random 20 0.0% 0.0% to 16.1%" in tables
    assert "2nd to move 20 0.0%" in tables and "Win rate by bot" not in tables
    assert "Victories by turn order" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("duels")
def test_turn_order_counts_from_the_seat_that_moves_first(cli):
    cli("run nim --save a.json", stdin="take 2")
    report = json.loads(cli("sim nim --json --workers 1 --games 2 --load a.json").out)
    assert report["results"][0]["winners"] == [1]
    assert [place["won"] for place in report["turn_order"]] == [2, 0]


@pytest.mark.usefixtures("duels")
def test_draws_are_counted_and_are_nobodys_victory(cli):
    report = json.loads(cli("sim signs --json --workers 1 --games 30").out)
    drawn = [row for row in report["results"] if row["outcome"] == "drawn"]
    assert report["outcomes"]["drawn"] == len(drawn) > 0
    assert not any(row["winners"] for row in drawn)
    assert sum(place["won"] for place in report["turn_order"]) == 30 - len(drawn)
    assert "Drawn" in cli("sim signs --workers 1 --games 30").out


def test_a_variant_may_change_the_bots(sim):
    report = sim("--bots steady --vs bots=Bold,random")
    assert report["variant"]["results"] == sim("--bots bold,random")["results"]
    assert report["results"] == sim("--bots steady")["results"]


def test_a_variant_may_add_a_mod(sim, home):
    install(home, "calm", rules="gust = 0")
    report = sim("--vs mod=calm")
    assert (report["mods"], report["results"]) == ([], sim()["results"])
    assert report["variant"]["results"] == sim("--mod calm")["results"] != report["results"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--vs mod=", "--vs: write it as mod=NAME"),
        ("--vs mod=nothing", "--vs: unknown"),
        ("--vs bots=human", "no seat can be human"),
        ("--vs bots=bolt", "did you mean 'bold'"),
        ("--tournament --bots bold,bold", "name from 2 to 12 different bots"),
    ],
)
def test_a_bad_comparison_is_refused(cli, options, complaint):
    assert complaint in cli(f"sim ladder {options}").complaint


def test_a_tournament_is_in_every_form_of_report(cli, sim):
    report = sim("--tournament")
    assert len({tuple(row["bots"]) for row in report["results"]}) == 6
    assert report["tournament"]["cross_table"]["bold"]["steady"]["games"] == 4
    printed = cli("sim ladder --workers 1 --games 12 --tournament --report r.html").out
    for text in (printed, Path("r.html").read_text(encoding="utf-8")):
        assert "Cross-table" in text and "advantage" in text


def test_commands_that_nobody_used_are_named(cli, sim):
    assert sim("--bots bold")["unused"] == ["step", "pray"]
    assert sim("--bots random")["unused"] == []
    printed = cli("sim ladder --workers 1 --games 2 --bots bold").out
    assert "Commands that nobody used: step, pray" in printed
