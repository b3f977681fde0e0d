"""What an audit's figures come to, in sentences."""

from __future__ import annotations

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.audit.loopholes import far_more, is_overwhelming
from moviesdsl.experiments.audit.results import (
    Audit,
    Best,
    Choice,
    Loophole,
    OwnStrategy,
    Restriction,
    Skill,
    Stalls,
)
from moviesdsl.experiments.clock import clock_notes
from moviesdsl.experiments.digits import RATE, counted, estimate, number
from moviesdsl.experiments.matches import Wins

_LEAST_SKILL = 0.01
# Of one question, and of several.
_FINDINGS = {
    "always": ("{} did best when taken",) * 2,
    "never": ("{} did best when turned down",) * 2,
    "disputed": (
        "the best answer to {} may depend on other answers",
        "the best answers to {} may depend on one another",
    ),
    "depends": ("{} is a real choice", "{} are real choices"),
    "matters": ("the answer to {} matters", "the answers to {} matter"),
    "unclear": ("{} made no clear difference",) * 2,
    "unjudged": ("{} could not be judged",) * 2,
    "unasked": ("{} never came up",) * 2,
}


def add_sentences(audit: Audit) -> None:
    kind, fair = audit.kind, audit.even_share
    for choice in audit.choices:
        verdict = _choice(choice, kind, bool(audit.obstacle or audit.interrupted))
        choice.summary = verdict + _breakdown(choice) + _unended(choice) + _of_options(choice)
    for each in audit.strategies:
        each.summary = _strategy(each, kind, fair)
    for found in audit.loopholes + audit.bot_weaknesses:
        found.summary = _loophole(found, kind, fair)
    audit.stalls.summary = _stalls(audit.stalls)
    if skill := audit.skill:
        skill.summary = _skill(skill, fair if skill.fair_share is None else skill.fair_share)
    audit.method = _method(audit, kind)
    audit.summary = _summary(audit)


def _win_rate(rate: Wins) -> str:
    """Words a rate, and the games that it leaves out."""
    if rate.win_rate is None and rate.unfinished:
        return "no game ended"
    return f"wins {estimate(rate, RATE)}" + _left_out(rate)


def _left_out(rate: Wins) -> str:
    return f", leaving out {rate.unfinished:,} unfinished" if rate.unfinished else ""


def _method(audit: Audit, kind: str) -> list[str]:
    """Says what was tried, and so how far the verdicts reach."""
    if audit.obstacle or not any(choice.best for choice in audit.choices):
        return []
    together = "Those that pay only together can be missed, and options are not weighed."
    if audit.followed_best:
        together = (
            "Those that pay only together were sought in the play of `best`, which can miss some."
        )
    lines = [
        f"Answers were changed one question at a time, with the rest left to `{kind}`. {together}",
        f"Any game that had not ended after {plural(audit.turn_limit or 0, 'turn')} "
        "would be left out of the win rates of answers and players.",
    ]
    if guessed := listing((f"`{name}`" for name in audit.no_strategy), most=4):
        lines.append(f"`{kind}` only guesses at {guessed}, so it may be easy to beat.")
        lines[-1] += "" if audit.strength else " --best says how the game goes with good play."
    if audit.replayed:
        lines.append(
            f"A table of `{kind}` plays the same few games over and over, so wins at it have no "
            "intervals. They show only what happened in those games."
        )
    return lines + clock_notes([audit.run.seconds_per_turn])


def _strategy(found: OwnStrategy, kind: str, fair: float) -> str:
    name = f"The rules' own `{found.strategy}`"
    if found.win_rate is None:
        return f"{name} finished no game against `{kind}`."
    return f"{name} {_win_rate(found)} against `{kind}`, where a fair share is {fair:.0%}."


def _wins(share: float) -> str:
    return f"{counted(100 * abs(share), 'win')} in 100 games"


