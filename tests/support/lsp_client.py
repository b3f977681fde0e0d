"""Starts `movies lsp`, and speaks to it over its pipes."""

import json
import queue
import subprocess
import sys
import threading

from helpers import ROOT


class Client:
    def __init__(self, capabilities=None):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "moviesdsl", "lsp"],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.heard, self.unread, self.count = queue.Queue(), [], 0
        threading.Thread(target=self._listen, daemon=True).start()
        self.started = self.ask("initialize", processId=None, capabilities=capabilities or {})
        self.tell("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()

    def _listen(self):
        while header := self.process.stdout.readline():
            assert header.startswith(b"Content-Length: "), header
            while self.process.stdout.readline().strip():
                pass
            self.heard.put(json.loads(self.process.stdout.read(int(header.split()[1]))))

    def send(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method, **params):
        """The whole reply, with its `result` or its `error`."""
        self.count += 1
        request = {"jsonrpc": "2.0", "id": self.count, "method": method, "params": params or None}
        self.send(json.dumps(request).encode())
        return self.wait_for(lambda message: message.get("id") == self.count)

    def wait_for(self, is_wanted):
        while not (found := next(filter(is_wanted, self.unread), None)):
            self.unread.append(self.heard.get(timeout=60))
        self.unread.remove(found)
        return found

    def open(self, uri, text):
        document = {"uri": uri, "languageId": "movies", "version": 0, "text": text}
        self.tell("textDocument/didOpen", textDocument=document)

    def change(self, uri, text, version):
        document = {"uri": uri, "version": version}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def diagnostics(self, uri, version=0):
        def is_wanted(message):
            params = message.get("params", {})
            return "diagnostics" in params and (params["uri"], params.get("version")) == (
                uri,
                version,
            )

        return self.wait_for(is_wanted)["params"]["diagnostics"]

    def at(self, method, uri, line, character, **params):
        position = {"line": line, "character": character}
        return self.ask(
            f"textDocument/{method}", textDocument={"uri": uri}, position=position, **params
        )
