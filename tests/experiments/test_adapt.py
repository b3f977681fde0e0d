"""`--adapt`, its cache, and what reports say without it."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from moviesdsl.experiments import lesson_cache

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tiny")]
SIMULATE = "simulate tiny.rules --games 40 --seed 1 --players 2 --jobs 1"
SWEEP = "sweep tiny.rules --vary prize=3,-3 --games 100 --seed 1 --players bot,random --jobs 1"
WISE = "take: prize > 0"


def test_bots_really_learn_each_ruleset(figures):
    runs = figures(f"{SWEEP} --adapt --learn-games 1500 --games 400")["runs"]
    assert [run["seats"][0]["win_rate"] > 0.8 for run in runs] == [True, True]
    assert all(run["adapted"]["habits"] and not run["no_strategy"] for run in runs)


def test_the_report(run, hand_over, text_snapshot, tmp_path):
    hand_over(WISE, habits=["`take`: they now know when to"])
    shown = [run(f"{command} --adapt").stdout for command in (SIMULATE, SWEEP)]
    assert "\n".join(shown).replace(str(tmp_path), "") == text_snapshot


def test_only_bots_are_replaced_and_the_lesson_is_no_variant(run, figures, hand_over):
    budgets = hand_over(WISE)
    plain, adapted = figures(SWEEP)["runs"][1], figures(f"{SWEEP} --adapt")["runs"][1]
    assert [seat["kind"] for seat in adapted["seats"]] == ["learned", "random"]
    assert adapted["adapted"]["lines"] == [
        {"question": "take", "text": WISE, "sentence": "Advice 1."}
    ]
    assert (adapted["title"], adapted["fired"]) == (plain["title"], plain["fired"])
    assert adapted["change"]["warning"] is None
    assert "adapted" not in plain
    assert "no seat is a `bot`" in run(f"{SIMULATE} --players random,random --adapt").stderr
    assert len(budgets) == 2


def test_either_engine_gives_the_same_rows(run, hand_over):
    hand_over(WISE)
    for engine in "native", "python":
        run(f"{SWEEP} --adapt --track winners --engine {engine} --csv {engine}.csv")
    assert Path("native.csv").read_text() == Path("python.csv").read_text()


@pytest.mark.parametrize("cache", ["cache", "tiny.rules/cannot-be-made"])
def test_the_command_to_watch_gives_that_game(
    run, figures, hand_over, monkeypatch, tmp_path, cache
):
    monkeypatch.setenv("MOVIES_CACHE", cache)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    hand_over(WISE)
    shown = run(f"{SWEEP} --adapt --csv games.csv").stdout
    played = figures("", *shlex.split(shown.partition("To watch it:\n  movies")[2].splitlines()[0]))
    rows = csv.DictReader(Path("games.csv").read_text().splitlines())
    *_, row = (row for row in rows if row["seed"] == str(played["seed"]))
    assert played["scores"] == {name: int(row[f"{name} score"]) for name in played["scores"]}


def test_a_lesson_is_kept_by_all_that_it_depends_on(run, hand_over, monkeypatch):
    budgets = hand_over(WISE)

    def learns(more=""):
        before = len(budgets)
        run(f"{SIMULATE} --games 1 --engine python --adapt --set prize=1000 {more}")
        return len(budgets) > before

    assert learns()
    assert not learns("--seed 2 --set prize=1k --players Ann=bot,Bo=random")
    assert all(map(learns, ["--set prize=4", "--players 3", "--learn-games 77"]))
    assert budgets[-1] == 77
    Path("tiny.rules").write_text(Path("tiny.rules").read_text().replace("d6", "d8"))
    assert learns()
    monkeypatch.setattr(lesson_cache, "fingerprint", lambda: "another")
    assert learns()


def test_a_damaged_cache_is_harmless(run, hand_over):
    hand_over(WISE)
    command = f"{SIMULATE} --games 3 --engine python --adapt --json"
    expected = run(command).stdout
    kept = {path: path.read_bytes() for path in Path("cache/learned").iterdir()}
    assert sorted(path.suffix for path in kept) == [".json", ".rules"]
    for damage in (lambda data: data.replace(b"> 0", b"< 0"), lambda _: b"\xff[", lambda _: b"7"):
        for path, data in kept.items():
            path.write_bytes(damage(data))
        assert run(command).stdout == expected
        assert {path: path.read_bytes() for path in kept} == kept


def test_an_interrupted_lesson_is_neither_played_nor_kept(run, hand_over):
    hand_over(WISE, is_interrupted=True)
    done = run(f"{SIMULATE} --adapt --json", status=130)
    found = json.loads(done.stdout)
    assert (found["games"], found["interrupted"]) == (0, True)
    assert "Stopped while the bots were learning" in done.stderr
    assert not list(Path("cache").rglob("*.*"))


def test_a_line_that_leads_to_an_error_is_not_seated(figures, teach):
    teach(WISE, "burn: 1 / (player.points - 12) > 5", habits=["They burn more."])
    adapted = figures(f"{SIMULATE} --adapt")["adapted"]
    assert [line["text"] for line in adapted["lines"]] == [WISE]
    assert "A line for `burn` was dropped" in adapted["habits"][0]


def test_mistakes_do_not_wait_for_the_learning(run, teach):
    budgets = teach(WISE)
    assert "`nonsense`" in run(f"{SIMULATE} --adapt --track nonsense", status=1).stderr
    assert "Add --best or --adapt" in run(f"{SIMULATE} --learn-games 5", status=2).stderr
    Path("bad.rules").write_text("after take_turn: player.points /= turn - 2\n")
    told = run(f"{SIMULATE} --adapt --with bad.rules", status=1).stderr
    assert "movies play tiny.rules --with bad.rules --players Player1=bot,Player2=bot" in told
    assert not budgets


def test_a_report_that_rests_on_guesses_ends_by_saying_so(run, figures, hand_over):
    for command in SIMULATE, SWEEP, SWEEP.replace("3,-3", "1,2,3"):
        *_, last = run(command).stdout.splitlines()
        assert last.startswith("These figures rest on guesses at `take`: add --best")
    summary = figures(SWEEP)["runs"][1]["change"]["summary"]
    assert summary.endswith(". But the bots guessed at `take`, so try --best or --adapt.")


def test_the_flag_is_not_suggested_where_it_would_not_help(run, hand_over):
    hand_over()
    shown = run(f"{SWEEP} --adapt").stdout
    assert "found nothing better" in shown
    assert "no strategy for `take`" in shown
    assert "--adapt" not in shown
    assert "guess" not in run(f"{SWEEP} --players random,random").stdout
    Path("idle.rules").write_text("strategy idle:\n    burn: no\n")
    shown = run(f"{SWEEP} --with idle.rules --players idle,random").stdout
    assert "rest on guesses" in shown
    assert "--adapt" not in shown
