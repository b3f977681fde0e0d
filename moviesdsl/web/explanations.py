"""What is shown when a number or a space is tapped."""

from __future__ import annotations

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.views import Figure
from moviesdsl.play.logs.why import Explainer, Finding
from moviesdsl.play.session.session import Session
from moviesdsl.reports.why import Account, costs_at, in_words
from moviesdsl.web.requests import Json, Request, stale


def explained(session: Session, seat: str | None, request: Request) -> Json:
    """Explains the one thing that the request points at; or with nothing, the latest price."""

    def explain(explainer: Explainer) -> Json:
        try:
            findings = _pointed_at(explainer, request)
        except IndexError:
            raise stale() from None
        found = in_words(session.rules, explainer, findings)
        return {"accounts": [*map(_as_json, found.accounts)], "spaces": found.spaces}

    return session.explain(seat, explain)


def _as_json(account: Account) -> Json:
    return {
        "title": account.title,
        "amount": account.amount,
        "sentences": account.sentences,
        "parts": [*map(_as_json, account.parts)],
    }


def _pointed_at(explainer: Explainer, request: Request) -> list[Finding]:
    table, body = explainer.table, request.body
    if "panel" in body:
        at = Figure(*(request.get(name, int) for name in Figure._fields))
        if not table.program.panels[at.panel].columns[at.column].is_figure:
            raise stale()
        return [explainer.figure(at)]
    if "space" in body:
        return costs_at(explainer, table.board[request.get("space", int)])
    if "score" in body:
        return explainer.scores([table.seats[request.get("score", int) - 1]])
    if "phrase" in body:
        return [explainer.quoted(request.get("phrase", int))]
    try:
        return explainer.find("")
    except Illegal:  # nothing has had a price yet
        return explainer.scores([explainer.viewer] if explainer.viewer else table.seats)
