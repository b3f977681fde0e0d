"""A review's figures in words: a sentence first, and the rest after."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.clock import clock_notes
from moviesdsl.experiments.review.reviewer import Figures
from moviesdsl.experiments.review.sides import bounds, side_of, sides_of

_CUT_SHORT_TO_WARN = 0.2  # of the games played on


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def when(turn: int) -> str:
    return f"turn {turn:,}" if turn else "the set-up"


def points(figure: Figures) -> str:
    """Its size, since the words around it say which way."""
    if not figure["interval"]:
        return f"{abs(figure['mean']) * 100:.0f} points"
    low, high = sorted(abs(end) * 100 for end in figure["interval"])
    digits = int(low < 1 or high < 10)
    return f"{abs(figure['mean']) * 100:.{digits}f} points ({low:.{digits}f} to {high:.{digits}f})"


def headline(figures: Figures) -> str:
    if len(sides := sides_of(figures)) == 1:
        lone = sides[0].verb("alone. A lone player", "together. A lone team")
        return (
            f"{sides[0].name} played {lone} always comes first, "
            "so no throw or decision could change who wins."
        )
    parts = (_outcome, _biggest_swing, _worst, _warning)
    return " ".join(filter(None, (part(figures) for part in parts)))


def _warning(figures: Figures) -> str:
    """No interval allows for games that were stopped early."""
    how = figures["method"]
    if not how["games"]:
        return "No chances could be worked out, since no game could be played on from this one."
    if how["cut_short"] / how["games"] < _CUT_SHORT_TO_WARN:
        return ""
    return f"These chances are rough: they look only {plural(how['horizon'], 'turn')} ahead."


def _outcome(figures: Figures) -> str:
    sides, chances = sides_of(figures), figures["chances"]
    winners = [side for side in sides if side.members[0] in figures["winners"]]
    after = f"after {plural(figures['turns'], 'turn')}"
    if len(winners) > 1:
        return f"{listing(figures['winners'])} shared the win {after}."
    if winners:
        side, won = winners[0], f"{winners[0].name} won {after}"
        behind = [n for n, point in enumerate(chances) if not _is_likely(side.chance(point))]
        if len(chances) < 2:
            return f"{won}."
        if behind and behind[-1] == len(chances) - 2:
            chance = percent(side.chance(chances[-2])["mean"])
            return f"{won}, from a chance of about {chance} before the last."
        since = f"about {when(chances[behind[-1] + 1]['turn'])}" if behind else "the start"
        favourite = side.verb("was the clear favourite", "were the clear favourites")
        return f"{won}, and {favourite} from {since} on."
    if not chances:
        return f"The game is unfinished {after}."
    side, second = sorted(sides, key=lambda side: -side.chance(chances[-1])["mean"])[:2]
    best = side.chance(chances[-1])
    if bounds(best)[0] <= bounds(second.chance(chances[-1]))[1]:
        return f"The game is unfinished {after}, with no clear favourite."
    favourite = f"{side.name} {side.verb('is the favourite', 'are the favourites')}"
    chance = f"with about {percent(best['mean'])} to win"
    if figures["caveat"]:
        chance += " in such play"
    return f"The game is unfinished {after}, and {favourite}, {chance}."


def _is_likely(chance: Figures) -> bool:
    """Beyond doubt: in an even game, half of all figures are above a half by luck."""
    return bounds(chance)[0] > 0.5


def _biggest_swing(figures: Figures) -> str:
    if not (clear := figures["swings"]["clear"]):
        return ""
    turn, moved = when(clear[0]["turn"]), _moved(figures, clear[0])
    return f"The biggest swing found was a throw in {turn}, which {moved}."


def _moved(figures: Figures, swing: Figures) -> str:
    side = side_of(figures, swing["player"])
    before, after = (percent(swing[key][side.seats[0]]) for key in ("before", "after"))
    return f"took {side.name}'s chance from {before} to {after}"


def _worst(figures: Figures) -> str:
    found = [(each, p["name"]) for p in figures["players"] for each in p["mistakes"]]
    if not found:
        return "No clear mistake was found." * any(p["screened"] for p in figures["players"])
    worst, name = max(found, key=lambda pair: pair[0]["cost"]["mean"])
    cost = plural(max(1, round(worst["cost"]["mean"] * 100)), "point")
    return f"The costliest decision found was {name}'s in {when(worst['turn'])}, at about {cost}."


def swings(figures: Figures) -> Iterator[str]:
    found = figures["swings"]
    if not found["throws"]:
        yield "  Nothing was thrown or drawn in the open."
    elif not found["clear"]:
        yield f"  No clear swing was found in {plural(found['screened'], 'throw')}."
    for swing in found["clear"]:
        outcomes = [each["outcome"] for each in swing["throw"]]
        thrown = listing(outcomes, most=6)
        yield f"  {when(swing['turn']).capitalize()}: {' '.join(swing['said']) or thrown}"
        way = "up" if swing["change"]["mean"] > 0 else "down"
        yield f"    The throw {_moved(figures, swing)}: {way} {points(swing['change'])}."
    if found["screened"] < found["throws"]:
        tried = f"{found['screened']:,} of {plural(found['throws'], 'throw')}"
        yield f"  Only {tried} were tried: those where the chart moves most."


def decisions(player: Figures) -> Iterator[str]:
    mistakes, judged = player["mistakes"], plural(player["screened"], "decision")
    if player["screened"] < player["decisions"] - player["withheld"]:
        judged = f"{player['screened']:,} of {plural(player['decisions'], 'decision')}"
    if mistakes:
        yield f"  {player['name']}: the costliest found in {judged}"
    elif player["screened"]:
        yield f"  {player['name']}: no clear mistake was found in {judged}."
    else:
        yield f"  {player['name']}: no decision was judged."
    for each in mistakes:
        yield f"    {when(each['turn']).capitalize()}: {each['prompt']}"
        yield f"      Answered: {each['answer']}"
        yield f"      Better:   {each['better']}"
        chances = f"{percent(each['chance'])} to win, not {percent(each['better_chance'])}"
        yield f"      It cost {points(each['cost'])}: {chances}."
    if player["withheld"]:
        left = plural(player["withheld"], "decision")
        yield f"    Left until the game is over, so as to keep its secrets: {left}."


def method(figures: Figures) -> str:
    how = figures["method"]
    lines = [
        f"Chances come from {plural(how['games'], 'game')} played on with `bot` in every seat,",
        "and a shared win counts as a share. The chart and the throws go by what an onlooker had",
        "seen, and a decision by what its own seat had. Points are points of winning chance.",
    ]
    if not how["replayed"]:
        lines.append("Brackets hold 95% intervals; those of throws and decisions come from fresh")
        lines.append("games, and allow for the number retested.")
    lines.append("A small mistake can go unnoticed. A better answer is better against these bots,")
    lines += ["and may not be against people.", *clock_notes([how])]
    if "teams" in figures:
        lines.append("A player's chance is that of their team.")
    if "house" in figures:
        lines.append("The house plays on as its rules say.")
    if how["has_secrets"]:
        lines.append("No one's play is taken as a clue to their secrets, so a seat's own chance")
        lines.append("can be far from the chart's.")
    if (share := how["cut_short"] / max(1, how["games"])) >= 0.005:
        given = "given to the top score" if how["has_scoring"] else "shared by those still in"
        lines.append(f"Of those games, {percent(share)} were stopped after")
        lines.append(f"{plural(how['horizon'], 'turn')}, and {given}.")
    if how["turns_searched"] < figures["turns"]:
        lines.append(f"Only the {how['turns_searched']:,} turns around the chart's biggest moves")
        lines.append("were searched for throws and decisions.")
    return " ".join(lines)
