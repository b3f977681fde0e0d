"""Sets up the room for `movies host`, says where it is, and serves it until Ctrl-C."""

from __future__ import annotations

import contextlib
import io
import re
import signal
import socket
import sys
import threading
import webbrowser
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
import typer

from moviesdsl.cli import options
from moviesdsl.cli.commands.play import holding, reopened, seats_again, stale_note, turns_to_allow
from moviesdsl.cli.output import complain, is_terminal, show, show_json, tell
from moviesdsl.cli.terminal.run_game import handling
from moviesdsl.common.diagnostics import listing, mistake
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import Rules
from moviesdsl.play.logs.saving import check_may_overwrite, last_unfinished
from moviesdsl.play.session.secrets import result_seen
from moviesdsl.players.outside import OutsideBot
from moviesdsl.players.seats import EXEC, Seat, read_seats
from moviesdsl.web import network, saved_seats
from moviesdsl.web.hosted_game import Manner
from moviesdsl.web.lobby import Lobby
from moviesdsl.web.room import FirstGame, Room
from moviesdsl.web.saved_seats import SavedSeats
from moviesdsl.web.server import serve


class Wanted(NamedTuple):
    players: str | None
    stacked: list[str] | None
    settings: list[str] | None
    log_file: Path | None
    dice: str | None
    max_turns: int
    pace: float
    bot_timeout: float


class Door(NamedTuple):
    has_phones: bool
    port: int | None
    address: str | None
    opens_browser: bool
    as_json: bool
    is_quiet: bool


def begin(rules: str | None, seed: int | None, wanted: Wanted, door: Door) -> None:
    loaded = options.load_rules(rules, wanted.stacked, wanted.settings) if rules else None
    lobby = Lobby(Path(), loaded, _seats(wanted, loaded) if loaded else None)
    if wanted.players and not loaded:
        lobby.seats = read_seats(wanted.players, lobby.rules.ruleset, has_person=True)
    with holding(wanted.log_file) as file:
        if file:
            check_may_overwrite(file.path)
        manner = Manner(wanted.max_turns, wanted.pace, complain)
        room = Room(lobby, SavedSeats(), manner, FirstGame(seed, file), wanted.dice == "ask")
        with _listening(room, door) as listener, contextlib.closing(room):
            _start_programs(room, lobby.seats, wanted)
            _serve(room, listener, door)


def _seats(wanted: Wanted, rules: Rules) -> list[Seat] | None:
    return read_seats(wanted.players, rules.ruleset, True) if wanted.players else None


def carry_on(saved: Path | None, wanted: Wanted, door: Door) -> None:
    path = saved or last_unfinished()
    with holding(wanted.log_file or path) as file:
        rules, log = reopened(path, None, wanted.stacked, wanted.settings)
        if saved is None:
            tell(rules.ruleset.wording("Resuming {file}", file=path))
        if wanted.log_file:
            check_may_overwrite(wanted.log_file)
        has_real_dice = (wanted.dice or log.dice) == "ask"
        log = replace(
            log, seats=seats_again(log, rules, wanted.players), dice="ask" * has_real_dice
        )
        manner = Manner(turns_to_allow(log, wanted.max_turns), wanted.pace, complain)
        lobby, cards = Lobby(Path(), rules, log.seats), saved_seats.read(path, log.seed)
        room = Room(lobby, cards, manner, FirstGame(), has_real_dice)
        if cards.has_phones and not door.has_phones:
            tell("note: Phones played this game. Add --phones to let them back in.")
        with _listening(room, door) as listener, contextlib.closing(room):
            _start_programs(room, log.seats if log.stopped else [], wanted)
            if notice := stale_note(path, rules.ruleset.wording, "host", "--resume"):
                room.notice = notice
                tell(notice)
            target = file if log.stopped or wanted.log_file else None
            room.carry_on(rules, log, target, path if log.stopped else None)
            _serve(room, listener, door)


def _start_programs(room: Room, seats: list[Seat], wanted: Wanted) -> None:
    for name, kind in seats:
        if kind.startswith(EXEC):
            room.manner.programs[name] = OutsideBot(
                name, kind.removeprefix(EXEC), wanted.bot_timeout
            )


