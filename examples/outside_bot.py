"""A bot for any game, to copy and improve. docs/guides/scripting.md says what it is sent.

movies play official --players "exec:python3 examples/outside_bot.py,bot"
"""

import json
import sys


def choose(request):
    if request["optional"]:
        return "pass"
    if "yes" in (request["options"] or []):
        return "yes"
    return request["example"]


for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "question":
        print(json.dumps({"answer": choose(request)}), flush=True)
