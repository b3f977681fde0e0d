"""`movies test` itself. The scenarios of the games' own rules are in tests/rulesets."""

from pathlib import Path

import pytest

GOOD = """\
rules: bids.rules
players: [Ann, Bo]
set: {bonus: 10}
given: |
  Ann.points = 100
dice: [6, 1]
answers:
  Ann: {bid: [1, 3]}
  Bo: {bid: [2, 4]}
expect:
  - Ann.points == 124
  - Ann in winners and Bo.score == 26
"""


@pytest.fixture
def run(cli):
    def run(text, *options):
        Path("case.yaml").write_text(text)
        return cli("test case.yaml", *options)

    return run


def test_a_scenario_passes_without_writing_anything(run):
    assert run(GOOD)[:2] == (0, "ok      case.yaml\n1 passed, 0 failed\n")
    assert not Path("case.txt").exists()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("== 124", "== 125", 11, "`Ann.points` is 124."),
        ("Ann in", "Bo in", 12, "`winners` is Ann."),
        ("Ann.points ==", "Ann.pionts ==", 11, "points"),
        ("[2, 4]", "[2]", 8, "Bo has no answer for `bid` in turn 2"),
        ("[2, 4]", "[2, 44]", 9, "from 0 to 9"),
        ("[2, 4]", "[2, 4, 5]", 9, "left over"),
        ("[6, 1]", "[6, 1, 2]", 6, "left over"),
        ("[6, 1]", "[6, 7]", 6, "`d6` cannot give this"),
        ("Bo: {bid", "Bo: {bud", 9, "no question called `bud`"),
        ("  Bo: {", "  Cy: {", 9, "no seat called `Cy`"),
        ("bids.rules", "gone.rules", 1, "gone.rules"),
        ("Bo]", "Bo=exec:true]", 2, "never starts a program"),
        ("dice:", "phase: none\ndice:", 6, "no phase called"),
        ("dice:", "expect_error: boom\ndice:", 6, "Nothing went wrong"),
        # What YAML would get wrong without a word.
        ("expect:", "expects:", 10, "`expect`"),
        ("dice:", "players: [A, B]\ndice:", 6, "`players` is given twice"),
        ("{bid: [1, 3]}", "{bid: 1, bid: 3}", 8, "`bid` is given twice"),
        ("bonus: 10", "bonus: $750,000", 3, "split this number"),
        ("[6, 1]", "&dice [6, 1]", 6, "aliases and tags"),
        ("[6, 1]", "!!python/tuple [6, 1]", 6, "aliases and tags"),
        ("  Bo: {", "\tBo: {", 9, "indented with tabs"),
        ("dice:", "---\ndice:", 7, "one scenario"),
    ],
)
def test_a_failure_names_its_line(run, old, new, line, words):
    done = run(GOOD.replace(old, new))
    assert done.status == 1 and done.out.endswith("0 passed, 1 failed\n")
    assert f"case.yaml:{line}:" in done.out and words in done.out


def test_every_value_is_text(run):
    done = run(
        "rules: bids.rules\nplayers: [No, Null]\nturns: 1\nset: {most: 20}\n"
        "answers: {No: {bid: 010}, Null: {bid: 0}}\nexpect: seats[1].points == 10\n"
    )
    assert done.status == 0, done.out


def test_expect_error_needs_its_words(run):
    illegal = GOOD.replace("[2, 4]", "[2, 44]")
    assert run(f"{illegal}expect_error: from 0 to 9\n").status == 0
    assert "not with these words" in run(f"{illegal}expect_error: too rich\n").out


def test_snapshots(run, monkeypatch):
    snapshot, changed = Path("case.txt"), GOOD.replace("[6, 1]", "[5, 1]")
    assert "(snapshot written)" in run(GOOD, "--update").out
    kept = snapshot.read_text()
    assert kept.startswith("Bids: Ann 1, Bo 2. The die shows 6.\n") and "hears" not in kept
    assert "(snapshot written)" not in run(GOOD, "--update").out

    done = run(changed)
    assert done.status == 1 and snapshot.read_text() == kept
    assert (
        "\n-Bids: Ann 1, Bo 2. The die shows 6.\n+Bids: Ann 1, Bo 2. The die shows 5.\n" in done.out
    )
    assert run(changed.replace("124", "0"), "--update").status == 1
    assert snapshot.read_text() == kept

    snapshot.write_bytes(kept.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run(GOOD).status == 0
    monkeypatch.setattr("moviesdsl.cli.output.has_colour", lambda _: True)
    assert "\x1b[32m+Bids" in run(changed).out
    assert (run(changed, "--update").status, run(changed).status) == (0, 0)


def test_a_folder_with_paths_from_each_file(cli):
    Path("cases").mkdir()
    Path("cases/a.yaml").write_text("")
    Path("cases/b.yml").write_text(GOOD.replace("bids.rules", "../bids.rules"))
    done = cli("test cases --json")
    assert (done.status, done.json["passed"], done.json["failed"]) == (1, 1, 1)
    assert [each["ok"] for each in done.json["scenarios"]] == [False, True]