def _hosts_for_phones(door: Door) -> list[str]:
    """This machine's addresses, with the one to try first."""
    found = network.local_addresses() if door.has_phones else []
    if door.address:
        if not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", given := door.address.lower()):
            cure = f"Give it alone, with no port, as in `{(found or ['192.168.1.20'])[0]}`."
            raise typer.BadParameter(f"That is not an address. {cure}", param_hint="--address")
        if given not in found and given.replace(".", "").isdigit():
            has = f" It has {listing(found)}." if found else ""
            tell(f"note: {given} is not an address of this machine, unless it is passed on.{has}")
        return list(dict.fromkeys([given, *found]))
    if door.has_phones and not found:
        cure = "Join the Wi-Fi that the phones are on, or leave out --phones."
        raise mistake(None, "This machine is not on any network.", cure)
    return found


def _listening(room: Room, door: Door) -> socket.socket:
    hosts, cards = _hosts_for_phones(door), room.cards
    listener = network.listen(door.has_phones, door.port, cards.port or network.USUAL_PORT)
    port = listener.getsockname()[1]
    room.addresses = [f"http://{host}:{port}/" for host in hosts]
    if not door.address:
        room.addresses.sort(key=lambda each: each != cards.address)
    has_moved = cards.address not in ("", room.address) and door.has_phones
    if cards.port not in (0, port) or has_moved:
        # A browser keeps its token for one address, so no one could come back to these seats.
        was = cards.address or f"port {cards.port}"
        tell(f"note: This game was at {was}, so everyone has to take their seat again.")
        cards.devices.holders.clear()
    cards.port, cards.has_phones = port, door.has_phones
    cards.address = room.address or cards.address
    return listener


def _serve(room: Room, listener: socket.socket, door: Door) -> None:
    own = f"http://{network.LOOPBACK}:{room.cards.port}/#host={room.devices.new_host()}"
    room.keep()
    names = ["localhost", network.LOOPBACK]
    if door.has_phones:
        machine = socket.gethostname().lower()
        names += [
            *(str(urlsplit(it).hostname) for it in room.addresses),
            machine,
            f"{machine}.local",
        ]
    _announce(room, own, door)
    if door.opens_browser:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    with (
        contextlib.suppress(KeyboardInterrupt),
        handling(["SIGTERM", "SIGHUP"], signal.default_int_handler),
    ):
        serve(room, listener, names)
    last = room.last_sitting
    if last and door.as_json:
        game = last.session.game
        show_json(game.result().as_json() if last.is_over else result_seen(game, None))
    if room.saved_at and room.is_unfinished:
        tell(room.rules.ruleset.wording("The game is saved. To carry on:"))
        again = ["--phones"] * door.has_phones
        tell(f"  {command('movies', 'host', '--resume', room.saved_at, *again)}")
        if any(each.answer is not None for each in room.cards.ahead):
            hidden = saved_seats.path_for(room.saved_at).name
            tell(f"note: Sealed answers are waiting in {hidden}, beside it. Move the two together.")
    raise typer.Exit(1 if last and (last.fault or last.autosave.has_failed) else 0)


def _show_code(address: str) -> None:
    """Its light squares are drawn as blocks, so it brings its own colours."""
    segno.make_qr(address).terminal(drawn := io.StringIO(), compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        show(line, "white on black")


def _announce(room: Room, own: str, door: Door) -> None:
    say = tell if door.as_json else show
    say(own if door.is_quiet else f"The table is at {own}")
    if room.address:
        say(room.address if door.is_quiet else f"Phones on this network join at {room.address}")
    if not door.is_quiet:
        if room.address and is_terminal(sys.stdout) and not door.as_json:
            _show_code(room.address)
        if others := room.addresses[1:]:
            say(f"If they cannot reach that, try {listing(others, 'or')}")
        say(
            "Ctrl-C saves the game and stops."
            + " Add --phones to let phones join." * (not room.address)
        )
    sys.stdout.flush()
