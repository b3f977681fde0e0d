"""Packs the extension as a `.vsix`: a zip file, laid out as Microsoft's `vsce` lays it out."""

from __future__ import annotations

import io
import json
import sys
from importlib.resources import files
from zipfile import ZIP_DEFLATED, ZipFile

from moviesdsl import __version__
from moviesdsl.language.colour.textmate import SCOPE, textmate_grammar
from moviesdsl.language.syntax.layout import BRACKETS
from moviesdsl.language.syntax.wrapping import INDENT

_NAME, _PUBLISHER, _TITLE, _ENGINE = "movies-rules", "moviesdsl", "Movies rules", "^1.75.0"
_ABOUT = "Colour, names and mistakes as you write house rules for movies."
_PACKAGE = {
    "name": _NAME,
    "publisher": _PUBLISHER,
    "version": __version__,
    "displayName": _TITLE,
    "description": _ABOUT,
    "engines": {"vscode": _ENGINE},
    "categories": ["Programming Languages", "Formatters"],
    "main": "./extension.js",
    "extensionKind": ["workspace"],
    "activationEvents": ["onLanguage:movies"],
    # Nothing in a folder can choose what is started, and checking rules runs none of them.
    "capabilities": {"untrustedWorkspaces": {"supported": True}},
    "contributes": {
        "languages": [
            {
                "id": "movies",
                "aliases": [_TITLE],
                "extensions": [".rules"],
                "configuration": "./language-configuration.json",
            }
        ],
        "grammars": [{"language": "movies", "scopeName": SCOPE, "path": "./grammar.json"}],
        "configurationDefaults": {
            "[movies]": {"editor.insertSpaces": True, "editor.tabSize": len(INDENT)}
        },
    },
}
_PAIRS = [*BRACKETS.items(), ('"', '"')]
_LANGUAGE = {
    "comments": {"lineComment": "#"},
    "brackets": list(BRACKETS.items()),
    "autoClosingPairs": [
        {
            "open": opener,
            "close": closer,
            "notIn": ["comment", *(["string"] if opener == '"' else [])],
        }
        for opener, closer in _PAIRS
    ],
    "surroundingPairs": _PAIRS,
    "folding": {"offSide": True},
    "onEnterRules": [{"beforeText": r"^\s*[^\s#].*:\s*(#.*)?$", "action": {"indent": "indent"}}],
}
_MANIFEST = f"""<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{_NAME}" Version="{__version__}" Publisher="{_PUBLISHER}"/>
    <DisplayName>{_TITLE}</DisplayName>
    <Description xml:space="preserve">{_ABOUT}</Description>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="{_ENGINE}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="workspace"/>
    </Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"
      Addressable="true"/>
  </Assets>
</PackageManifest>
"""
_CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""


def vsix() -> bytes:
    """Packs an extension that starts this very installation, which need not be on the PATH."""
    data = {
        "package.json": _PACKAGE,
        "language-configuration.json": _LANGUAGE,
        "grammar.json": textmate_grammar(),
        # -P, or Python would import whatever lies in the folder that it is started in.
        "server.json": {"command": [sys.executable, "-P", "-m", "moviesdsl", "lsp"]},
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("extension.vsixmanifest", _MANIFEST)
        archive.writestr("[Content_Types].xml", _CONTENT_TYPES)
        for name, value in data.items():
            archive.writestr(f"extension/{name}", json.dumps(value, indent=2))
        for script in files(__package__).joinpath("extension").iterdir():
            if script.name.endswith(".js"):
                archive.writestr(f"extension/{script.name}", script.read_bytes())
    return packed.getvalue()
