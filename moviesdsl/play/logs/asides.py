"""What a log says of an undo. It keeps the usual words, and is told in the game's own."""

from __future__ import annotations

from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.loader import Rules
from moviesdsl.play.logs.log import Entry


def taken_back(aside: Entry, words: Wording, names_question: bool) -> str:
    """Gives the line that announces an undo."""
    if "wait" in aside:
        return words("Undo: {player} takes back a move.", player=aside["wait"])
    first = aside["undone"][0]
    if "seat" not in first:
        return words("Undo: {name} is entered again.", name=words.name(str(first.get("chance"))))
    if not names_question:
        return words("Undo: {player} takes back an answer.", player=first["seat"])
    if first.get("answer") == "pass":  # its button said something else, such as "Pay"
        return words("Undo: {player} takes back a move.", player=first["seat"])
    return words(
        "Undo: {player} takes back an answer ({question}).",
        player=first["seat"],
        question=words.name(str(first.get("question"))),
    )


def gone_back_for(seat: str, words: Wording) -> str:
    """Gives the line for an undo that only reopens a chance to speak up."""
    return words("Wait! {player} wants a word first, so the game goes back a step.", player=seat)


def as_told(entry: Entry, rules: Rules, may_name: bool = True) -> str:
    """Gives a line of a log as the players are to hear it."""
    first = next(iter(entry.get("undone", ())), None)
    if not (isinstance(first, dict) or "wait" in entry):
        return str(entry["say"])
    seat = str(first.get("seat")) if isinstance(first, dict) else ""
    if entry["say"] == gone_back_for(seat, AS_USUAL):
        return gone_back_for(seat, rules.ruleset.wording)
    # Logs from before language 3 name even a secret question.
    name = first.get("question") if isinstance(first, dict) else None
    is_secret = any(each.is_secret and each.name == name for each in rules.ruleset.questions)
    is_pass = isinstance(first, dict) and first.get("answer") == "pass"  # that line has no name
    is_kept_quiet = is_secret or not (may_name or is_pass)
    for is_named in (True, False):
        if entry["say"] == taken_back(entry, AS_USUAL, is_named):
            return taken_back(entry, rules.ruleset.wording, is_named and not is_kept_quiet)
    return str(entry["say"])
