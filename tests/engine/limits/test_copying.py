from helpers import new_game, rules_from, state

from moviesdsl.engine.machine.copying import copy_table


def test_a_list_held_many_times_is_copied_once():
    game = new_game(
        rules_from("""
        game "Nested"
        players 2
        table has:
            rows: list of list of player = []
        phase filling once:
            let row = players + players
            rows = [row for each in 1 to 3]
        """)
    )
    game.play()
    copy = copy_table(game.table)
    first, second, _ = state(copy, "rows")
    assert first is second
    assert first == copy.seats * 2
