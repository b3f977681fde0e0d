"""A room with no server, in which each person has a device of the same name."""

from helpers import ROOT

from moviesdsl.play.logs.log_file import LogFile
from moviesdsl.players.seats import read_seats
from moviesdsl.web import host_actions, screens, seat_actions
from moviesdsl.web.hosted_game import PlayOptions
from moviesdsl.web.lobby import Lobby
from moviesdsl.web.requests import Request
from moviesdsl.web.room import FirstGame, Room
from moviesdsl.web.saved_seats import SavedSeats

ACTIONS = host_actions.CHANGES | seat_actions.CHANGES | seat_actions.QUERIES


class Evening:
    def __init__(self, rules, players, seed=5, real_dice=False, log=None, so_far=None):
        self.warnings = []
        lobby = Lobby(ROOT, rules, read_seats(players, rules.ruleset))
        options, first = (
            PlayOptions(1000, 0, self.warnings.append),
            FirstGame(seed, log and LogFile(log)),
        )
        self.room = Room(lobby, SavedSeats(), options, first, real_dice)
        self.room.devices.hosts.append("host")
        for place, seat in enumerate(lobby.seats):
            if seat.kind == "human":
                self.do(seat.name, "take", place=place)
        if so_far:
            self.room.carry_on(rules, so_far, None)
        else:
            self.do("host", "start", games=0)

    def do(self, device, action, runs_on=True, **body):
        if sitting := self.room.sitting:
            body = {
                "seat": device,
                "ticket": sitting.ticket(device),
                "speeches": sitting.speeches[device],
            } | body
        reply = self.room.attempt(ACTIONS[action], Request(device, body))
        while runs_on and self.room.due is not None:
            self.room.go_on_if_due()
        self.room.keep()
        return reply

    def table(self, device):
        return self.room.attempt(screens.screen, Request(device, {}))["table"]

    def question(self, seat):
        return self.table(seat)["own"][0]["question"]

    def actions(self, seat):
        return {it["name"]: it for it in self.table(seat)["own"][0]["maySay"]}

    def story(self, device):
        return [line["text"] for line in self.do(device, "story")["lines"]]
