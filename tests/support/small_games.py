"""Invents games that are small enough to play in every way, from parts that tempt a short cut."""

from random import Random

# Each is some lines of a turn. Every draw is told, so that no game has a secret.
MOVES = [
    "player.points += roll die",
    "latest = roll die\nplayer.points += latest * {n}",
    "player.points += latest\nlatest = roll die",
    "latest = latest + roll die",
    "player.points += {n} * latest",
    "row = [roll die for each in 1 to 2]\nplayer.points += {of_row}",
    "row = sorted(row + [roll die for each in 1 to 1])",
    "row = sorted(roll die for each in 1 to 2)",
    "row += roll die",
    "player.points += {of_row}",
    "row = reversed(row)",
    'let kept = ask player keep{id} several of take(3, row) "Keep?"\nrow = kept\n'
    "player.points += {of_row} - count(kept)",
    'let picked = ask player pick{id} several of [1, 2] "Which?"\n'
    "player.points += first(picked) * 3 mod 4 + count(picked) mod 2",
    'let some = ask player some{id} several of [1, 2, 2] "Which?"\n'
    "player.points += sum(some) * {n} mod 5",
    'if ask player dare{id} "Dare?":\n    player.points += {n} if roll die > 1 else -3',
    'if ask player optional steal{id} "Steal?":\n    left_of(player).points -= 1\n    latest = 0',
    'let bid = ask player bid{id} number from 1 to 2 or "fold" "Bid?"\n'
    "if bid != none:\n    latest = bid\n    player.points += bid * {n} mod 3",
    'let side = ask left_of(player) side{id} one of [0, 1] "Side?"\n'
    "player.points += 2 if (side + latest) mod 2 == 0 else 0",
    'if count(pack) > 0:\n    let card = draw pack\n    say "{{card.rank}}"\n'
    "    player.hand += card",
    'if count(stock) > 0:\n    let top = draw stock\n    say "{{top.worth}}"\n'
    "    player.points += top.worth * turn",
    "player.points += {of_hand}",
    'if count(player.hand) > 0:\n    let shed = ask player shed{id} one of player.hand "Shed?"\n'
    "    player.hand -= shed\n    latest = shed.rank",
    "player.sheet[latest mod 2 + 1] = latest + {n}",
    "player.sheet[turn mod 2 + 1] += {n}",
    "if latest == {n}: next_player = player",
    "if player.points > 6: player wins",
    "bonus(player, row)",
]
OF_ROW = ["sum(row)", "first(row)", "last(row)", "max(row)", "count(distinct(row))", "weighed(row)"]
OF_HAND = ["sum(it.rank for it in player.hand)", "first(it.rank for it in player.hand)"]
STRATEGY_LINES = {"dare": "player.points < 2", "side": "last(options)", "shed": "first(options)"}
START = """game "Small"
players {players}
die die: 1, 2, 2
deck pack of card for rank in 1 to 2, copies in [2]
deck stock of token in order:
    | worth |
    | 1     |
    | 2     |
    | 4     |
table has:
    latest = 0
    row: list of number = [2, 1]
player has:
    points = 0
    hand: list of card = []
    sheet = {{1: 0, 2: 0}}
values:
    weighed(items: list of number) = sum(items[n] * n for n in 1 to count(items))
rule bonus(player, items: list of number):
    player.points += {bonus}
after setup:
    {set_up}
scoring:
    points: player.points + sum(player.sheet)
phase playing while turn <= {turns}:
"""


def small_game(seed, players=2):
    random, lines, asked = Random(seed), [], []
    for place, written in enumerate(random.sample(MOVES, random.randint(2, 4))):
        parts = {"of_row": random.choice(OF_ROW), "of_hand": random.choice(OF_HAND)}
        move = written.format(id=place, n=random.randint(1, 3), **parts)
        lines += move.splitlines()
        asked += [(name, place) for name in STRATEGY_LINES if f" {name}{place} " in move]
    text = START.format(
        players=players,
        bonus=random.choice(["sum(items)", "first(items)"]),
        set_up=random.choice(["shuffle stock", "latest = 1"]),
        turns=random.randint(2, 3),
    )
    text += "".join(f"    {line}\n" for line in lines)
    if asked and random.random() < 0.6:
        tactics = (f"    {name}{place}: {STRATEGY_LINES[name]}\n" for name, place in asked)
        text += "strategy bot:\n" + "".join(tactics)
    return text
