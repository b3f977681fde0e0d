"""The state that every game has, each with the sentence that explains it."""

from moviesdsl.common.kinds import (
    DIE,
    DIRECTION,
    FACE,
    MONEY,
    NUMBER,
    PERCENTAGE,
    PHASE,
    PLAYER,
    SPACE,
    TEXT,
    YES_NO,
    Kind,
    list_of,
)
from moviesdsl.language.checker.typed import Field

KINDS = {
    kind.family: kind
    for kind in (NUMBER, MONEY, PERCENTAGE, YES_NO, TEXT, PLAYER, SPACE, FACE, DIE, PHASE)
}

SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

_BY_THE_GAME = "The game keeps track of it."
_STATE: list[tuple[str, str, Kind, str, str]] = [
    (
        "table",
        "players",
        list_of(PLAYER),
        "To put a player out, write `player.out = yes`.",
        "Those still in, in seat order.",
    ),
    ("table", "seats", list_of(PLAYER), _BY_THE_GAME, "Every player, in or out."),
    ("table", "current", PLAYER, "", "Whose turn it is."),
    (
        "table",
        "next_player",
        PLAYER,
        "",
        "Set it to say who goes next; `none` means the next seat.",
    ),
    (
        "table",
        "round",
        NUMBER,
        _BY_THE_GAME,
        "From 1. It rises when the turn reaches or passes the opener.",
    ),
    ("table", "turn", NUMBER, _BY_THE_GAME, "From 1, counting every player's turns."),
    (
        "table",
        "phase",
        PHASE,
        "Each turn plays the first phase whose condition holds.",
        "The phase being played.",
    ),
    (
        "table",
        "winners",
        list_of(PLAYER),
        "To make someone win, write `wins when ...`.",
        "Empty until the game is over.",
    ),
    ("table", "direction", DIRECTION, "", "Which way turns go: `clockwise` or `anticlockwise`."),
    ("player", "out", YES_NO, "", "Whether the player is out of the game."),
    ("player", "name", TEXT, "Names are chosen with `--players`.", "The player's name."),
    ("player", "seat", NUMBER, _BY_THE_GAME, "The player's place at the table, from 1."),
    (
        "space",
        "row",
        FACE,
        "A space stays where it is.",
        "Its letter, which counts as 1 for A, 2 for B, and so on.",
    ),
    ("space", "column", NUMBER, "A space stays where it is.", "Its number, from 1."),
    (
        "die",
        "faces",
        list_of(FACE),
        "Declare the die again to change it.",
        "All its faces, in order.",
    ),
]

STATE = {
    (owner, name): Field(name, kind, owner, fixed=fixed) for owner, name, kind, fixed, _ in _STATE
}
SENTENCES = {(owner, name): sentence for owner, name, _, _, sentence in _STATE}
ROUNDS_LEFT = "rounds_left"  # worked out from the endings, so it is kept nowhere
SENTENCES["table", ROUNDS_LEFT] = (
    "The whole rounds to follow this one before a fixed limit ends the game; 1,000 if none does."
)
SENTENCES["space", "number"] = "Its number on a track."
MINUTES = "minutes"
SENTENCES["table", MINUTES] = "The whole minutes played, as of the end of the last turn."
SENTENCES["player", "team"] = "The player's team, from 1. With no `teams`, each has its own."
SENTENCES["player", "score"] = "The sum of the player's scoring lines."
BOARD = Field("board", list_of(SPACE), "table", fixed="Declare the grid again to change it.")


def state_of(owner: str) -> dict[str, Field]:
    return {name: field for (whose, name), field in STATE.items() if whose == owner}
