# Three sides cannot be solved. Sowing pays a round later, and so never in the last.
FARM = """game "Farm"
players 3
settings:
    crop = 5
player has:
    coins = 0
    sown = no
phase farming while round <= 3:
    player.coins += roll d6 + (crop if player.sown else 0)
    player.sown = ask player sow "Sow, for 2?"
    player.coins -= 2 if player.sown else 0
scoring:
    coins: player.coins
"""
NAMES = ["Seat 1", "Seat 2", "Seat 3"]
