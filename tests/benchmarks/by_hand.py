"""The same games as tight hand-written loops, with random players. Each gives its length."""

from random import Random


def pig(seed):
    random = Random(seed).random
    banked, player, turns = [0, 0], 0, 0
    while True:
        turns += 1
        pot, needed = 0, 100 - banked[player]
        while pot < needed and random() < 0.5:
            face = int(random() * 6) + 1
            if face == 1:
                pot = 0
                break
            pot += face
        if pot >= needed:
            return turns
        banked[player] += pot
        player = 1 - player


NEXT_TO = [
    [
        5 * r + c
        for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        if 0 <= r < 5 and 0 <= c < 5
    ]
    for row in range(5)
    for column in range(5)
]
VALUES = [10_000 * (1 + card // 5) for card in range(25)]


def movies_and_money(seed, players=2):
    generator = Random(seed)
    random, value = generator.random, VALUES[:]
    generator.shuffle(value)
    owner, sun, cash = [-1] * 25, [0] * 25, [1_000_000] * players
    is_in, left, face_down, suns, turns = [True] * players, players, 25, 6, 0
    tied = range(players)
    while len(tied) > 1:
        throws = [int(random() * 6) for _ in tied]
        top = max(throws)
        tied = [p for p, throw in zip(tied, throws, strict=True) if throw == top]
    player = tied[0]
    while left > 1:
        turns += 1
        column, row = int(random() * 6), int(random() * 6)
        star = column == 5 or row == 5
        if column == 5:
            column = int(random() * 5)
        if row == 5:
            row = int(random() * 5)
        space = 5 * row + column
        holder = owner[space]
        if holder < 0:
            if cash[player] >= 10_000 and random() < 0.5:
                cash[player] -= 10_000
                owner[space] = player
                face_down -= 1
        elif holder == player:
            if suns and not sun[space] and cash[player] >= 20_000 and random() < 0.5:
                cash[player] -= 20_000
                sun[space] = 1
                suns -= 1
        elif (
            star
            and not face_down
            and cash[player] >= (price := value[space] << sun[space])
            and player in [owner[near] for near in NEXT_TO[space]]
            and random() < 0.5
        ):
            cash[player] -= price
            cash[holder] += price
            owner[space] = player
        else:
            rent, members = 0, [space]
            for member in members:
                rent += value[member] << sun[member]
                for near in NEXT_TO[member]:
                    if owner[near] == holder and near not in members:
                        members.append(near)
            if cash[player] < rent:
                mine = [s for s in range(25) if owner[s] == player]
                is_bankrupt = cash[player] + sum([value[s] << sun[s] for s in mine]) < rent
                while mine and (is_bankrupt or cash[player] < rent):
                    sunny = [s for s in mine if sun[s]]
                    pick = 0 if is_bankrupt else int(random() * (len(mine) + len(sunny)))
                    if pick < len(mine):
                        sold = mine.pop(pick)
                        cash[player] += value[sold] << sun[sold]
                        owner[sold] = -1
                        face_down += 1
                    else:
                        sold = sunny[pick - len(mine)]
                        cash[player] += value[sold]
                    suns += sun[sold]
                    sun[sold] = 0
                if is_bankrupt:
                    is_in[player], left, rent = False, left - 1, 0
            cash[player] -= rent
            cash[holder] += rent
        player = (player + 1) % players
        while not is_in[player]:
            player = (player + 1) % players
    return turns
