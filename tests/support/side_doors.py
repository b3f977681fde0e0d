"""Makes up rules that work with secrets, but never say one or put one in public state.

They ask the same questions and say the same lines whatever the secrets are. So a seat that can tell
two such games apart has found a side door.
"""

import re
import textwrap

HEADING = """\
game "Doors"
players 3
record box:
    n = 1
record lid:
    n = prize
record tag:
    n = 2
    shown as "tag {fee(n)}"
record cover:
    n = 3
    shown as "cover {prize}"
table has:
    secret spent = 0
    secret prize = roll d20
    secret purse = [roll d20, roll d20, roll d20]
player has:
    secret code = roll d20
    secret keepsake = cover()
    secret tags = [tag(roll d20), tag(roll d20)]
costs:
    fee(n: number) = n + 1
    toll(n: number) = fee(n) + 2
    duty(n: number) = 5
    postage(parcel: box) = parcel.n
    wrapping(cover) = 4
values:
    larger(a: number, b: number) gives number:
        result = a
        if a > b: stop
        result = toll(b)
modifiers:
    duty += fee(7) when n > 10
    toll *= 2 when n mod 3 == 0
question deal(player, amount: number):
    describe "{amount if answer else 0} at stake"
    prompt "Deal?"
question send(player, parcel: box):
    prompt "Send it?"
secret question bid(player):
    prompt "Your bid?"
    answer number from 1 to 20
    require fee(answer) > 0 else "Too low."
question guess(player):
    prompt "Your guess?"
    answer number from 1 to 30
    require answer <= 20 else "No: {player.code} is yours."
question choose(player):
    prompt "Which?"
    answer several of player.tags
rule fill(parcel: box, n: number):
    parcel.n = n
rule stamp(parcel: box, n: number):
    if n > 10: stop
    parcel.n += 1
rule relay(n: number):
    result = 1
after relay when n > 10:
    result += fee(2)
rule propose(player, amount: number):
    let is_taken = ask player deal(amount)
rule invite(player, amount: number, n: number):
    propose(player, amount)
instead of invite when n > 10:
    usual(amount: amount + 1)
rule hurry(player, n: number):
    if n > 10:
        propose(player, 1)
        stop
    propose(player, 2)
strategy bot:
    deal: amount mod 2 == 0
    send: parcel.n mod 2 == 0
scoring:
    code: duty(player.code)
    spent: spent
show "Seats" for player in seats:
    "Fee": fee(player.code)
"""
TURN = """\
phase play while turn <= 2:
    let a = 1
    let b = 2
    let one = box()
    let same = one
    let boxes = [one, box()]
"""
SECRETS = ["prize", "player.code", "left_of(player).code", "purse[2]", "lid().n"]
PLAIN = ["a", "b", "a", "b", "3", "turn", "one.n", "same.n", "boxes[1].n", "boxes[2].n"]
# Each capital stands for something made up: a Number, a Condition, a Local, Who, and a Block.
NUMBERS = [
    *("(N + N)", "(N if C else N)", "fee(N)", "toll(N)", "duty(N)", "larger(N, N)", "box(N).n"),
    *("sum(fee(k) for k in purse)", "count(k for k in 1 to 4 if C)", "postage(same)"),
    *("count(k for k in 1 to N mod 4 if fee(k) > 0)", "wrapping(cover())", 'count(words("{[N]}"))'),
]
CONDITIONS = [
    *("N > 10", "N mod 2 == 0", "N > 10 and fee(N) > 0", "N > 10 or toll(4) > 0"),
    *("any(fee(k) > N for k in [4, 8, 12])", "one == box(N mod 2)"),
]
QUIET = [
    *("L = N", "L = N", "L += N", "L = relay(N)", "spent += N", "same.n = N"),
    *("fill(one, N)", "stamp(same, N)", "boxes[N mod 2 + 1].n = 9", 'L = count(words("{tag(N)}"))'),
]
BLOCKS = [
    *("if C:\nB", "if C:\nB\nelse:\nB", "for k in purse:\n    L = k\nB"),
    *("for k in 1 to N mod 3:\nB", "for each in boxes:\n    each.n = N"),
    "a = 0\nwhile a < prize mod 3:\n    a += 1\n    spent += fee(a)",
]
ASKING = [
    *("propose(W, N)", "invite(W, N, N)", "hurry(W, N)", "if ask W send(one): b += 1"),
    *(
        "L = ask W bid",
        "L = ask W guess",
        "if C:\n    propose(current, 1)\nelse:\n    propose(current, 2)",
    ),
    *('if ask W wait "Wait?": b += 1', "if count(ask W choose) > 5: b += 1"),
]
FAILING = ["b = [1][N + 2]", "b = [k for k in 1 to 9 if k > N mod 9][10]", "b = purse[N + 4]"]


def _filled(pattern, random, depth=0):
    def part(letter):
        if letter == "N":
            is_leaf = depth > 1 or random.random() < 0.6
            return random.choice(random.choice([SECRETS, PLAIN, PLAIN]) if is_leaf else NUMBERS)
        if letter == "B":
            lines = random.choice(QUIET if depth else QUIET + BLOCKS[:2])
            return _indented(_filled(lines, random, depth + 1))
        among = {"C": CONDITIONS, "L": ["a", "b"], "W": ["player", "left_of(player)"]}
        return random.choice(among[letter])

    return re.sub(r"\b[NCLWB]\b", lambda found: _filled(part(found[0]), random, depth + 1), pattern)


def _indented(lines):
    return textwrap.indent(lines, "    ")


def made_up(random):
    """A turn works quietly and then asks something, three times over. The last turn fails."""
    lines = []
    for _ in range(3):
        lines += [*random.choices(QUIET + BLOCKS, k=random.randint(1, 2)), random.choice(ASKING)]
    lines.append(f"if turn == 2: {random.choice(FAILING)}")
    return with_turn(_filled("\n".join(lines), random))


def with_turn(lines):
    return HEADING + TURN + _indented(lines) + "\n"
