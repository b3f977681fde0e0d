"""How strong the opponents are. Takes about ten minutes: python tests/benchmarks/opponents.py

So that it takes no longer, most rows give `search` only a share of its usual budget.
"""

from pathlib import Path
from unittest.mock import patch

from moviesdsl.lab.runner import Runner
from moviesdsl.loader import Setting, load
from moviesdsl.players import search
from moviesdsl.players.seats import read_seats
from moviesdsl.shipped import shipped

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
MATCHES = [
    # rules, settings, the player, its rivals, games, share of the budget
    ("official", {}, "bot", ["random"] * 3, 1000, 1),
    ("official-pitch", {}, "bot", ["random"] * 3, 1000, 1),
    ("official", {"card_price": "400k"}, "search", ["bot"], 30, 0.1),
    ("short-game", {"card_price": "200k"}, "search", ["bot"], 30, 0.3),
    ("official", {}, "search", ["random"], 20, 0.1),
    ("official-pitch", {"tokens_in_pile": "15"}, "search", ["random"] * 3, 10, 0.05),
    ("pig", {}, "search", ["random"], 30, 0.05),
    ("five-tricks", {}, "search", ["random"], 200, 0.05),
    ("tic-tac-toe", {}, "search", ["random"], 200, 1),
]


def main():
    for name, settings, kind, rivals, games, share in MATCHES:
        path = name if name in shipped() else f"{EXAMPLES}/{name}.rules"
        rules = load(path, settings=[Setting.of(*pair) for pair in settings.items()])
        seatings = [[*rivals[:n], f"Hero={kind}", *rivals[n:]] for n in range(len(rivals) + 1)]
        runners = [Runner(rules, read_seats(",".join(each), rules.ruleset)) for each in seatings]
        with patch.object(search, "BUDGET", int(search.BUDGET * share)):
            winners = [runners[n % len(runners)].play(n).result().winners for n in range(games)]
        won, lost = winners.count(["Hero"]), sum("Hero" not in each for each in winners)
        against = f"{kind} against {len(rivals)} {rivals[0]}"
        print(f"{name} {settings or ''}: {against}, budget {share:.0%}: ", end="")
        print(f"won {won}, shared {games - won - lost}, lost {lost}", flush=True)


if __name__ == "__main__":
    main()
