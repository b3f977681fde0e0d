"""How `expert` does against `bot`, and against lines that try to beat it.

    python tests/benchmarks/experts.py [GAMES]

Each row is GAMES games, 2,000 if left out, shared among the seats. It takes about five minutes.
"""

import sys
from pathlib import Path

from moviesdsl.common.statistics import Sums
from moviesdsl.engine.loader import Setting, load
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import read_seats

RIVALS = Path(__file__).parent.parent / "rulesets/experts"
RULESETS = Path(__file__).parent.parent.parent / "rulesets"
FIRST_SEED = 10**12


def played(files, settings, kinds, seeds):
    rules = load(*files, settings=[Setting.of(name, str(v)) for name, v in settings.items()])
    runner = Runner(rules, read_seats(",".join(kinds), rules.ruleset))
    runner.play_all(seeds, outcomes := runner.new_outcomes())
    return list(outcomes.games())


def in_each_seat(files, settings, players, games, others):
    """The share of games that one seat wins: an expert among bots, or a rival among experts."""
    each, won = games // players, 0
    for seat in range(players):
        kinds = ["expert" if place == seat else others for place in range(players)]
        rival = {"rival_seat": seat + 1} if others == "expert" else {}
        seeds = range(FIRST_SEED + seat * each, FIRST_SEED + (seat + 1) * each)
        outcomes = played(files, settings | rival, kinds, seeds)
        won += sum(1 / len(game.winners) for game in outcomes if seat in game.winners)
    return won, each * players


def shown(won, games):
    low, high = Sums(games, round(won)).wilson()
    return f"{won / games:6.1%} ({low:.1%} to {high:.1%})"


def tricks_of(path):
    choices = load(str(path)).ruleset.choices
    return [word.name for kind, words in choices.items() if kind.name == "tricks" for word in words]


def unfinished(games):
    print("\nTables of experts, of the fewest and the most players: unfinished games")
    for path in sorted(RULESETS.glob("**/*.rules")):
        ruleset = load(str(path)).ruleset
        tables = (["expert"] * count for count in (ruleset.fewest, ruleset.most))
        outcomes = [
            game for kinds in tables for game in played([str(path)], {}, kinds, range(games))
        ]
        print(path.stem.ljust(18), sum(not game.ending for game in outcomes), "of", len(outcomes))


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else 2000
    print("One expert among bots wins, with 2, 3 and 4 players:")
    for name, settings in [
        ("official", {}),
        ("official", {"card_price": "400k"}),
        ("official", {"negotiation": "no"}),
        ("short-game", {}),
        ("official-pitch", {}),
    ]:
        row = [shown(*in_each_seat([name], settings, n, games, "bot")) for n in (2, 3, 4)]
        print(f"{name} {settings or ''}".ljust(32), *row, sep="  ", flush=True)
    for name in ("money-rivals.rules", "pitch-rivals.rules"):
        print(f"\n{name}: expert wins against the rival; the rival wins against three experts")
        for trick in tricks_of(RIVALS / name):
            files = [str(RIVALS / name), *["short-game"] * (trick == "fire_sale")]
            two, four = (in_each_seat(files, {"trick": trick}, n, games, "expert") for n in (2, 4))
            print(trick.ljust(12), shown(two[1] - two[0], two[1]), shown(*four), flush=True)
    unfinished(games // 10)


if __name__ == "__main__":
    main()
