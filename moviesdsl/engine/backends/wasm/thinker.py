"""Steps a game as machine code, with a value network in its memory."""

from __future__ import annotations

from struct import pack
from threading import Event
from weakref import WeakKeyDictionary

import numpy as np

from moviesdsl.common import limits
from moviesdsl.engine.backends.wasm import network
from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.instance import Instance
from moviesdsl.engine.backends.wasm.stepper import NativeStepper
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.network import Part, Room
from moviesdsl.engine.core.stepping import WHOLE_REWARD, WITH_DICE_UNSHOWN, Entry
from moviesdsl.engine.machine.positions import Call, Position
from moviesdsl.engine.machine.thinking import Mind, Played, Weights


class NativeThinker(NativeStepper):
    def __init__(
        self, module: Module, seats: list[str], entries: dict[Entry, Function], names: list[str]
    ) -> None:
        """Raises DoesNotFit."""
        super().__init__(module, seats, entries, network.code())
        self.names, self._width = names, Part.VALUES + len(seats)
        self._loaded = WeakKeyDictionary[Instance, bytes]()
        self._start, _ = self.run(self.new(), (Entry.START, limits.NUMBER, WITH_DICE_UNSHOWN))

    def packed(self, weights: Weights) -> bytes:
        return network.packed(weights, len(self.names))

    def _load(self, instance: Instance, mind: Mind) -> None:
        if self._loaded.get(instance) is not mind.network:
            instance.write(network.START, mind.network)
            self._loaded[instance] = mind.network
        told = pack(
            "<3q", mind.strategy, *(round(it * WHOLE_REWARD) for it in (mind.explores, mind.keeps))
        )
        instance.write(MEMORY + SLOT * Room.STRATEGY, told)

    def think(self, mind: Mind, position: Position, call: Call) -> list[int]:
        state = position.replayed(self)
        with self._borrowed() as instance:
            self._load(instance, mind)
            return self._run(instance, state, call, None)[1]

    def self_play(self, mind: Mind, arguments: tuple[int, ...], stop: Event) -> Played:
        with self._borrowed() as instance:
            self._load(instance, mind)
            *told, used, seen = self._run(
                instance, self._start, (Entry.SELF_PLAY, *arguments), stop
            )[1]
            rows, sights = (
                np.frombuffer(instance.read(MEMORY + SLOT * start, SLOT * length), np.int64)
                for start, length in ((Room.DECISIONS, used), (Room.SIGHTS, seen))
            )
        begun, played_out, ended, spent = told
        return Played(begun, played_out, ended, spent, rows.reshape(-1, self._width), sights)
