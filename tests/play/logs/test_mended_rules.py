"""A game that a rule has stopped can be carried on once the rule is mended."""

import json

from helpers import movies_here

NEWS = """variant "News"
extends "official"
deck news:
    | title  | copies |
    | "Flop" | 3      |
after take_turn:
    let story = draw news
"""


def test_resume_under_mended_rules(tmp_path):
    def run(*arguments):
        return movies_here(*arguments, cwd=tmp_path)

    (tmp_path / "news.rules").write_text(NEWS)
    stopped = run("play", "news.rules", "--seed", 1, "--log", "game.json")
    assert "news.rules:7:" in stopped.stderr
    for done in (stopped, run("resume", "game.json")):
        assert done.returncode == 1
        assert "movies resume game.json --rules RULES" in done.stderr

    (tmp_path / "news.rules").write_text(f"{NEWS}    if count(news) == 0: shuffle news\n")
    assert "followed as far as turn 4" in run("replay", "game.json", "--rules", "news.rules").stdout
    before = (tmp_path / "game.json").read_bytes()
    misfit = run("resume", "game.json", "--rules", "official")
    assert "would have gone differently" in misfit.stderr
    assert (tmp_path / "game.json").read_bytes() == before

    resumed = run("resume", "game.json", "--rules", "news.rules", "--json").stdout
    assert json.loads(resumed)["status"] == "finished"
    assert resumed == run("play", "news.rules", "--seed", 1, "--json").stdout
    assert run("replay", "game.json", "--json").stdout == resumed
