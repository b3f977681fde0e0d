"""The `.vsix`, and the code in it, run under node against the real server."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from helpers import ROOT
from node_tools import run_node

DRIVER = Path(__file__).with_name("drive.js")
TEXT = """variant "Café 🎬"
extends "official"

costs:
    new fee = $1

after land:
    pay_bank(player,  fee + card_price)
"""


@pytest.fixture
def unpacked(cli, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert "code --install-extension movies-rules.vsix" in cli("editor vscode").out
    with ZipFile("movies-rules.vsix") as archive:
        archive.extractall("unpacked")
    return Path("unpacked").resolve()


def drive(unpacked, text, *steps):
    uri = Path("mine.rules").resolve().as_uri()
    given = {"script": str(unpacked / "extension/extension.js"), "uri": uri, "text": text}
    return uri, run_node(DRIVER, {**given, "steps": steps})


def at(line, character):
    return {"line": line, "character": character}


def test_the_manifests_agree_with_each_other_and_with_the_files(unpacked):
    manifest = ElementTree.parse(unpacked / "extension.vsixmanifest")
    package = json.loads((unpacked / manifest.find(".//{*}Asset").get("Path")).read_text())
    identity = manifest.find(".//{*}Identity")
    assert [identity.get(key) for key in ("Id", "Publisher", "Version")] == [
        package[key] for key in ("name", "publisher", "version")
    ]
    types = ElementTree.parse(unpacked / "[Content_Types].xml").getroot()
    endings = {path.suffix for path in unpacked.rglob("*.*")} - {".xml"}
    assert {each.get("Extension") for each in types} == endings

    def read(name):
        return (unpacked / "extension" / name).read_text(encoding="utf-8")

    (language,), (grammar,) = (package["contributes"][key] for key in ("languages", "grammars"))
    assert json.loads(read(grammar["path"]))["scopeName"] == grammar["scopeName"]
    assert json.loads(read(language["configuration"]))["comments"] == {"lineComment": "#"}
    assert "activate" in read(package["main"])
    assert json.loads(read("server.json"))["command"][0] == sys.executable


@pytest.mark.parametrize(
    ("words", "cure"), [("vim", "movies lsp"), ("vscode --out mine.rules", "end in .vsix")]
)
def test_a_wrong_call_writes_nothing(cli, words, cure):
    assert cure in cli(f"editor {words}", status=2).err
    assert list(Path().iterdir()) == []


def test_every_feature_reaches_the_editor(unpacked):
    Path("moviesdsl.py").write_text("raise SystemExit('The open folder was imported.')")
    uri, run = drive(
        unpacked,
        TEXT.replace("card_price", "card_prise"),
        ["provideCodeActions", {"start": at(7, 30), "end": at(7, 30)}, {}],
        ["type", TEXT],
        ["provideCompletionItems", at(6, 8)],
        ["explain", "land"],
        ["provideHover", at(7, 30)],
        ["provideSignatureHelp", at(7, 22)],
        ["provideDefinition", at(7, 23)],
        ["provideReferences", at(7, 23), {"includeDeclaration": True}],
        ["prepareRename", at(7, 23)],
        ["provideRenameEdits", at(7, 23), "toll"],
        ["provideRenameEdits", at(7, 30), "toll"],
        ["provideDocumentSymbols"],
        ["provideDocumentFormattingEdits", {"tabSize": 4, "insertSpaces": True}],
        ["crash"],
        ["provideDefinition", at(7, 23)],
    )
    (mistake,), fixes, mended, offered, land, hover, signature, definition, *rest = run["results"]
    uses, old_name, renamed, refusal, outline, edits, restarted, definition_again = rest
    declared, used = [4, 8, 4, 11], [7, 22, 7, 25]

    assert (mistake["range"], mistake["severity"]) == ([7, 28, 7, 38], 0)
    assert fixes[0]["edit"] == {uri: [{"range": [7, 28, 7, 38], "newText": "card_price"}]}
    assert mended == restarted == []
    assert "pay_rent" in [item["label"] for item in offered["items"]]
    assert (land["insertText"], land["range"][:2]) == ("land", [6, 6])
    assert "card may be bought" in land["documentation"]["markdown"]
    assert "face-down card costs" in hover["contents"]["markdown"]
    assert signature["signatures"][0]["label"].startswith("pay_bank(")
    assert signature["activeParameter"] == 1
    assert definition == definition_again == [{"uri": uri, "range": declared}]
    assert sorted(use["range"] for use in uses) == [declared, used]
    assert old_name == used
    assert sorted(edit["range"] for edit in renamed[uri]) == [declared, used]
    assert "card_price" in refusal["refused"]
    assert "fee" in json.dumps(outline)
    assert "pay_bank(player, fee + card_price)" in edits[0]["newText"]
    assert run["lastStatus"] == 0


def test_an_installation_that_has_moved_is_explained(unpacked):
    gone = str(unpacked / "gone")
    (unpacked / "extension/server.json").write_text(json.dumps({"command": [gone]}))
    (complaint,) = drive(unpacked, TEXT)[1]["results"]
    assert gone in complaint
    assert "movies editor vscode" in complaint
