"""What a seat is sent of its question, and of all that it could speak up with."""

from __future__ import annotations

from functools import partial
from typing import Any

from moviesdsl.common.kinds import YES_NO
from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import Fault, Unseen
from moviesdsl.engine.machine.privacy import is_private
from moviesdsl.engine.machine.state import Record, Space
from moviesdsl.play.session.openings import Opening, When
from moviesdsl.play.session.secrets import is_anonymous
from moviesdsl.reports.rulebook.lookup import lookup
from moviesdsl.web.controls import Draft, effects
from moviesdsl.web.counter_offers import counter_offer
from moviesdsl.web.hosted_game import HostedGame
from moviesdsl.web.requests import Json

_MOST_THINGS = 12  # spaces shown with a question


def draft_for(sitting: HostedGame, asked: Asked, values: Json) -> Draft:
    return Draft(asked, values, partial(sitting.session.consequences, asked))


def own(sitting: HostedGame, seat: str, is_looking: bool) -> Json:
    session, asked = sitting.session, sitting.asked.get(seat)
    # To those who share a device, its seats must all look alike while the question is one's secret.
    is_withheld = not is_looking and any(map(is_anonymous, sitting.asked.values()))
    secret = session.secret_questions
    is_in = any(player.name == seat for player in session.game.table.players)
    names = [it for it in session.optional_questions if is_in and (is_looking or it not in secret)]
    openings = {name: sitting.opening(seat, name) for name in names}
    return {
        "seat": seat,
        "ticket": sitting.ticket(seat),
        "speeches": sitting.speeches[seat],
        "mayUndoTell": session.would_undo_tell(seat) if is_looking else bool(secret),
        "hasSealed": seat in session.in_round and not is_withheld,
        "question": _question(sitting, asked, is_looking) if asked and not is_withheld else None,
        "maySay": [
            _action(sitting, seat, name, opening)
            for name, opening in openings.items()
            if opening.when is not When.NEVER
        ],
    }


def _action(sitting: HostedGame, seat: str, name: str, opening: Opening) -> Json:
    session, when = sitting.session, opening.when
    words, undone = session.words, []
    rule = lookup(session.rules).at(opening.rule)[:1]
    is_said = (seat, name) in session.spoken
    match When.NEXT_CHANCE if is_said and when is When.EARLIER else when:
        case When.EARLIER:
            reason = words("That had to come earlier in this turn.")
            undone = session.loss_in_undo(seat, name).said
        case When.NEXT_CHANCE:
            reason = " ".join([words("You will be asked at your next chance."), *rule])
        case When.OWN_TURN:
            reason = " ".join([words("You will be asked on your turn."), *rule])
        case When.OTHER_PHASE:
            reason = " ".join([words("That belongs to another part of the game."), *rule])
        case When.NOTHING_TO_PICK:
            reason = " ".join([words("You have nothing to do that with just now."), *rule])
        case When.NOT_ALLOWED if _is_used_up(sitting, seat, name):
            reason = words("You have already done that in this game.")
        case When.NOT_ALLOWED:
            reason = " ".join([words("You cannot do that just now."), *rule])
        case _:
            reason = ""
    return {
        "name": name,
        "label": sitting.label_of(name),
        "isSaid": is_said,
        "isOpen": when.is_open,
        "isForOtherPhase": when is When.OTHER_PHASE,
        "isAnswer": name in session.secret_questions and _is_yes_or_no(sitting, name),
        "goesBack": when is When.EARLIER,
        "reason": reason,
        "undone": undone,
    }


def _is_used_up(sitting: HostedGame, seat: str, name: str) -> bool:
    session = sitting.session
    is_limited = any(it.spent() for it in session.game.program.questions if it.name == name)
    return is_limited and session.has_taken_up(seat, name)


def _is_yes_or_no(sitting: HostedGame, name: str) -> bool:
    return any(
        it.kind == YES_NO for it in sitting.session.game.program.questions if it.name == name
    )


def _question(sitting: HostedGame, asked: Asked, is_looking: bool) -> Json:
    if asked not in sitting.drawn:
        sitting.drawn[asked] = _drawn(sitting, asked), is_private(asked) or asked.has_read_secrets
    drawn, is_secret = sitting.drawn[asked]
    if is_secret and not is_looking:
        return {"isCovered": True}
    return drawn | {"isWanted": (asked.player.name, asked.question.name) in sitting.with_the_floor}


def _drawn(sitting: HostedGame, asked: Asked) -> Json:
    session, question, reason = sitting.session, asked.question, asked.reason_to_wait
    sentences = lookup(session.rules).of_question(question.span)
    passing = session.consequences(asked, PASS) if question.can_pass else None
    phase = next((it for it in asked.table.program.phases if it.word is asked.table.phase), None)
    written = [f'"{it.text}"' for it in sitting.written if it.seat == asked.player.name]
    kept = (
        session.words("Kept so far: {things}.", things=session.words.listing(written))
        if written
        else ""
    )
    return {
        "isCovered": False,
        "name": question.name,
        "label": question.label,
        "heading": asked.heading,
        "phrases": [{"text": text, "isFigure": is_figure} for text, is_figure in asked.phrases],
        "explanation": f"{kept} {asked.explanation}".strip(),
        "sentences": sentences,
        "spaces": spaces_concerned(asked),
        "isForm": question.new_form is not None,
        "isOptional": question.is_optional,
        "isLastChance": bool(phase and phase.once),
        "waits": bool(reason),
        "reason": "" if asked.button else reason,
        "toPass": say(asked, PASS) if question.way_out else asked.button,
        "passing": effects(passing) if passing else None,
        "counter": counter_offer(asked),
        **draft_for(sitting, asked, {}).as_json(),
    }


def spaces_concerned(asked: Asked) -> list[int]:
    """Lists the spaces that it is about, such as those in an offer, if its seat may know them."""
    unseen, parameters = asked.unseen_parameters(), asked.question.parameters
    things: list[Any] = [
        value
        for place, value in enumerate(asked.arguments)
        if parameters[place].name and place not in unseen
        if isinstance(value, Space) or (isinstance(value, Record) and _is_quoted(asked, place))
    ]
    things += [part for it in things if isinstance(it, Record) for part in it.parts()]
    things += [item for it in things if isinstance(it, list) for item in it]
    return [it.index for it in things if isinstance(it, Space)][:_MOST_THINGS]


def _is_quoted(asked: Asked, place: int) -> bool:
    """Whether this record is the open answer to a form, so that all of it may be shown."""
    kind = asked.question.parameters[place].kind
    return any(it.kind == kind and not it.is_secret for it in asked.table.program.questions)


def doing(asked: Asked) -> str:
    """Says what its seat is doing, for everyone else."""
    table, meanwhile = asked.table, asked.question.meanwhile
    try:
        told = meanwhile and table.call_as(None, meanwhile, *asked.arguments)
    except (Fault, Unseen):
        told = ""
    return told or table.program.wording("{player} is choosing", player=asked.player.name)
