"""`movies host`."""

from __future__ import annotations

import contextlib
import io
import signal
import socket
import sys
import threading
import webbrowser
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import segno
import typer

from moviesdsl.cli import options
from moviesdsl.cli.game_options import GameOptions, reopen
from moviesdsl.cli.output import complain, is_terminal, show, show_json, tell
from moviesdsl.cli.terminal.run_game import handling
from moviesdsl.common.diagnostics import listing
from moviesdsl.common.options import BadOption, Option, Seed, whole_number
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import gather
from moviesdsl.play.logs.log_file import holding
from moviesdsl.play.logs.saving import check_may_overwrite, last_unfinished
from moviesdsl.play.resuming import reseated, stale_note, turns_to_allow
from moviesdsl.play.session.secrets import result_seen
from moviesdsl.players.seats import read_seats
from moviesdsl.web import network, saved_seats
from moviesdsl.web.hosted_game import PlayOptions
from moviesdsl.web.lobby import Lobby
from moviesdsl.web.room import FirstGame, Room
from moviesdsl.web.server import serve


@dataclass
class ServerOptions:
    phones: Annotated[bool, Option("Let phones on this network join.")] = False
    port: Annotated[
        int | None,
        Option(
            "Listen on this port. If left out, 8765 if it is free.", "N", whole_number(0, 65_535)
        ),
    ] = None
    address: Annotated[
        str | None, Option("Send phones to this address. It implies --phones.", "IP")
    ] = None
    no_open: Annotated[bool, Option("Do not open the browser.")] = False
    json: Annotated[bool, Option("Print the last game's result as JSON on stopping.")] = False
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only the address.")] = False


def run(
    *,
    rules: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULES]",
            help="Leave it out to choose in the browser. With --resume, a log.",
            autocompletion=options.complete_rules,
        ),
    ] = None,
    resume: Annotated[bool, Option("Carry on a game; by default the last unfinished one.")] = False,
    seed: Seed = None,
    game: GameOptions,
    server: ServerOptions,
) -> int:
    """Put a game on a shared screen, with each player on a phone.

    Example: movies host official --players Ann,Bo,expert --phones
    """
    if resume and seed is not None:
        raise BadOption("A saved game keeps its own seed.", "--seed")
    if not (rules or resume) and (game.stacked or game.settings):
        message = "Name the rules that --with and --set change, or choose them all in the browser."
        raise BadOption(message, "RULES")
    server.phones |= bool(server.address)
    return _carry_on(rules, game, server) if resume else _begin(rules, seed, game, server)


def _begin(rules: str | None, seed: int | None, game: GameOptions, server: ServerOptions) -> int:
    loaded = options.load_rules(rules, game.stacked, game.settings) if rules else None
    seats = read_seats(game.players, loaded.ruleset, True) if loaded and game.players else None
    names = [(name, None) for name in filter(None, [rules, *(game.stacked or [])])]
    lobby = Lobby(Path(), loaded, seats, partial(gather, names, Path()))
    if game.players and not loaded:
        lobby.seats = read_seats(game.players, lobby.rules.ruleset, has_person=True)
    with holding(game.log) as file:
        if file:
            check_may_overwrite(file.path)
        play = PlayOptions(game.max_turns, game.pace, complain)
        room = Room(
            lobby, saved_seats.SavedSeats(), play, FirstGame(seed, file), game.dice == "ask"
        )
        with _listening(room, server) as listener, contextlib.closing(room):
            play.programs.start(lobby.seats, game.bot_timeout)
            return _serve(room, listener, server)


def _carry_on(saved: str | None, game: GameOptions, server: ServerOptions) -> int:
    path = Path(saved) if saved else last_unfinished()
    with holding(game.log or path) as file:
        rules, log = reopen(path, game)
        if not saved:
            tell(rules.ruleset.wording("Resuming {file}", file=path))
        if game.log:
            check_may_overwrite(game.log)
        log = reseated(log, rules, game.players, game.dice)
        play = PlayOptions(turns_to_allow(log, game.max_turns), game.pace, complain)
        lobby, kept = Lobby(Path(), rules, log.seats), saved_seats.read(path, log.seed)
        room = Room(lobby, kept, play, FirstGame(), bool(log.dice))
        if kept.has_phones and not server.phones:
            tell("note: Phones played this game. Add --phones to let them back in.")
        with _listening(room, server) as listener, contextlib.closing(room):
            play.programs.start(log.seats if log.stopped else [], game.bot_timeout)
            if notice := stale_note(path, rules.ruleset.wording, "host", "--resume"):
                room.notice = notice
                tell(notice)
            target = file if log.stopped or game.log else None
            room.carry_on(rules, log, target, path if log.stopped else None)
            return _serve(room, listener, server)


def _listening(room: Room, server: ServerOptions) -> socket.socket:
    hosts = network.hosts_for_phones(server.address, tell) if server.phones else []
    listener = network.listen(server.phones, server.port, room.cards.port or network.USUAL_PORT)
    if was := room.open_at(hosts, listener.getsockname()[1], keeps_order=bool(server.address)):
        tell(f"note: This game was at {was}, so everyone has to take their seat again.")
    return listener


def _serve(room: Room, listener: socket.socket, server: ServerOptions) -> int:
    own = f"http://{network.LOOPBACK}:{room.cards.port}/#host={room.devices.new_host()}"
    room.keep()
    _announce(room, own, server)
    if not server.no_open:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    with (
        contextlib.suppress(KeyboardInterrupt),
        handling(["SIGTERM", "SIGHUP"], signal.default_int_handler),
    ):
        serve(room, listener, network.own_names(room.addresses))
    if not (last := room.last_sitting):
        return 0
    if server.json:
        game = last.session.game
        show_json(game.result() if last.is_over else result_seen(game, None))
    if (saved_at := last.autosave.saved_at) and not last.is_over:
        tell(room.rules.ruleset.wording("The game is saved. To carry on:"))
        again = ["--phones"] if server.phones else []
        tell(f"  {command('movies', 'host', '--resume', saved_at, *again)}")
        if any(each.answer is not None for each in room.cards.ahead):
            hidden = saved_seats.path_for(saved_at).name
            tell(f"note: Sealed answers are waiting in {hidden}, beside it. Move the two together.")
    return 1 if last.fault or last.autosave.has_failed else 0


def _show_code(address: str) -> None:
    """Draws a QR code. Its light squares are blocks, so it brings its own colours."""
    segno.make_qr(address).terminal(drawn := io.StringIO(), compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        show(line, "white on black")


def _announce(room: Room, own: str, server: ServerOptions) -> None:
    say = tell if server.json else show
    say(own if server.quiet else f"The table is at {own}")
    if room.address:
        say(room.address if server.quiet else f"Phones on this network join at {room.address}")
    if not server.quiet:
        if room.address and is_terminal(sys.stdout) and not server.json:
            _show_code(room.address)
        if others := room.addresses[1:]:
            say(f"If they cannot reach that, try {listing(others, 'or')}")
        hint = "" if room.address else " Add --phones to let phones join."
        say(f"Ctrl-C saves the game and stops.{hint}")
    sys.stdout.flush()
