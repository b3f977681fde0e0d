"""A stock Firefox, by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 120  # seconds
ENTER = "\ue007"


@contextmanager
def launched(path, profile):
    command = [path, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"], stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", it) for it in process.stderr)))
            with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def page(self, address, width, height):
        """Each is a browser of its own, with its own storage."""
        user = self.send("browser.createUserContext")
        context = self.send("browsingContext.create", type="window", **user)["context"]
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=context, viewport=size)
        self.send("browsingContext.navigate", context=context, url=address, wait="complete")
        return Page(self, context)


class Page:
    def __init__(self, browser, context):
        self.browser, self.context = browser, context

    def evaluate(self, expression):
        target = {"context": self.context}
        reply = self.browser.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, self.evaluate("document.body.innerText")
            time.sleep(0.05)
        return value

    def text(self, selector):
        return self.wait_for(f"document.querySelector({json.dumps(selector)})?.innerText")

    def type(self, selector, keys):
        self.browser.send("browsingContext.activate", context=self.context)
        self.wait_for(
            f"(it => (it?.focus(), !!it))(document.querySelector({json.dumps(selector)}))"
        )
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keys", "actions": strokes}]
        self.browser.send("input.performActions", context=self.context, actions=actions)

    def press(self, key):
        self.type(f"button[data-key={json.dumps(key)}]", ENTER)

    def reload(self):
        self.browser.send("browsingContext.reload", context=self.context, wait="complete")
