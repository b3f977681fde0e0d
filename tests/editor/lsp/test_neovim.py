"""A real editor, set up with the very lines that the manual gives."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

MINE = """\
variant "Mine"
extends "official"

settings:
  new tip=$1,000

after land:
  say "🎬 Café: {player.csh}, 🎬 {tip}"
  pay_bank(player, tip)
"""
SAVED = """\
variant "Mine"
extends "official"

settings:
    new pourboire = $1,000

after land:
    say "🎬 Café: {player.cash}, 🎬 {pourboire}"
    pay_bank(player, pourboire)
"""


def has_neovim():
    command = ["nvim", "--headless", "--clean", "-c", 'exe has("nvim-0.11") ? "q" : "cq"']
    return bool(shutil.which("nvim")) and subprocess.run(command).returncode == 0


def test_neovim(tmp_path):
    if not (os.environ.get("CI") or os.environ.get("MOVIES_NEEDS_TOOLS")) and not has_neovim():
        pytest.skip("needs Neovim 0.11 or newer, as `nvim`")
    manual = (ROOT / "docs/guides/editors.md").read_text(encoding="utf-8")
    (lines,) = re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "init.lua").write_text(lines)
    (tmp_path / "mine.rules").write_text(MINE, encoding="utf-8", newline="\r\n")
    script = Path(__file__).with_name("neovim.lua")
    subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "-u", "init.lua", "-S", script],
        cwd=tmp_path,
        env=os.environ
        | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_STATE_HOME": str(tmp_path / "state"),
        },
        stdin=subprocess.DEVNULL,
        timeout=300,
        check=True,
    )
    seen = json.loads((tmp_path / "seen.json").read_text(encoding="utf-8"))
    assert "failure" not in seen, seen["failure"]
    assert (seen["marked"], seen["message"]) == (
        "csh",
        "A player has no `csh`.\nDid you mean `cash`?",
    )
    assert seen["hover"].startswith("```rules\ncash = starting_cash\n```")
    assert "cash" in seen["offers"] and "owner" not in seen["offers"]
    assert seen["signature"] == "pay_bank(player, amount: money)"
    assert seen["outline"] == ["Mine", "tip", "after land"]
    assert seen["definition"] == "official.rules: rule land(player, space):"
    assert (tmp_path / "saved.txt").read_bytes() == SAVED.replace("\n", "\r\n").encode()
    assert (tmp_path / "mine.rules").read_text(encoding="utf-8") == MINE
