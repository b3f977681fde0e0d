"""What `audit` does: play the table as it is, judge its choices, and report."""

from __future__ import annotations

import typer

from moviesdsl.cli.output import show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.run_study import Entrant, Request, draw_plot, play_command, play_study
from moviesdsl.experiments.audit.auditor import Auditor, Figures
from moviesdsl.experiments.audit.report import audit_report
from moviesdsl.experiments.audit.sentences import add_sentences
from moviesdsl.experiments.probe import probe
from moviesdsl.experiments.repeats import drop_intervals
from moviesdsl.experiments.sides import seated_against
from moviesdsl.experiments.study import Study
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.learning.native import require_native
from moviesdsl.players.seats import Seat


def run_audit(entrant: Entrant, request: Request, games: int | None) -> None:
    require_native()  # before the first games, which Python would take long over
    planned, totals, (run,) = play_study([entrant], request, is_comparison=False)
    (trial,) = planned.trials
    seats = _alike(trial.seats)
    auditor = Auditor(trial.rules([]), seats, planned.seed, games, request.jobs or core_count())
    is_interrupted, table = totals.is_interrupted, {"replayed": False, "no_strategy": list[str]()}
    try:
        if not is_interrupted:
            with Progress("Auditing") as progress:
                repeats, guessed = probe(auditor.rules, seats)
                table = {"replayed": repeats.are_replays, "no_strategy": guessed}
                auditor.run(planned.max_turns, progress.show)
    except KeyboardInterrupt:
        is_interrupted = True
    audit = {key: run[key] for key in ("rules", "title", "set", "seed")} | auditor.figures
    audit |= {"players": [seat.kind for seat in seats], "interrupted": is_interrupted, "run": run}
    audit["stalls"] = {key: run[key] for key in ("games", "unfinished", "max_turns")}
    audit["stalls"] |= {"seed": run["unfinished_seed"], "habits": audit.pop("stalling_habits")}
    for found in audit["loopholes"] + audit["bot_weaknesses"]:
        found["command"] = _to_watch(entrant, planned, seats, found)
    audit |= table
    if audit["replayed"]:
        _drop_intervals_at_table(audit)
    add_sentences(audit)
    if request.as_json:
        show_json(audit)
    else:
        show(audit_report(audit))
    draw_plot([run], request)
    if request.html and totals.games:
        from moviesdsl.cli.save_page import save_audit

        save_audit(request.html, audit, trial)
    if is_interrupted or totals.breakdown:
        raise typer.Exit(130 if is_interrupted else 1)


def _drop_intervals_at_table(audit: Figures) -> None:
    """Games among `random` players still differ, so those keep theirs."""
    ladder = audit["skill"]["ladder"] if audit["skill"] else []
    rungs = [rung for rung in ladder if rung["against"] != "random"]
    drop_intervals([audit["choices"], audit["strategies"], rungs])


def _alike(seats: tuple[Seat, ...]) -> list[Seat]:
    """A fair share means something only among equals, and they must follow a strategy."""
    kind = next((seat.kind for seat in seats if seat.kind not in ("random", "search")), "bot")
    if any(seat.kind != kind for seat in seats):
        tell(f"note: Choices are judged among equals who follow a strategy: here, `{kind}`.")
    return [Seat(seat.name, kind) for seat in seats]


def _to_watch(entrant: Entrant, planned: Study, seats: list[Seat], found: Figures) -> str | None:
    adaptation = planned.trials[0].adaptation
    files = [*([adaptation.path] if adaptation else []), found["file"]]
    if None in files:
        return None
    kinds = seated_against(found["strategy"], seats[0].kind, planned.trials[0].sides)
    seated = [Seat(seat.name, kind) for seat, kind in zip(seats, kinds, strict=True)]
    stacked = entrant._replace(stacked=[*entrant.stacked, *map(str, files)])
    return play_command(stacked, seated, planned.max_turns, found["seed"])
