"""Carries requests to the room, and each device's screen back to it whenever that changes."""

from __future__ import annotations

import asyncio
import contextlib
import json
import mimetypes
import socket
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import uvicorn
from starlette import requests
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from uvicorn.protocols.http.h11_impl import H11Protocol

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.web import host_actions, long_jobs, network, screens, seat_actions
from moviesdsl.web.guard import Guard, RateLimiter
from moviesdsl.web.job_process import RunningJob
from moviesdsl.web.requests import Json, Refused, Request, stale
from moviesdsl.web.room import Room

T = TypeVar("T")
_LONGEST_WAIT = 20  # seconds; a phone that has slept then finds that its connection is dead
_KEEP_ALIVE = 120  # seconds; Safari loses a tap that it sends on a connection that we have closed
_GLANCE = 0.01  # seconds between looks at work that is done away from the table
_BETWEEN_SAVES = 5  # seconds, while saving fails
_HEAD_START = 0.02  # seconds, that the other screens have over the one that was tapped
_BETWEEN_LOOKS = 1  # seconds, at the lobby's folder
# These play the game again, or play it out, so they are done on a copy while play goes on.
_SLOW_QUERIES = ("why", "hint", "log")
_DEAR = dict.fromkeys(
    (*_SLOW_QUERIES, "undo", "story", "rules", "compare", "chart", "carry-on"), 25
)


