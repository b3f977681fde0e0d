"""`movies rules`."""

import json
import re
from pathlib import Path

import pytest
from helpers import ROOT, shared_rules

from moviesdsl.common.shipped import shipped

HOUSE = sorted(path.stem for path in ROOT.glob("rulesets/house/*.rules"))


def line_with(words, done):
    (line,) = [line for line in done.out.splitlines() if words in line]
    return line


def items(done):
    return [item for chapter in json.loads(done.out)["chapters"] for item in chapter["items"]]


def test_piped_it_is_markdown_with_real_numbers(cli):
    lines = cli("rules official").out.splitlines()
    assert lines[0] == "# Movies & Money"
    assert "## Buying" in lines
    assert "- Everyone starts with $1,000,000. [sheet]" in lines


def test_out_writes_the_same_in_utf_8_and_never_over_a_file(cli):
    Path("euro.rules").write_text('extends "official"\nmoney shown as "€1.000"\n', "utf-8")
    assert cli("rules euro.rules --out sheet.md").out == "Wrote sheet.md.\n"
    written = Path("sheet.md").read_text("utf-8")
    assert written == cli("rules euro.rules").out
    assert "Everyone starts with €1.000.000." in written
    assert "already a file" in cli("rules official --out sheet.md", status=1).err
    assert "not both" in cli("rules official --out other.md --json", status=2).err


def test_rulings_are_marked(cli):
    done = cli("rules official")
    assert line_with("So the creditor gets nothing", done).endswith("[ruling]")
    assert line_with("A Golden Sun for your own card", done).endswith("[review]")


def test_numbers_follow_set(cli):
    line = line_with("A face-down card costs", cli("rules official --set card_price=25k --sources"))
    assert line == "- A face-down card costs $25,000, unseen. Was: $10,000. *(--set)*"


def test_a_house_rules_numbers_follow_set(cli):
    assert "up to $50,000" in line_with(
        "one loan at a time", cli("rules loans --set loan_limit=50k")
    )


def test_a_change_stands_beside_its_rule_and_names_its_line(cli):
    lines = cli("rules jackpot --sources").out.splitlines()
    change = lines[lines.index("- A player pays the bank for a purchase.") + 1]
    source = (ROOT / "rulesets/house/jackpot.rules").read_text().splitlines()
    assert change.startswith("- Whatever is paid to the bank for a purchase goes into")
    assert change.endswith(f"*(jackpot.rules:{source.index('after pay_bank:') + 1})*")


def test_a_replaced_rule_is_gone(cli):
    assert "buy one more vote" in cli("rules official-pitch").out
    out = cli("rules quadratic-votes").out
    assert "Extra votes cost 1, then 3, then 5" in out
    assert "buy one more vote" not in out


def test_changes_has_each_variant_and_nothing_of_the_game(cli):
    out = cli("rules jackpot --with loans --changes").out
    assert re.findall(r"^## (.*)", out, re.MULTILINE) == ["Jackpot", "Loans"]
    assert "Everyone starts with" not in out


def test_the_game_itself_has_no_changes(cli):
    assert "Nothing is changed." in cli("rules official --changes").out


@pytest.mark.parametrize("name", HOUSE)
def test_changes_fit_a_page_and_name_their_file(cli, name):
    done = cli("rules", name, "--changes", "--json")
    assert json.loads(done.out)["chapters"][0]["about"]
    assert len(items(done)) < 20
    for item in items(done):
        assert item["source"].startswith(f"{name}.rules:")
        assert not re.search(r"[{}]", item["text"])


@pytest.mark.parametrize("name", shipped())
def test_every_name_is_listed_with_a_sentence(cli, name):
    listed = items(cli("rules", name, "--names", "--json"))
    assert [item["name"] for item in listed if not item["text"].strip()] == []
    symbols = shared_rules(name).linked.of_sort("setting", "cost", "value", "rule")
    assert {each.name for each in symbols} <= {re.split(r"[ (]", i["name"])[0] for i in listed}


def test_names_show_parameters_and_current_values(cli):
    out = cli("rules official --names --set starting_cash=5000").out
    assert "- `pay_bank(player, amount)`: A player pays the bank for a purchase." in out
    assert "`starting_cash = $5,000`" in out


def test_changes_and_names_do_not_go_together(cli):
    assert "not both" in cli("rules official --changes --names", status=2).err
