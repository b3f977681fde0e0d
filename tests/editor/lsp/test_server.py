import subprocess
import sys

from helpers import ROOT
from lsp_client import Client

GAME = 'game "Small"\nplayers 2\nsettings:\n    goal = 5\nphase play:\n    stop\n'
MINE = 'variant "Mine"\nextends "base.rules"\nends "🎬" when round > goal\n'


def test_a_session_with_bad_input_in_it(tmp_path):
    base, uri = tmp_path / "base.rules", (tmp_path / "mïne 1.rules").as_uri()
    base.write_text(GAME)
    with Client() as client:
        client.open(uri, MINE)
        assert client.diagnostics(uri) == []

        base.write_text(GAME.replace("goal", "goals"))
        (found,) = client.diagnostics(uri)
        assert found["message"] == "I do not know what `goal` is here.\nDid you mean `goals`?"
        assert found["range"]["start"] == {"line": 2, "character": 23}

        client.send(b"{not json")
        assert "error" in client.ask("no/suchThing")
        assert client.at("hover", "file:///never/opened.rules", 0, 0)["result"] is None
        assert client.at("hover", uri, 999, 999)["result"] is None
        refusal = client.at("rename", uri, 2, 16, newName="lap")["error"]["message"]
        assert refusal == "`round` is a name that the language gives, so it has to stay."
        client.change(uri, "\0\ud83c", 1)
        assert client.diagnostics(uri, 1)

        client.open("untitled:Untitled-1", GAME + "ends when round > g")
        offers = client.at("completion", "untitled:Untitled-1", 6, 19)["result"]
        (goal,) = [offer for offer in offers if offer["label"] == "goal"]
        told = client.ask("completionItem/resolve", **goal)["result"]["documentation"]
        assert told["kind"] == "plaintext" and told["value"].startswith("goal = 5\n")
        listed = client.ask(
            "textDocument/documentSymbol", textDocument={"uri": "untitled:Untitled-1"}
        )
        assert [symbol["name"] for symbol in listed["result"]][:3] == ["Small", "goal", "play"]

        client.tell("textDocument/didClose", textDocument={"uri": uri})
        assert client.diagnostics(uri, None) == []
        client.ask("shutdown")
        client.tell("exit")
        assert client.process.wait(30) == 0
    assert list(tmp_path.iterdir()) == [base]


def test_other_commands_do_not_load_the_server():
    code = "import sys, moviesdsl.cli.main; sys.exit('lsprotocol' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
