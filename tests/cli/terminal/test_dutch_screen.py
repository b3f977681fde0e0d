from dutch import GAME, SCRIPT, foreign_words


def test_a_whole_game_shows_no_english(terminal):
    game = terminal(*GAME)
    screens = [game.text]
    game.child.send("waa\t")
    game.wait(lambda: game.typing_line == "> waarom")
    game.child.send("\x15")
    for typed, wanted in SCRIPT:
        screens.append(game.type(typed))
        assert wanted in screens[-1]
        if game.typing_line.startswith("Enter"):  # a page
            game.type("q")
    while not game.is_over and len(screens) < 100:
        screens.append(game.type("" if "Enter" in game.text.splitlines()[-2] else "1"))
    assert "Bo is de Koning van Hollywood!" in game.text
    assert "-- typ: bod, hulp, waarom, tip, terug, stop --" in screens[0]
    assert not foreign_words("\n".join(screens))
