"""Makes up rule files that are mostly correct, and thick with what the optimiser rewrites."""

import re

# In each pattern, a capital letter stands for anything of that sort.
_PATTERNS = {
    "N": """0; 1; 2; 7; n; total; price; round; turn; p.points; P.points; S.worth; P.seat; N / 2;
        (N + N); (N - N); N * 2; (N mod 3); (N / 3 + N / 2); (N / (1 + abs(N))); 50% of N; (-N);
        min(N, N); max(N, 1); max(N, 1 / 2); (N if B else N); count(L); count(Z); sum(L);
        sum(N for n in L); count(s for s in Z if B); max(N for p in players); tally[P]; P.hidden;
        first(N for n in L if B); last(L); S.pet.legs; V; V; V; A; A""",
    "B": """yes; no; flag; switch; p.out; (N < N); (N == N); (N >= N); (P == P); (S != S); (not B);
        (B and B); (B or B); (N in L); (S in Z); any(B for s in Z); all(B for n in L); S.is_hot;
        (s.owner == none); (next_player == none); (S.pet == S.pet); (S.owner == P)""",
    "P": "p; p; current; seats[2]; left_of(P); (P if B else P); best(p for p in seats by N)",
    "S": "s; s; A1; B2; (S if B else S); best(s for s in board by N); last([A2] + Z)",
    "Z": """board; [s for s in board if B]; connected(S, Z); connected(S, owned(P)); owned(P);
        connected(S, hot); neighbours(S); (Z - S)""",
    "L": "[N, N]; (1 to 3); kept; [N for n in L if B]; [N for s in Z]; P.hand; (L - N); held(P)",
    "V": "first_value(N, P, S); second_value(n, p, s); scan(P); scan(p); bare",
    "A": """(roll d6); first_rule(N, P, S); first_rule(n, p, s); second_rule(N, p, s);
        (ask p pick(about: N)); random([N, N])""",
    "T": """total = N; total += N; total = A; P.points += N; S.worth = N; S.owner = P; flag = B;
        S.pet.legs = N; S.pet = S.pet; kept = L; tally[P] += N; first_rule(N, P, S); P.hand = L;
        second_rule(n, p, s); stop; next_player = P; P.out = B; current = P; reveal S.is_hot;
        reveal P.hidden; hide P.hidden; S.is_hot = B; say "{total}"; R; R; R; R""",
    "R": "result = N; result += N; result = A; result += A; result = result + A",
}
_CHOICES = {sort: [each.strip() for each in text.split(";")] for sort, text in _PATTERNS.items()}
_HOLE = re.compile(r"\b[A-Z]\b")
_LOOP = re.compile(r"(\w*[(\[])(\w) for (\w) in (\w+)(.*)")
_PARAMETERS = "(n: number, p: player, s: space)"
_START = """\
game "Invented"
players 3
grid board: 2 by 3
settings:
    price = 4
    switch = no
record beast:
    legs = 4
table has:
    total = 0
    flag = no
    kept = [1]
    tally[player] = 0
player has:
    points = 0
    secret hidden = 2
    secret hand = [3]
space has:
    worth = 1
    owner: player = none
    pet = beast()
    secret is_hot = no
question pick(player, about: number):
    prompt "?"
    answer number from 0 to 5
scoring:
    score: player.points + total
values:
    owned(p: player) = [s for s in board if s.owner == p]
    hot = [s for s in board if s.is_hot]
    held(p: player) = p.hand
"""


def invented(random):
    def fill(pattern, without, depth=3, **names):
        """`names` says what stands for n, p and s. `without` matches what may not be used."""
        if loop := _LOOP.fullmatch(pattern):
            opening, item, bound, among, rest = loop.groups()
            inner = names | {bound: f"{bound}{random.randrange(10**6)}"}
            item, rest = (fill(part, without, depth, **inner) for part in (item, rest))
            among = fill(among, without, depth, **names)
            return f"{opening}{item} for {inner[bound]} in {among}{rest}"

        def chosen(hole):
            options = [
                each
                for each in _CHOICES[hole[0]]
                if not re.search(without, each) and (depth > 0 or not _HOLE.search(each))
            ]
            return fill(random.choice(options or ["1"]), without, depth - 1, **names)

        pattern = re.sub(r"\b[nps]\b", lambda name: names.get(name[0], name[0]), pattern)
        return _HOLE.sub(chosen, pattern)

    def block(without, margin="    "):
        lines = []
        for _ in range(random.randint(1, 3)):
            if len(margin) < 12 and random.random() < 0.3:
                opener = random.choice(["if B:", "if B:", f"for lap{len(margin)} in [1, 2]:"])
                lines += [margin + fill(opener, without, 2), block(without, margin + "    ")]
                if opener == "if B:" and random.random() < 0.4:
                    lines += [f"{margin}else:", block(without, margin + "    ")]
            else:
                lines.append(margin + fill("T", without, random.randint(2, 4)))
        return "\n".join(lines)

    quiet, fixed = r"\bA\b", {"n": "1", "p": "seats[1]", "s": "A1"}
    lines = [
        "    bare = " + fill("N", r"\b[AV]\b", **fixed),
        "    scan(p: player) = " + fill("sum(N for s in board if B)", r"\b[AV]\b", 2, n="2"),
        f"    first_value{_PARAMETERS} = " + fill("N", quiet + "|_value"),
        f"    second_value{_PARAMETERS} = " + fill("N", quiet + "|second_value"),
        "modifiers:",
        fill("    first_value += N when B", quiet + "|_value", 2),
        "    price *= 3 / 2" + random.choice(["", " when flag", " when switch"]),
    ]
    for name, without in (("first_rule", "_rule"), ("second_rule", "second_rule")):
        lines += [f"rule {name}{_PARAMETERS} gives number:", block(without)]
        for timing in random.sample(["before", "after", "instead of"], random.randint(0, 2)):
            condition = fill(" when B", quiet, 1) * (random.random() < 0.5)
            usual = fill(random.choice(["\n    usual", "\n    result += usual(n: N)"]), without, 1)
            lines += [
                f"{timing} {name}{condition}:" + usual * (timing == "instead of"),
                block(without + r"|\bR\b" * (timing == "before")),
            ]
    lines += [
        "phase main:\n    let n = turn\n    let p = current\n    let s = board[1 + turn mod 6]",
        *(block(r"\bR\b|stop") for _ in range(3)),
        "strategy bot:",
        *(fill("    pick: (N) mod 6", quiet, s="B1", n="about", p="player") for _ in range(2)),
    ]
    return _START + "\n".join(lines) + "\n"
