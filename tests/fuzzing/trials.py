"""Puts a text through all that a user could do with it. Any exception that gets out is a fault."""

from contextlib import suppress
from functools import cache

from fuzzing.specimens import NEXT_FILE
from helpers import ROOT, assert_simulated_as_played, functions_of

from moviesdsl import api
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.format_answer import how_to_answer, legal_answers, spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.answers.views import about, sheets, view
from moviesdsl.engine.core.verifier import verify
from moviesdsl.engine.loader import RuleFile, check_files, gather, load
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.game import Game, Host
from moviesdsl.play.logs.log import read_log
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.logs.scenario import run_scenario
from moviesdsl.play.logs.what_if import what_if
from moviesdsl.players.seats import Seated, bot_mind, read_seats
from moviesdsl.reports.rulebook.book import changes, rulebook
from moviesdsl.reports.rulebook.names import names

TURNS = 6


def trial(sort, text, folder):
    """Says whether it `worked` or was `refused`."""
    try:
        _TRIALS[sort](text, folder)
    except Mistake as slip:
        assert slip.diagnostics and str(slip).strip(), "a refusal with no message"
        for diagnostic in slip.diagnostics:
            diagnostic.to_json()
        return "refused"
    return "worked"


@cache
def _base(name):
    return gather([(name, None)], ROOT)


def _rules(text, folder):
    base = "official-pitch" if 'extends "official-pitch"' in text else "official"
    files = list(_base(base)) if "\nextends " in f"\n{text}" else []
    for number, part in enumerate(text.split(NEXT_FILE)):
        files.append(RuleFile(f"test{number}.rules", part, (len(files) - 1,) * bool(files)))
    rules = check_files(files)
    assert all(map(str, rules.warnings))
    for write in (rulebook, changes, names):
        with suppress(Mistake):
            write(rules)
    for kind in ("random", "bot"):
        _both_ways(rules, kind)


class _Thorough(Seated):
    """Does with its first questions what a terminal and a log would."""

    left = 8

    def answer(self, asked):
        answer = super().answer(asked)
        if self.left:
            self.left -= 1
            _ = asked.prompt, how_to_answer(asked), legal_answers(asked), about(asked)
            spelt = spell(asked, answer)
            again = read_answer(asked, spelt, exactly=True)
            assert again == answer, f"`{spelt}` is not read as it was given"
        return answer


def _both_ways(rules, kind):
    program = rules.program()
    for function in functions_of(program):
        verify(function)
    seats = [seat.name for seat in read_seats(None, program)]
    assert_simulated_as_played(rules, ",".join([kind] * len(seats)), 1, TURNS)
    game = Game(program, seats, 1, _Thorough([bot_mind(kind)] * len(seats)))
    with suppress(Mistake):  # as simulating has; or a prompt has failed, which no bot reads
        game.play(TURNS)
    with suppress(Mistake), explaining(program):  # a `show` line may fail, as a prompt may
        for viewer in (None, game.table.seats[0]):
            view(game.table, viewer)
            sheets(game.table, viewer)


def _saved(text, path):
    path.write_bytes(text.encode("utf-8", "replace"))
    return path


def _log(text, folder):
    path = _saved(text, folder / "log.json")
    log = read_log(path)
    rules = log.rules()
    replay(log, rules=rules)
    what_if(log, rules, Host(), TURNS)
    game = api.Game(rules, log)
    _ = game.question, game.view(), game.transcript
    game.save(folder / "again.json")


def _scenario(text, folder):
    verdict = run_scenario(_saved(text, folder / "scenario.yaml"))
    if not verdict.ok:
        raise Mistake(*verdict.failures)


@cache
def _questions():
    """A game that waits at each different question of some shipped rules."""
    found = {}
    for stack in (["auctions", "loans", "mortgages"], ["official-pitch"]):
        game = api.Rules(load(*stack)).new_game(["Ann", "Bo", "Cy"])
        for _ in range(60):
            if game.question:
                found.setdefault(game.question.name, game.copy())
                game.answer(game.suggest("random"))
    return list(found.values())


def _answers(text, folder):
    for line in text.split("\n")[:8]:
        for game in _questions():
            try:
                game.copy().answer(line)
            except Illegal as illegal:
                assert str(illegal), "a refusal with no message"


_TRIALS = {
    "case": _rules,
    "invented": _rules,
    "shipped": _rules,
    "log": _log,
    "scenario": _scenario,
    "answers": _answers,
}
