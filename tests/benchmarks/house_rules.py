"""Compares and audits each shipped house rule, for the effects in docs/guides/games.md.

    python tests/benchmarks/house_rules.py [NAME...]

Each takes about two minutes.
"""

import sys

from commands import movies

GAMES = 4000


def findings(rule):
    name, (game,) = rule["name"], rule["extends"]
    plain, varied = movies("compare", game, name, "--games", GAMES, "--seed", 1)["runs"]
    yield varied["change"]["summary"]
    yield f"Games are {varied['turns']['mean'] / plain['turns']['mean']:.0%} of their usual length."
    audit = movies("audit", name, "--seed", 1)
    yield from (it["summary"] for it in [audit, *audit["loopholes"]])
    own = [it for it in audit["choices"] if it["in_variant"] and not it["is_text"]]
    yield from (f"`{it['question']}`: {it['verdict']}" for it in own)


def main():
    for rule in movies("list"):
        if rule["extends"] and rule["name"] in (sys.argv[1:] or [rule["name"]]):
            print(rule["name"], *findings(rule), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
