"""What is shown when a number, a space or a player is tapped."""

from __future__ import annotations

import contextlib

from moviesdsl.common.kinds import PLAYER, SPACE
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.play.session.session import Session


def explained(session: Session, seat: str | None, formula: str, thing: str) -> list[list[str]]:
    """Explains the formula; or with none, a player's score, a space's costs or the last price."""
    explain, table = session.explainer(seat), session.game.table
    if formula:
        subject, _ = table.program.formulas.get(formula.lower(), (None, None))
        return [explain(f"{formula} {thing if subject and subject.parameters else ''}")]
    if table.player_called(thing):
        return [explain(f"score {thing}")]
    if not thing:
        return [explain("")]
    found = []
    for name, (subject, _) in table.program.formulas.items():
        kinds = {kind for _, kind in subject.parameters}
        if subject.sort == "cost" and SPACE in kinds and kinds <= {SPACE, PLAYER}:
            with contextlib.suppress(Illegal):  # it is a secret, or makes no sense there
                found.append(explain(f"{name} {thing}"))
    return found