def _choice(choice: Choice, kind: str, was_cut_short: bool) -> str:
    verdict, ways = choice.verdict, choice.restrictions
    if verdict == "unasked":
        return "In these games it never came up with more than one answer to choose from."
    if choice.is_text:
        return "Its answer is text, which is not judged."
    if not (ways and choice.best):
        return "It could not be judged." if was_cut_short else "It came up too seldom to judge."
    losses = [way.loss for way in ways if way.loss]  # of those that do not fail
    if not (costs := _costs(ways)) and verdict == "unclear":
        if not any(loss.games_changed for loss in losses):
            games = plural(choice.best.games, "game")
            return f"No answer that was tried changed who won, in {games}."
        if not all(loss.interval for loss in losses):
            return "No answer that was tried is clearly better."
        most = max(abs(end) for loss in losses for end in loss.bounds)
        return f"No answer that was tried is clearly better. They differ by under {_wins(most)}."
    costs = costs or f"a fixed answer does better than `{kind}`"
    if verdict == "unclear":
        return f"It is not clear whether it is worth taking, though {costs}."
    if rival := choice.disputed_by:
        return (
            f"Changed alone, {costs}. But `{rival}` mostly answers that way and wins more, "
            "so it may pay together with other answers."
        )
    if verdict != "depends":
        way = "taking it" if verdict == "always" else "turning it down"
        return f"Of the ways tried, {way} did best: {costs}."
    if _finding(choice) == "depends":
        return f"It is a real choice, whose best answer depends on the position: {costs}."
    unbeaten = (way for way in ways if way.loss and not way.loss.clear and way.loss.bounds[0] <= 0)
    nearest = max(unbeaten, key=lambda way: way.win_rate or 0, default=None)
    rest = f" These games do not show that {nearest.doing} costs anything." if nearest else ""
    return f"The answer matters: {costs}.{rest}"


def _breakdown(choice: Choice) -> str:
    failing = [way.doing for way in choice.restrictions if way.fails]
    return f" A player can break the game by {listing(failing, 'or')}." if failing else ""


def _of_options(choice: Choice) -> str:
    sentences = []
    for verdict, often in (("always", "every time that it could"), ("never", "")):
        if names := [it.option for it in choice.options if it.verdict == verdict]:
            took = (
                f"took {listing(names, most=6)} {often}"
                if often
                else f"never took {listing(names, 'or', 6)}"
            )
            sentences.append(f" At `{choice.question}`, `best` {took}.")
    return "".join(sentences)


def _unended(choice: Choice) -> str:
    way = max(choice.restrictions, key=lambda way: way.unfinished, default=None)
    if not way or not way.unfinished:
        return ""
    games = plural(way.games + way.unfinished, "game")
    return f" With {way.doing}, {way.unfinished:,} of {games} did not end."


def _costs(ways: list[Restriction]) -> str:
    losing = [(way, way.loss.cost) for way in ways if way.loss and way.loss.clear]
    losing.sort(key=lambda each: each[0].win_rate or 0)
    named = [(way, cost) for way, cost in losing if way.role] or losing[:1]
    return listing(f"{way.doing} costs about {_wins(cost)}" for way, cost in named)


def _finding(choice: Choice) -> str:
    if choice.verdict == "unclear" and not choice.best:
        return "unjudged"
    if choice.disputed_by:
        return "disputed"
    if choice.verdict == "depends" and choice.best and choice.best.taken_up is None:
        return "matters"
    return choice.verdict


def _loophole(found: Loophole, kind: str, fair: float) -> str:
    names = listing(f"`{name}`" for name in found.questions)
    sentence = (
        f"This way of answering {names} wins {estimate(found, RATE)} against `{kind}`, "
        f"where a fair share is {fair:.0%}."
    )
    if found.unfinished:
        sentence += f" That leaves out {plural(found.unfinished, 'game')} that did not end."
    if found.repeats:
        sentence += f" It was seen in only {plural(found.distinct_games, 'different game')}."
    if found.against_guesses:
        sentence += f" `{kind}` only guesses at it."
    if found.against_best:
        sentence += f" At a table of `best` it wins {estimate(found.against_best, RATE)}."
    if rate := found.against_expert:
        sentence += f" At a table of `expert` it wins {estimate(rate, RATE)}{_left_out(rate)}."
    return sentence


def _stalls(stalls: Stalls) -> str:
    games, unfinished = stalls.games, stalls.unfinished
    if unfinished:
        first = (
            f"{unfinished:,} of {plural(games, 'game')} had not ended after "
            f"{plural(stalls.max_turns, 'turn')}, such as seed {stalls.seed}."
        )
    else:
        few = {0: "No games were played.", 1: "The one game came to an end."}
        first = few.get(games, f"All {games:,} games came to an end.")
    habits = (
        f"With everyone {habit.doing} at `{habit.question}`, "
        f"{habit.rate:.0%} of games had not ended after {plural(habit.turns, 'turn')}."
        for habit in stalls.habits
    )
    return " ".join([first, *habits])


