"""A `movies host` on this machine's loopback, and a device that talks to it with no browser."""

import http.client
import json
import re
import subprocess
import sys

# For a test that taps faster than any person could.
UNHURRIED = """from moviesdsl.common import limits; limits.REQUESTS_A_SECOND = 10**6
import runpy; runpy.run_module("moviesdsl", run_name="__main__")"""


class Hosted:
    def __init__(self, folder, *arguments, limits_taps=True):
        self.folder = folder
        self.program = ("-m", "moviesdsl") if limits_taps else ("-c", UNHURRIED)
        self.start("--port", "0", *arguments)

    def start(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, *self.program, "host", "--no-open", "--pace", "0", *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        found = re.search(r"(http://127.0.0.1:(\d+)/)#host=(\S+)", self.process.stdout.readline())
        assert found, self.process.communicate()[1]
        self.host_address, self.address = found[0], found[1]
        self.port, self.host_token = int(found[2]), found[3]

    def crash_and_resume(self, *arguments):
        self.process.kill()
        self.process.communicate()
        self.start("--resume", *arguments)

    def stop(self):
        """Gives what it wrote to standard error."""
        self.process.terminate()
        said = self.process.communicate(timeout=30)[1]
        assert "Traceback" not in said, said
        return said

    def host(self):
        return Device(self, self.host_token)

    def phone(self, place=None):
        device = Device(self, "")
        if place is not None:
            device.token = device.do("take", place=place)["token"]
        return device


class Device:
    def __init__(self, hosted, token):
        self.hosted, self.token = hosted, token

    def request(self, method, path, body=None, **changed):
        """Gives the status, the headers and the text. A header of None is left out."""
        headers = {
            "Origin": self.hosted.address.rstrip("/"),
            "Authorization": f"Bearer {self.token}",
        }
        headers = {name: value for name, value in (headers | changed).items() if value is not None}
        connection = http.client.HTTPConnection("127.0.0.1", self.hosted.port, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()
        finally:
            connection.close()

    def attempt(self, action, **body):
        status, _, text = self.request("POST", f"/api/{action}", json.dumps(body))
        return status, json.loads(text)

    def do(self, action, **body):
        status, reply = self.attempt(action, **body)
        assert status == 200, reply
        return reply

    def screen(self, until=lambda screen: True):
        reply = {}
        while not (reply and until(reply["screen"])):
            reply = self.do("screen", known=reply.get("digest"))
            assert reply, "Nothing more happened."
        return reply["screen"]

    def asked(self):
        """Waits for this device's first seat to be asked something."""
        table = self.screen(lambda it: it["table"] and it["table"]["own"][0]["question"])["table"]
        return table["own"][0]

    def answer(self, **draft):
        own = self.asked()
        self.do("answer", seat=own["seat"], ticket=own["ticket"], draft=draft, passes=not draft)
