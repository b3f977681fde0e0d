# A scenario sets up a position, plays a few turns and checks what happened. Run this one with
#
#     movies test examples/rent-of-a-set.yaml
#
# The transcript is also compared with rent-of-a-set.txt, if that is there. `--update` writes it.

# A name from `movies list`, or a path from this file. A list stacks them: [official, jackpot].
rules: official

# A plain name answers from the script below. `Omar=bot` would play for itself.
players: [Nina, Omar]

# The position, in statements of the rules language. They run after the game's own set-up.
# The cards have been shuffled, so each space is given a copy of one with a known value.
# Omar's D1, D2 and E2 touch along their edges, so they are a set. C3 touches only at a corner.
given: |
  current = Nina
  D1.card = first(each.card for each in board if each.card.value == $20,000)
  D2.card = first(each.card for each in board if each.card.value == $30,000)
  E2.card = first(each.card for each in board if each.card.value == $10,000)
  C3.card = first(each.card for each in board if each.card.value == $50,000)
  for space in [D1, D2, E2, C3]:
      transfer_card(space, Omar)
  D2.sun = yes

# What the dice show, in order: number, then letter. Nina gets a star and E; Omar gets 1 and D.
dice: [star, E, 1, D]

# Answers by the name of the question, as you would type them. Use a list if it comes up again.
# An optional question, such as `offer`, is passed when it has no answer here.
answers:
  Nina:
    choose_space: E2
  Omar:
    want_sun: yes

# Without this, the game is played to its end.
turns: 2

# Each must be true afterwards. One that is not is shown with its actual values.
expect:
  # Nina paid for the whole set, and the Sun doubled its own card.
  - Nina.cash == $1,000,000 - ($20,000 + 2 * $30,000 + $10,000)
  - C3 not in set_of(E2)
  # Omar spent $20,000 of that on a second Sun, so the next visit will cost more.
  - Omar.cash == $1,070,000
  - rent(Nina, E2) == $110,000