def _skill(skill: Skill, fair: float) -> str:
    if skill.mean is None:
        return "Too few games came to an end to tell how much is skill."
    rates = {(it.player, it.against): it.win_rate for it in skill.ladder}
    evidence = (
        "among players who choose at random, the best found wins "
        f"{number(rates[skill.best, 'random'], RATE)}, where luck alone would give {fair:.0%}. "
        "A better player may exist."
    )
    low, high = skill.bounds
    if low < _LEAST_SKILL:
        return f"No player that was tried showed clear skill: {evidence}"
    share = f"{skill.mean:.0%} of the result ({low:.0%} to {high:.0%})"
    return f"The skill that was found decides {share}: {evidence}"


def _routs(audit: Audit) -> list[str]:
    """Names each way of answering that wins overwhelmingly, and is not among the loopholes."""
    kind, fair = audit.kind, audit.even_share

    def is_rout(rate: Wins) -> bool:
        return is_overwhelming(rate.win_rate, fair) and rate.bounds[0] > far_more(fair)

    named = {name for each in audit.loopholes + audit.bot_weaknesses for name in each.questions}
    ways: list[tuple[Loophole | Best, list[str], Wins | None]]
    in_loopholes = {name for each in audit.loopholes for name in each.questions}
    ways = [
        (each, each.questions, each.against_expert)
        for each in audit.bot_weaknesses
        if not (in_loopholes.issuperset(each.questions) or each.against_best)
    ]
    ways += [  # a long line is not tried as a loophole
        (choice.best, [choice.question], None)
        for choice in audit.choices
        if choice.best and choice.best.lines and choice.question not in named
    ]
    sentences = []
    for way, questions, rate in (each for each in ways if is_rout(each[0])):
        names = listing(f"`{name}`" for name in questions)
        sentence = f"One way of answering {names} {_win_rate(way)} against `{kind}`"
        if rate and rate.games:
            sentence += f", and {estimate(rate, RATE)} against `expert`"
        elif not rate:
            sentence += ", and was not tried against a better player"
        if len(way.lines) == 1:
            advice = way.lines[0].sentence.removesuffix(".")
            sentence += f": {advice[0].lower()}{advice[1:]}"
        sentences.append(sentence)
    if sentences or audit.loopholes or not audit.skill:
        return sentences
    return [
        f"The answers that were found, taken together, win {estimate(rung, RATE)} against `{kind}`"
        for rung in audit.skill.ladder
        if rung.player.startswith("learned") and rung.against == kind and is_rout(rung)
    ]


def _lopsided(audit: Audit) -> str:
    """Skill can seem to decide everything, in a game that is won by where one sits."""
    if not (rates := audit.seats_among_equals) or max(rates) < far_more(audit.even_share):
        return ""
    sides = audit.teams or audit.run.guests
    return (
        f"When everyone plays the best way that was found, {number(max(rates), RATE)} of games go "
        f"to {sides[rates.index(max(rates))].name}, so the game may be unfair"
    )


def _summary(audit: Audit) -> str:
    if audit.obstacle:
        return audit.obstacle + "".join(map(_of_options, audit.choices))
    if audit.interrupted:
        if any(choice.best for choice in audit.choices):
            return "It was stopped before the end, so this is only a part of the audit."
        return "It was stopped before any choice was judged."
    found = [" with ".join(f"`{it}`" for it in each.questions) for each in audit.loopholes]
    there = "There is a loophole" if len(found) == 1 else f"There are {len(found)} loopholes"
    opening = "No loophole was found by changing the answers to one question at a time"
    opening += ", or by following `best`" if audit.followed_best else ""
    if found:
        opening = f"{there} in {listing(dict.fromkeys(found))}"
    if len(audit.loopholes) == 1 and (only := audit.loopholes[0]).questions[1:]:
        advice = (
            f"at `{it.question}`, {it.sentence[0].lower()}{it.sentence[1:-1]}" for it in only.lines
        )
        opening += f", which {_win_rate(only)} against `{audit.kind}`: {'; '.join(advice)}"
    routs = _routs(audit)
    openings = routs if routs and not found else [opening, *routs]
    judged = [it for it in audit.choices if not it.is_text]
    own, parts = [it for it in judged if it.in_variant], []
    for finding, forms in _FINDINGS.items():
        if names := [f"`{it.question}`" for it in own or judged if _finding(it) == finding]:
            parts.append(forms[len(names) > 1].format(listing(names, most=4)))
    sentences, stalls = [*openings, "; ".join(parts)], audit.stalls
    if stronger := [it for it in audit.strategies if it.beats_table]:
        sentences.append(max(stronger, key=lambda it: it.win_rate or 0).summary.removesuffix("."))
    sentences.append(_lopsided(audit))
    if stalls.unfinished:
        sentences.append(f"{stalls.unfinished:,} of {plural(stalls.games, 'game')} stalled")
    options = "".join(map(_of_options, own or judged))
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each) + options
