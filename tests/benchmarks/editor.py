"""How soon the language server answers, as a hook is typed into a variant of `official`.

    python tests/benchmarks/editor.py

Each time runs from sending a keystroke to reading the answer, over the server's real pipes.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from lsp_client import Client

from moviesdsl.common.shipped import shipped

TYPED = """
before land when space.owner == player:
    let fee = max(rent(player, space) / 10, $1,000)
    say "{player} pays {fee} for upkeep."
    pay_bank(player, fee)

strategy careful:
    want_card: no when player.cash < card_price
"""


def measure(client, uri, start, name, answer):
    server, waits = psutil.Process(client.process.pid), []
    before = sum(server.cpu_times()[:2])
    for version in range(1, len(TYPED) + 1):
        text, began = start + TYPED[:version], time.perf_counter()
        client.change(uri, text, version)
        if answer:
            client.at(answer, uri, text.count("\n"), len(text.rpartition("\n")[2]))
            waits.append(time.perf_counter() - began)
        client.diagnostics(uri, version)
        if not answer:
            waits.append(time.perf_counter() - began)
    cpu = (sum(server.cpu_times()[:2]) - before) / len(waits)
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(
        f"{name:<11} median {median * 1000:3.0f} ms, 95% within {slow * 1000:3.0f} ms, "
        f"slowest {max(waits) * 1000:3.0f} ms; server CPU {cpu * 1000:.0f} ms a keystroke, "
        "messages included"
    )


with tempfile.TemporaryDirectory() as folder:
    launched = time.perf_counter()
    with Client() as client:
        uri, start = Path(folder, "mine.rules").as_uri(), shipped()["loans"].read_text("utf-8")
        client.open(uri, start)
        client.diagnostics(uri)
        print(f"From launch to the first messages: {time.perf_counter() - launched:.1f} s")
        measure(client, uri, start, "messages", None)
        measure(client, uri, start, "completion", "completion")
        measure(client, uri, start, "hover", "hover")