class Server:
    def __init__(self, room: Room) -> None:
        self.room, self.is_closing = room, False
        self._table = ThreadPoolExecutor(1)
        self._turns: dict[str, asyncio.Lock] = {}  # by device; onlookers share one
        self._changed = asyncio.Event()
        self._allowances = RateLimiter()
        self._mover: str | None = None  # the token of the device that acted last
        self._job: RunningJob | None = None
        self._subject: object = None  # what that is about
        self.listen_at: Callable[[socket.socket], Awaitable[None]] | None = None  # once it serves

    def app(self, names: list[str], port: int) -> Guard:
        mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text
        files = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
        routes = [Route("/api/{action}", self._serve, methods=["POST"]), Mount("/", files)]
        self._guard = Guard(Starlette(routes=routes, lifespan=self._running), names, port)
        return self._guard

    @contextlib.asynccontextmanager
    async def _running(self, _: Starlette) -> AsyncIterator[None]:
        chores = self._keep_pace(), self._keep_saving(), self._keep_watch()
        tasks = [asyncio.create_task(each) for each in chores]
        yield
        for task in tasks:
            task.cancel()

    def hang_up(self) -> None:
        self.is_closing = True
        self._end_job()
        self._changed.set()

    def close(self) -> None:
        self._end_job()
        self._table.shutdown()
        self.room.close()

    # ---- The room's own thread

    async def _at_table(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._table.submit(work))

    async def _change(self, work: Callable[[], T]) -> T:
        def work_and_save() -> T:
            try:
                done = work()
                if (sitting := self.room.sitting) and sitting.is_a_person_next:
                    self.room.go_on_if_due()  # with no pause to show, one screen does for both
                return done
            finally:
                self.room.keep()

        try:
            return await self._at_table(work_and_save)
        finally:
            self._wake_screens()

    def _wake_screens(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def _keep_pace(self) -> None:
        while not self.is_closing:
            changed, due = self._changed, self.room.due
            wait = None if due is None else max(0, due - time.monotonic())
            try:
                await asyncio.wait_for(changed.wait(), wait)
            except TimeoutError:
                await self._change(self.room.go_on_if_due)

    async def _keep_saving(self) -> None:
        while not self.is_closing:
            await asyncio.sleep(_BETWEEN_SAVES)
            if self.room.is_unsaved:
                await self._change(self.room.save_again)

    async def _keep_watch(self) -> None:
        while not self.is_closing:
            if await self._at_table(self.room.look_for_changes):
                self._wake_screens()
            await asyncio.sleep(_BETWEEN_LOOKS)

    async def _let_phones_in(self) -> None:
        room, port = self.room, self.room.cards.port
        if room.addresses or not self.listen_at:
            raise stale()
        if not (listeners := network.listen_for_phones(port)):
            raise Refused(
                "This computer is not on any network. Join the Wi-Fi that the phones are on."
            )
        for listener in listeners.values():
            await self.listen_at(listener)
        await self._change(partial(room.open_at, [*listeners], port, keeps_order=True))
        self._guard.answer_to(network.own_names(room.addresses), port)

    # ---- Requests

    async def _serve(self, incoming: requests.Request) -> Response:
        action = incoming.path_params["action"]
        token = incoming.headers.get("authorization", "").removeprefix("Bearer ")
        try:
            device = self.room.devices.known_as(token)
            sender = device or (incoming.client.host if incoming.client else "")
            self._allowances.spend(sender, _DEAR.get(action, 1))
            return _reply(await self._do(action, token, await _body_of(incoming)) or {})
        except Refused as refusal:
            if self.room.sitting and self.room.sitting.fault:  # it may have failed just now
                self._wake_screens()
            return _reply({"error": str(refusal)}, refusal.status)
        except (Illegal, Mistake) as illegal:
            return _reply({"error": str(illegal)}, 422)

    async def _do(self, action: str, token: str, body: Json) -> Json | None:
        def bound(work: Callable[[Room, Request], T]) -> Callable[[], T]:
            room = self.room
            return lambda: room.attempt(work, Request(room.devices.known_as(token), body))

        if action == "screen":
            return await self._next_screen(bound(_screen_and_digest), body.get("known"), token)
        if action in _SLOW_QUERIES:
            room = await self._at_table(self.room.frozen)
            request = Request(room.devices.known_as(token), body)
            query = partial(room.attempt, seat_actions.QUERIES[action], request)
            return await self._beside_table(request.device, query)
        if action in seat_actions.QUERIES:
            return await self._at_table(bound(seat_actions.QUERIES[action]))
        if action in seat_actions.CHANGES:
            self._mover = token
            return await self._change(bound(seat_actions.CHANGES[action]))
        if action == "chart":
            return await self._long(*await self._at_table(bound(_chart)))
        if action not in ("compare", "phones") and action not in host_actions.CHANGES:
            raise Refused("There is no such action.", 404)
        if self.room.devices.known_as(token) not in self.room.devices.hosts:
            raise Refused("Only the host's page can do that.", 403)
        if action == "compare":
            return await self._long(object(), await self._at_table(bound(host_actions.compare)))
        if action == "phones":
            await self._let_phones_in()
        else:
            await self._change(bound(host_actions.CHANGES[action]))
        return None

    async def _next_screen(
        self, draw: Callable[[], tuple[Json, str]], known: object, token: str
    ) -> Json:
        """Gives the screen as soon as it differs from the device's own. Other changes go unfelt."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while not self.is_closing:
                    changed = self._changed
                    screen, digest = await self._at_table(draw)
                    if digest != known:
                        return {"screen": screen, "digest": digest}
                    await changed.wait()
                    if token == self._mover:  # its screen is the slowest, with all its previews
                        await asyncio.sleep(_HEAD_START)
        return {}

    async def _beside_table(self, sender: str, work: Callable[[], T]) -> T:
        """Works in a thread that not even stopping waits for. Each sender has one at a time."""
        async with self._turns.setdefault(sender, asyncio.Lock()):
            outcome = Future[T]()

            def run() -> None:
                try:
                    outcome.set_result(work())
                except Exception as problem:
                    outcome.set_exception(problem)

            threading.Thread(target=run, daemon=True).start()
            while not outcome.done():
                if self.is_closing:
                    raise stale()
                await asyncio.sleep(_GLANCE)
            return outcome.result()

    async def _long(self, subject: object, job: long_jobs.Job) -> Json:
        """Waits for a job. Only the latest runs, and all who ask about one subject share it."""
        if self._job is None or self._subject is not subject:
            self._end_job()
            self._subject, self._job = subject, RunningJob(job)
        running = self._job
        while (outcome := running.outcome()) is None:
            await asyncio.sleep(_GLANCE)
        return outcome

    def _end_job(self) -> None:
        if self._job:
            self._job.stop()


def _screen_and_digest(room: Room, request: Request) -> tuple[Json, str]:
    screen = screens.screen(room, request)
    return screen, sha256(json.dumps(screen).encode()).hexdigest()[:20]


def _chart(room: Room, _: Request) -> tuple[object, long_jobs.Job]:
    if not (room.sitting and room.sitting.is_over):
        raise stale()
    return room.sitting, long_jobs.chart(room.sitting.close())


async def _body_of(incoming: requests.Request) -> Json:
    try:
        async with asyncio.timeout(_LONGEST_WAIT):
            body = json.loads(await incoming.body())
    except (ValueError, RecursionError, TimeoutError, requests.ClientDisconnect):
        body = None
    if type(body) is not dict:
        raise Refused("A request must be a JSON object.")
    return body


def _reply(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.CONNECTIONS:  # uvicorn's own limit leaves them open
            transport.abort()


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, server: Server) -> None:
        super().__init__(config)
        self._server, server.listen_at = server, self._listen_at

    async def _listen_at(self, listener: socket.socket) -> None:
        connect = partial(_Connection, self.config, self.server_state, self.lifespan.state)
        self.servers.append(await asyncio.get_running_loop().create_server(connect, sock=listener))

    async def shutdown(self, *arguments: Any, **options: Any) -> None:
        self._server.hang_up()  # or it would wait for every screen that is waiting for news
        await super().shutdown(*arguments, **options)


def serve(room: Room, listener: socket.socket, names: list[str]) -> None:
    """Serves until it is interrupted. However that happens, the game is saved."""
    server = Server(room)
    config = uvicorn.Config(
        server.app(names, listener.getsockname()[1]),
        log_level="error",
        ws="none",
        proxy_headers=False,
        server_header=False,
        http=_Connection,
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_graceful_shutdown=2,
    )
    try:
        # On Windows, the usual loop stops listening for good when one connection is aborted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_Uvicorn(config, server).serve([listener]))
    finally:
        server.close()
